import { unpinSessions } from '../library/remove-sessions';
import { readSettings } from '../library/settings';
import type { MainWindow } from './main-window';

/** Drops the pins on deleted sessions, and tells the window. */
export async function afterRemoval(window: MainWindow, sessions: string[]): Promise<void> {
  await unpinSessions(sessions);
  window.emit('settingsChanged', readSettings());
}
