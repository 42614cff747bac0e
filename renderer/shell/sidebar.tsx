import { PanelLeftClose, PanelLeftOpen, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Logo } from '../../shared/views/parts';
import { shortcut } from '../bridge';
import { toggleSidebar } from '../state/layout';
import { showView } from '../state/navigation';
import { Button, IconButton } from '../ui/button';
import { Places } from './places';
import { SavedServers } from './saved-servers';
import { SessionList } from './session-list';
import './sidebar.css';

export function Sidebar(): ReactNode {
  return (
    <nav className="sidebar fill" aria-label="Servers and sessions">
      <div className="sidebar-top stack">
        <div className="row">
          <Logo size={22} />
          <strong className="grow">Weighbridge</strong>
          <IconButton
            icon={PanelLeftClose}
            label="Fold the sidebar"
            title={`Fold the sidebar (${shortcut('B')})`}
            style={{ margin: -4 }}
            onClick={toggleSidebar}
          />
        </div>
        <Places top />
        <Button icon={Plus} title={shortcut('N')} onClick={() => showView({ name: 'start' })}>
          Launch a server
        </Button>
      </div>
      <SavedServers />
      <SessionList />
      <Places />
    </nav>
  );
}

export function SidebarRail(): ReactNode {
  return (
    <nav className="rail" aria-label="Servers and sessions">
      <IconButton icon={PanelLeftOpen} label="Unfold the sidebar" onClick={toggleSidebar} />
      <Places top iconsOnly />
      <IconButton icon={Plus} label="Launch a server" onClick={() => showView({ name: 'start' })} />
      <span className="grow" />
      <Places iconsOnly />
    </nav>
  );
}
