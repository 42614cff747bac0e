import { app, dialog } from 'electron';
import { FailureError } from '../../shared/errors';
import { isRestricted, profileAdvice } from '../files/sandbox-advice';
import { thisInstall } from '../hosts/launcher';

const USE_THE_DEB =
  "This system allows no user namespaces, so an AppImage cannot give the window its sandbox. Install Weighbridge's deb or tar.gz instead.";

/**
 * Where it finds no user namespaces, an AppImage's start script adds --no-sandbox by itself. The window shows
 * what strangers' servers send, so it does not open that way. Call this before any page loads.
 */
export function requireSandbox(): void {
  if (process.getuid?.() === 0 || !app.commandLine.hasSwitch('no-sandbox')) return;
  const { appImage, runtime } = thisInstall();
  if (!appImage) return;
  const advice = isRestricted() ? profileAdvice(runtime) : USE_THE_DEB;
  // An AppImage is mostly started by a click, with no terminal to read.
  dialog.showErrorBox('Weighbridge needs its sandbox', advice);
  throw new FailureError(advice);
}
