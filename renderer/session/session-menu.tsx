import { Braces, Download, FileArchive, FileChartColumn, Sheet, ShieldCheck, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { meaningOf } from '../../shared/text/glossary';
import { exportBaseline, exportGate, exportSession } from '../state/actions';
import { openDialog } from '../state/dialogs';
import type { SessionProps } from '../state/library';
import { attempt } from '../ui/notices';
import { Menu, MenuItem, MenuSeparator } from '../ui/menu';
import { EditMenuItems } from './edit-menu-items';
import { RestartMenuItems } from './restart-menu-items';
import { SignInMenuItem } from './sign-in-status';

const EXPORTS = [
  ['recording', FileArchive, 'Export recording…'],
  ['jsonl', Braces, 'Export JSON Lines…'],
  ['csv', Sheet, 'Export CSV of calls…'],
  ['html', FileChartColumn, 'Export HTML report…'],
] as const;

export function SessionMenu({ session, report }: SessionProps): ReactNode {
  return (
    <Menu label="More actions">
      <EditMenuItems session={session} />
      <RestartMenuItems session={session} report={report} />
      <SignInMenuItem session={session} report={report} />
      <MenuSeparator />
      <MenuItem
        icon={Download}
        meaning={meaningOf('baseline')}
        onSelect={() => attempt(exportBaseline(session))}
      >
        Export baseline…
      </MenuItem>
      <MenuItem icon={ShieldCheck} meaning={meaningOf('gate')} onSelect={() => attempt(exportGate(session))}>
        Export gate file…
      </MenuItem>
      {EXPORTS.map(([format, icon, label]) => (
        <MenuItem key={format} icon={icon} onSelect={() => attempt(exportSession(session, format))}>
          {label}
        </MenuItem>
      ))}
      <MenuSeparator />
      <MenuItem icon={Trash2} onSelect={() => openDialog({ name: 'delete-session', session })}>
        Delete session…
      </MenuItem>
    </Menu>
  );
}
