import { join } from 'node:path';
import { ROOT } from '../setup/steps.mjs';

export const OUT = join(ROOT, 'out');

const folder = join(OUT, `Weighbridge-${process.platform}-${process.arch}`);

const [app, program, resources, script] = {
  linux: ['.', 'weighbridge', 'resources', 'weighbridge'],
  darwin: ['Weighbridge.app', 'Contents/MacOS/Weighbridge', 'Contents/Resources', 'weighbridge'],
  win32: ['.', 'weighbridge.exe', 'resources', 'weighbridge.cmd'],
}[process.platform];

/** Where Forge leaves the app for this machine. */
export const PACKAGED = {
  app: join(folder, app),
  program: join(folder, app, program),
  archive: join(folder, app, resources, 'app.asar'),
  commandLine: join(folder, app, resources, 'bin', script),
};
