import { Download, Braces, FileArchive, FileChartColumn, Sheet, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { exportBaseline, exportSession } from '../state/actions';
import { attempt } from '../state/notices';
import { Menu, MenuItem } from '../ui/menu';
import { exportGate } from './gate-dialog';
import type { SessionProps } from './session-props';

const EXPORTS = [
  ['recording', FileArchive, 'Export recording…'],
  ['jsonl', Braces, 'Export JSON Lines…'],
  ['csv', Sheet, 'Export CSV of calls…'],
  ['html', FileChartColumn, 'Export HTML report…'],
] as const;

export function SessionMenu({ session }: SessionProps): ReactNode {
  return (
    <Menu label="More actions">
      <MenuItem icon={Download} onSelect={() => attempt(exportBaseline(session))}>
        Export baseline…
      </MenuItem>
      <MenuItem icon={ShieldCheck} onSelect={() => attempt(exportGate(session))}>
        Export gate file…
      </MenuItem>
      {EXPORTS.map(([format, icon, label]) => (
        <MenuItem key={format} icon={icon} onSelect={() => attempt(exportSession(session, format))}>
          {label}
        </MenuItem>
      ))}
    </Menu>
  );
}
