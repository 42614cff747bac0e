import type { MenuCommand } from '../../shared/ipc/app-procedures';
import type { OfferGroup } from '../../shared/offers/offers';
import { bridge } from '../bridge';
import { exportBaseline, exportGate, exportSession, launchDemo, openFile } from './actions';
import { openDialog } from './dialogs';
import { replayShown, restartShown } from './edit-loop';
import { foldTools, toggleSidebar, useLayout } from './layout';
import { connectionOf } from './library';
import { shownSession, showTab, showView, useNavigation } from './navigation';
import { attempt, notify } from '../ui/notices';

function withSession(action: (session: string) => void): void {
  const session = shownSession();
  if (session) action(session);
  else notify('Open a session first.');
}

function withRunningServer(action: (connection: string) => void): void {
  const connection = connectionOf(shownSession());
  if (connection && connection.phase !== 'closed') action(connection.id);
  else notify('Open a server that this window is running first.');
}

async function showOffers(session: string, group: OfferGroup): Promise<void> {
  if ((await bridge.getOfferGroups({ session })).includes(group)) showTab(group);
  else notify(`This server offers no ${group}.`);
}

function focusSearch(): void {
  const field = (): HTMLInputElement | null =>
    document.querySelector('[data-find-scope]:is(:focus-within, [data-maximised]) input') ??
    document.querySelector('main [data-find]');
  if (!field() && shownSession()) {
    if (useNavigation.getState().tab === 'tools' && useLayout.getState().toolsFolded) foldTools(false);
    else showTab('frames');
  }
  setTimeout(() => {
    const found = field() ?? document.querySelector<HTMLInputElement>('nav [data-find]');
    found?.focus();
    found?.select();
  });
}

export const MENU_ACTIONS: Record<MenuCommand, () => void> = {
  launch: () => showView({ name: 'start' }),
  'launch-demo': () => attempt(launchDemo()),
  'open-file': () => attempt(openFile()),
  probe: () => withRunningServer((connection) => openDialog({ name: 'probe', connection })),
  restart: restartShown,
  replay: replayShown,
  stop: () => withRunningServer((connection) => attempt(bridge.stopServer({ connection }))),
  capabilities: () => withRunningServer((connection) => openDialog({ name: 'capabilities', connection })),
  'export-baseline': () => withSession((session) => attempt(exportBaseline(session))),
  'export-gate': () => withSession((session) => attempt(exportGate(session))),
  'export-recording': () => withSession((session) => attempt(exportSession(session, 'recording'))),
  'export-jsonl': () => withSession((session) => attempt(exportSession(session, 'jsonl'))),
  'export-csv': () => withSession((session) => attempt(exportSession(session, 'csv'))),
  'export-html': () => withSession((session) => attempt(exportSession(session, 'html'))),
  find: focusSearch,
  'toggle-sidebar': toggleSidebar,
  'tab-frames': () => showTab('frames'),
  'tab-tools': () => showTab('tools'),
  'tab-budget': () => showTab('budget'),
  'tab-log': () => showTab('log'),
  'tab-resources': () => withSession((session) => attempt(showOffers(session, 'resources'))),
  'tab-prompts': () => withSession((session) => attempt(showOffers(session, 'prompts'))),
};
