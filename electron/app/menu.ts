import { Menu, type MenuItemConstructorOptions as Item } from 'electron';
import { EXPORT_FORMAT_NAMES, EXPORT_FORMATS } from '../../shared/export-formats';
import type { MenuCommand } from '../../shared/ipc/app-procedures';

const SEPARATOR: Item = { type: 'separator' };

export function installMenu(send: (command: MenuCommand) => void): void {
  const isMac = process.platform === 'darwin';
  const item = (id: MenuCommand, label: string, key?: string): Item => ({
    id,
    label,
    accelerator: key && `CmdOrCtrl+${key}`,
    click: () => send(id),
  });
  const roles = (...names: Item['role'][]): Item[] => names.map((role) => ({ role }));

  const menus: Item[] = [
    {
      label: '&File',
      submenu: [
        item('open-file', 'Open Recording…', 'O'),
        item('export-baseline', 'Export Baseline…', 'E'),
        item('export-gate', 'Export Gate File…'),
        ...EXPORT_FORMAT_NAMES.map((format) =>
          item(`export-${format}`, `Export ${EXPORT_FORMATS[format].title}…`),
        ),
        SEPARATOR,
        { role: isMac ? 'close' : 'quit' },
      ],
    },
    {
      label: '&Edit',
      submenu: [
        ...roles('undo', 'redo'),
        SEPARATOR,
        ...roles('cut', 'copy', 'paste', 'selectAll'),
        SEPARATOR,
        item('find', 'Find', 'F'),
      ],
    },
    {
      label: '&Server',
      submenu: [
        item('launch', 'Launch…', 'N'),
        item('launch-demo', 'Launch the Demo Server'),
        SEPARATOR,
        item('probe', 'Probe…', 'Shift+P'),
        item('restart', 'Restart', 'R'),
        item('replay', 'Replay…', 'Shift+R'),
        item('stop', 'Stop', '.'),
        SEPARATOR,
        item('capabilities', 'Protocol and Capabilities…'),
      ],
    },
    {
      label: '&View',
      submenu: [
        item('tab-frames', 'Frames', '1'),
        item('tab-tools', 'Tools', '2'),
        item('tab-budget', 'Budget', '3'),
        item('tab-log', 'Log', '4'),
        item('tab-resources', 'Resources', '5'),
        item('tab-prompts', 'Prompts', '6'),
        SEPARATOR,
        item('toggle-sidebar', 'Fold or Unfold Sidebar', 'B'),
        ...roles('resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen'),
        SEPARATOR,
        { role: 'toggleDevTools' },
      ],
    },
  ];
  const template = isMac
    ? [...roles('appMenu'), ...menus, ...roles('windowMenu')]
    : [...menus, { label: '&Help', submenu: roles('about') }];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
