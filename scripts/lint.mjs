import { ensurePackages } from './setup/packages.mjs';
import { main, run, tool } from './setup/steps.mjs';

await main(() => {
  ensurePackages();
  const checks = [
    [...tool('eslint'), '.'],
    [...tool('dependency-cruiser', 'depcruise'), 'electron', 'renderer', 'shared'],
    [...tool('prettier'), '--check', '.'],
    // One pass of the native compiler serves both the type check and the rules that need types.
    [...tool('oxlint'), '--type-aware', '--type-check', 'electron', 'renderer', 'shared', 'resources'],
  ];
  process.exitCode = Math.max(...checks.map((check) => run(check)));
});
