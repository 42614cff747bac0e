import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { exportBaseline } from '../state/actions';
import { attempt } from '../state/notices';
import { Menu, MenuItem } from '../ui/menu';
import type { SessionProps } from './session-props';

export function SessionMenu({ session }: SessionProps): ReactNode {
  return (
    <Menu label="More actions">
      <MenuItem icon={Download} onSelect={() => attempt(exportBaseline(session))}>
        Export baseline…
      </MenuItem>
    </Menu>
  );
}
