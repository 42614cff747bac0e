// npm runs this before it packs the project or installs it from git, and after a bare `npm install` or `npm ci`.
import { ensureBuilt } from './setup/stamps.mjs';
import { main } from './setup/steps.mjs';

await main(() => {
  // Each script builds what it needs later, and the build itself may be what started `npm ci`.
  if (process.env.npm_command === 'ci') return;
  ensureBuilt();
});
