// Packages the app for this machine, into out/.
import { relative } from 'node:path';
import { PACKAGED } from './packaging/layout.mjs';
import { packageApp } from './packaging/package-app.mjs';
import { main, ROOT, say } from './setup/steps.mjs';

await main(async () => {
  const warning = await packageApp();
  say(`Packaged ${relative(ROOT, PACKAGED.app)}`);
  if (warning) say(warning);
});
