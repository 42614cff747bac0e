import { join } from 'node:path';
import { BrowserWindow, nativeTheme } from 'electron';
import type { AppEvents } from '../../shared/ipc/app-procedures';
import { PROCEDURES_ARGUMENT, eventChannel } from '../../shared/ipc/channels';
import { procedures, type Events } from '../../shared/ipc/contract';
import { APP_ROOT, builtFile } from '../files/paths';
import { PAGE_URL } from './app-protocol';
import { rememberedPlacement, rememberPlacement } from './window-bounds';

/** A page that crashes again this soon would only loop, so its reload waits. */
const RELOAD_PAUSE_MS = 5000;

const background = (): string => (nativeTheme.shouldUseDarkColors ? '#101216' : '#ffffff');

/** The app's one window. On macOS it can be closed and opened again while the app runs. */
export class MainWindow {
  /** A start named a file or a server, which then takes the place of the first screen. */
  wasAskedToOpen = false;
  private window: BrowserWindow | null = null;
  private isListening = false;
  private readonly held: (() => void)[] = [];
  private lastCrash = 0;

  constructor() {
    nativeTheme.on('updated', () => this.window?.setBackgroundColor(background()));
  }

  /** Opens the window, or brings it to the front. */
  show(): BrowserWindow {
    if (!this.window) return (this.window = this.create());
    if (this.window.isMinimized()) this.window.restore();
    this.window.focus();
    return this.window;
  }

  /** News of a change. A page that is not there asks for the whole state when it loads. */
  emit<Name extends keyof Events>(name: Name, payload: Events[Name]): void {
    const contents = this.window?.webContents;
    if (contents && !contents.isDestroyed() && !contents.isCrashed())
      contents.send(eventChannel(name), payload);
  }

  /** Something for the page to do, which is held until it listens. */
  ask<Name extends keyof AppEvents>(name: Name, payload: Events[Name]): void {
    if (this.isListening) this.emit(name, payload);
    else this.held.push(() => this.emit(name, payload));
  }

  markListening(): void {
    this.isListening = true;
    for (const send of this.held.splice(0)) send();
  }

  private create(): BrowserWindow {
    const { bounds, maximized } = rememberedPlacement();
    const window = new BrowserWindow({
      ...bounds,
      minWidth: 1000,
      minHeight: 640,
      title: 'Weighbridge',
      // Elsewhere the program's own icon is shown.
      ...(process.platform === 'linux' && { icon: join(APP_ROOT, 'resources/icons/icon.png') }),
      backgroundColor: background(),
      webPreferences: {
        preload: builtFile('preload.cjs'),
        additionalArguments: [PROCEDURES_ARGUMENT + Object.keys(procedures).join(',')],
        sandbox: true,
        contextIsolation: true,
        nodeIntegration: false,
        spellcheck: false,
        // Chromium would keep the page's compiled code only from its third start.
        v8CacheOptions: 'bypassHeatCheck',
      },
    });
    if (maximized) window.maximize();
    window.on('close', () => rememberPlacement(window));
    window.on('closed', () => {
      this.window = null;
      this.wasAskedToOpen = false;
      this.isListening = false;
    });
    window.webContents.on('did-navigate', () => (this.isListening = false));
    window.webContents.on('render-process-gone', () => this.reloadAfterCrash());
    load(window);
    return window;
  }

  private reloadAfterCrash(): void {
    this.isListening = false;
    const pause = Date.now() - this.lastCrash < RELOAD_PAUSE_MS ? RELOAD_PAUSE_MS : 0;
    this.lastCrash = Date.now();
    setTimeout(() => this.window && load(this.window), pause);
  }
}

function load(window: BrowserWindow): void {
  // It rejects when the window closes or reloads first. Electron logs any real failure itself.
  window.loadURL(PAGE_URL).catch(() => undefined);
}
