import type { ExportFormat } from '../../shared/export-formats';
import type { OpenedFile } from '../../shared/ipc/compare-procedures';
import type { ConnectionView } from '../../shared/servers/connection-view';
import type { SavedServerView } from '../../shared/servers/remembered';
import type { ServerSpec } from '../../shared/servers/server-spec';
import { bridge } from '../bridge';
import { openDialog } from './dialogs';
import { useLibrary } from './library';
import { showSession, showView } from './navigation';
import { notify } from '../ui/notices';

/** Shows the connection's newest session, which may already be a later one than the launch returned. */
export function showConnection(launched: ConnectionView): void {
  const known = useLibrary.getState().connections.find(({ id }) => id === launched.id);
  if (!known) useLibrary.setState(({ connections }) => ({ connections: [...connections, launched] }));
  showSession((known ?? launched).session, 'tools');
}

export async function launch(
  spec: ServerSpec,
  label?: string,
  save = false,
  replaces?: string,
  edits?: string,
): Promise<void> {
  showConnection(await bridge.launchServer({ spec, label, save, replaces, edits }));
}

export function launchDemo(): Promise<void> {
  return launch({ kind: 'demo', version: 1 });
}

export async function editSavedServer(name: string, message?: string): Promise<void> {
  const spec = await bridge.getSavedServer({ name });
  const own = useLibrary.getState().connections.filter(({ saved }) => saved === name);
  const edits = (
    own.findLast(({ phase }) => phase !== 'closed') ?? own.findLast((each) => each.callsToRepeat > 0)
  )?.id;
  showView({ name: 'start', draft: { spec, label: name, replaces: name, edits, message } });
}

export function editCommand({ id, spec, label, saved }: ConnectionView): void {
  const replaces = useLibrary.getState().savedServers.find(({ name }) => name === saved)?.name;
  showView({ name: 'start', draft: { spec, label: replaces ?? label, replaces, edits: id } });
}

export async function launchSavedServer({ name, secretsMissing }: SavedServerView): Promise<void> {
  if (!secretsMissing) return showConnection(await bridge.launchSavedServer({ name }));
  await editSavedServer(name, 'This system has no keyring, so the secrets were not saved. Enter them again.');
}

/** Two files are compared. A baseline on its own waits in Compare for a partner. */
export function showFiles([first, second]: OpenedFile[]): void {
  if (!first) return;
  if (first.kind === 'recording' && !second) showSession(first.id);
  else showView({ name: 'compare', a: first.id, b: second?.id });
}

export async function openFile(): Promise<void> {
  const file = await bridge.chooseFile({});
  if (file) showFiles([file]);
}

export async function exportBaseline(session: string): Promise<void> {
  const path = await bridge.exportBaseline({ session });
  if (path) notify(`Baseline saved to ${path}`);
}

export async function exportSession(session: string, format: ExportFormat): Promise<void> {
  const saved = await bridge.exportSession({ session, format });
  if (saved) notify([`Saved to ${saved.path}.`, ...saved.warnings].join(' '));
}

export async function copyText(text: string): Promise<void> {
  await bridge.copyText({ text });
  notify('Copied');
}

export async function exportGate(session: string): Promise<void> {
  const exported = await bridge.exportGate({ session });
  if (exported) openDialog({ name: 'gate', exported });
}
