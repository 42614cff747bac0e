import { ensurePackages } from './setup/packages.mjs';
import { main, run, tool } from './setup/steps.mjs';

await main(() => {
  ensurePackages();
  const checks = [
    [...tool('eslint'), '.'],
    [...tool('dependency-cruiser', 'depcruise'), 'electron', 'renderer', 'shared'],
    [...tool('prettier'), '--check', '.'],
    [...tool('oxlint'), '--type-aware', 'electron', 'renderer', 'shared', 'resources'],
    tool('typescript', 'tsc'),
  ];
  process.exitCode = Math.max(...checks.map((check) => run(check)));
});
