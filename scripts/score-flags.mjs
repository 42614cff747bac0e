// Scores the flags against the model-made labels in flag-labels.json.
//
//   node scripts/score-flags.mjs FOLDER [--errors]
//
// FOLDER holds a JSON file for each server: `{ server, version, tools }`, with `tools` as tools/list gave them.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { runnerImport } from 'vite';
import { main } from './setup/steps.mjs';

const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const share = (part, whole) => (whole ? `${(part / whole).toFixed(2)} (${part} of ${whole})` : 'unknown');

function scoreOf(tools, isFlagged) {
  const flagged = tools.filter(isFlagged);
  const right = flagged.filter(({ instructs }) => instructs).length;
  const instructing = tools.filter(({ instructs }) => instructs).length;
  return `precision ${share(right, flagged.length)}, recall ${share(right, instructing)}`;
}

await main(async () => {
  const { values, positionals } = parseArgs({
    options: { errors: { type: 'boolean' } },
    allowPositionals: true,
  });
  const [folder] = positionals;
  if (!folder) throw new Error('Name a folder of listings.');
  const { findFlags, censusFlagNames } = (await runnerImport(beside('../shared/flags/find-flags.ts'))).module;
  const listings = readdirSync(folder)
    .filter((name) => name.endsWith('.json'))
    .map((name) => readJson(join(folder, name)));

  for (const [part, servers] of Object.entries(readJson(beside('flag-labels.json')).parts)) {
    const tools = servers.flatMap(({ server, version, instructs, describes }) => {
      const listing = listings.find((each) => each.server === server && each.version === version);
      return [...instructs, ...describes].flatMap((name) => {
        const tool = listing?.tools.find((each) => each.name === name);
        if (!tool) return [];
        const flags = findFlags(tool).filter(({ where }) => where === 'description');
        return [{ ...tool, server, flags, instructs: instructs.includes(name) }];
      });
    });
    const labelled = servers.flatMap(({ instructs, describes }) => [...instructs, ...describes]).length;
    console.log(
      `${part}: found ${tools.length} of the ${labelled} labelled tools of ${servers.length} servers`,
    );
    console.log(`  flags: ${scoreOf(tools, ({ flags }) => flags.length > 0)}`);
    console.log(
      `  census flags: ${scoreOf(tools, ({ description }) => censusFlagNames(description).length > 0)}`,
    );
    for (const { server, name, instructs, flags } of values.errors ? tools : [])
      if (instructs !== flags.length > 0) console.log(`  ${server} ${name}: ${flags[0]?.text ?? '(missed)'}`);
  }
});
