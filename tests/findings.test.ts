import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchCli, scratchFolder } from './support/cli';
import { fixtureServer, officialServer } from './support/paths';

const WASTEFUL = fixtureServer('wasteful');

async function probe(calls, server = WASTEFUL) {
  const cli = scratchCli();
  const { stdout } = await cli.run(['probe', ...calls.flatMap((call) => ['--call', call]), '--', ...server]);
  const shown = JSON.parse((await cli.run(['show', 'last', '--json'])).stdout);
  return { cli, stdout, shown, kinds: shown.findings.map(({ kind, tool }) => `${kind} ${tool}`) };
}

test('savings and a broken schema reach probe, show and the HTML report', async () => {
  const { cli, stdout, shown, kinds } = await probe(
    ['twice', 'twice', 'heavy', 'broken', 'clock', 'clock'].map((tool) => `${tool}={}`),
  );
  expect(kinds).toEqual([
    // Their texts are a bare list and a number, which Gemini CLI refuses.
    'model-gets-nothing heavy',
    'model-gets-nothing clock',
    'host-result-limit heavy',
    'output-schema broken',
    'dominant-field heavy',
    'sent-twice twice',
    'repeated-call twice',
    'pretty-printed twice',
    'repeated-definition null',
  ]);
  expect(shown.findings[6].saved_bytes).toBe(shown.calls[1].returned_bytes);
  expect(shown.findings[5].saved_at_model['copilot-cli']).toBeGreaterThan(1000);
  expect(stdout).toMatch(/on the wire[^]*At the model, predicted: [^;]+ less in Copilot CLI/);
  expect(stdout).toContain('structuredContent/count must be number');
  expect((await cli.run(['show', 'last'])).stdout).toMatch(/private_notes[^]*do not add up/);
  const { envelope_bytes, tools } = shown.listing_anatomy;
  expect(tools.reduce((sum, { bytes }) => sum + bytes, envelope_bytes)).toBe(shown.declared_bytes);

  const path = join(scratchFolder(), 'report.html');
  await cli.run(['export', 'last', '--format', 'html', '--out', path]);
  const html = readFileSync(path, 'utf8');
  expect(html).toMatch(/Breaks schema[^]*Where the declared bytes go/);
  expect(html).not.toContain('private_notes');
});

test('what a model does not get comes first, once for each tool, with its hosts and a fix', async () => {
  const { cli, stdout, shown } = await probe(
    ['bare', 'bare', 'summary', 'trace'].map((tool) => `${tool}={}`),
    fixtureServer('lossy'),
  );
  expect(shown.findings.map(({ kind, tool, count, hosts }) => [kind, tool, count, hosts.toSorted()])).toEqual(
    [
      ['model-gets-nothing', 'bare', 2, ['gemini-cli', 'zed']],
      ['host-result-limit', 'trace', 1, ['claude-code']],
      ['halves-differ', 'summary', 1, ['gemini-cli', 'opencode', 'zed']],
      ['description-cut', 'wordy', 1, ['claude-code']],
      ['instructions-cut', null, 1, ['claude-code']],
      ['repeated-call', 'bare', 1, []],
      ['heavy-definition', 'wordy', 1, []],
    ],
  );
  const path = join(scratchFolder(), 'report.html');
  await cli.run(['export', 'last', '--format', 'html', '--out', path]);
  for (const { advice } of shown.findings.slice(0, 5)) {
    expect(stdout).toContain(advice);
    expect(readFileSync(path, 'utf8')).toContain(advice);
  }
});

test('the demo’s first version loses a result, and its second loses none', async () => {
  const shown = async (version) => {
    const cli = scratchCli();
    await cli.run(['probe', '--demo-version', version]);
    return JSON.parse((await cli.run(['show', 'last', '--json'])).stdout);
  };
  const [first, second] = await Promise.all([shown('1'), shown('2')]);
  expect(first.findings[0]).toMatchObject({ kind: 'host-result-limit', tool: 'list_shipments' });
  expect(second.findings_coverage.examined).toBeGreaterThan(5);
  expect(second.findings.flatMap(({ hosts }) => hosts)).toEqual([]);
});

test('faulty definitions, stray output and sizes past a limit are hazards', async () => {
  const { shown, kinds } = await probe(
    ['long={"length":11000000}', 'long={"length":39000}'],
    [...WASTEFUL, '--invalid'],
  );
  expect(kinds).toEqual([
    'model-gets-nothing long',
    'host-result-limit long',
    'invalid-tool null',
    'invalid-tool no schema',
    'invalid-tool no schema',
    'sdk-frame-limit long',
    'invalid-tool twice',
    'invalid-tool no schema',
    'host-tool-limit null',
    'stray-output null',
    'repeated-definition null',
  ]);
  expect(shown.findings[0].advice).toMatch(/^Return less/);
  expect(shown.findings[1].count).toBe(2);
});

test('results past the budget are said to be unexamined', async () => {
  const { shown } = await probe(
    Array.from({ length: 9 }, (_, index) => `long={"length":${7_500_000 + index}}`),
  );
  expect(shown.findings_coverage).toMatchObject({
    results: 9,
    examined: 8,
    notes: expect.arrayContaining([expect.stringContaining('Only 8 of 9')]),
  });
});

test('server-filesystem sends a 1 MB file twice', async () => {
  const folder = scratchFolder();
  const path = join(folder, 'big.txt');
  writeFileSync(path, 'some line\n'.repeat(100_000));
  const { shown, kinds } = await probe(
    [`read_text_file=${JSON.stringify({ path })}`],
    officialServer('filesystem', folder),
  );
  expect(kinds).toEqual([
    'host-result-limit read_text_file',
    'sent-twice read_text_file',
    'repeated-definition null',
  ]);
  expect(shown.findings[1].saved_bytes / shown.returned_bytes.max).toBeCloseTo(0.5);
});

test('a tool with PHP’s empty properties is called, and the field is named', async () => {
  const { shown } = await probe([], [...WASTEFUL, '--php']);
  expect(shown.calls).toMatchObject([{ tool: 'get_time', outcome: 'succeeded' }]);
  expect(shown.findings[0].text).toContain('inputSchema.properties is [], and must be {}');
});
