import { bridge } from '../bridge';
import { notify } from '../state/notices';

export async function copyFrame(session: string, row: number): Promise<void> {
  await bridge.copyFrame({ session, row });
  notify('Copied');
}

export async function saveFrame(session: string, row: number): Promise<void> {
  const path = await bridge.saveFrame({ session, row });
  if (path) notify(`Frame saved to ${path}`);
}
