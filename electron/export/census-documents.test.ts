import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { parseBaseline } from '../../shared/baseline/parse-baseline';
import { call, jsonl, row } from '../../shared/census/rows.test-support';
import { writeCensusDocuments } from './census-documents';

const FIXTURE = join(import.meta.dirname, '../../tests/fixtures/formats/census-v1.jsonl');
const folder = mkdtempSync(join(tmpdir(), 'weighbridge-census-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function documentsOf(path, name) {
  const { baselinePath, reportPath, summary } = await writeCensusDocuments(path, join(folder, name));
  return { summary, baseline: readFileSync(baselinePath, 'utf8'), report: readFileSync(reportPath, 'utf8') };
}

test('a census of format 1 reconciles, in its summary and its baseline', async () => {
  const { summary, baseline, report } = await documentsOf(FIXTURE, 'first');
  expect(summary).toMatchObject({
    attempted: 7,
    started: 5,
    calls: { attempted: 5, succeeded: 3, errored: 1, timedOut: 1 },
    toolsDeclared: 8,
    toolsRefused: 2,
    toolsFlagged: 2,
  });
  expect(summary.fates).toEqual({
    called: 2,
    'every-call-errored': 1,
    'nothing-callable': 1,
    'no-call-defined': 1,
    'needs-credentials': 1,
    'never-answered': 1,
    'not-installed': 0,
    'not-launched': 0,
  });
  const { sample, failures, servers, generated_at } = parseBaseline(baseline, 'baseline.json');
  expect(sample).toEqual({
    servers_attempted: 7,
    servers_started: 5,
    servers_called: 2,
    tools_declared: 8,
    calls: 3,
  });
  expect(generated_at).toBe('2026-10-01T09:06:00Z');
  expect(failures.map(({ server }) => server)).toEqual(['mute', 'vault']);
  expect(servers.find(({ server }) => server === 'ledger').outcomes).toMatchObject({
    errored: 1,
    unanswered: 1,
  });
  for (const text of [
    '<mark>Always call</mark>',
    'is a write word',
    'VAULT_API_KEY',
    'need credentials.',
    '3 results',
  ])
    expect(report).toContain(text);
  expect(await documentsOf(FIXTURE, 'second')).toEqual({ summary, baseline, report });
});

test('a server’s text stays text, and its command loses secrets and home folders', async () => {
  const text = '"><script>alert(1)</script><img src=x>\u202e';
  const path = join(folder, 'hostile.jsonl');
  const fields = {
    package: `p${text}`,
    error: text,
    hint: text,
    stderr: text,
    command: ['/home/private-name/s', '--token', 'private-argument', text],
  };
  const tools = { not_auto_called: [text], directive_tools: [{ tool: text, flags: [text] }] };
  writeFileSync(path, jsonl([row(text, { ...fields, ...tools, calls: [call(5000)] }), row('__proto__')]));
  const { report, baseline } = await documentsOf(path, 'hostile');
  expect(report.match(/<script|<img|\u202e/g)).toEqual(['<script']);
  expect(report).toContain('&lt;script&gt;alert(1)');
  expect(report + baseline).not.toMatch(/private-|NaN|Infinity/);
});

test('a damaged file leaves the earlier documents as they were', async () => {
  const { report } = await documentsOf(FIXTURE, 'kept');
  const path = join(folder, 'damaged.jsonl');
  writeFileSync(path, 'rubbish\n');
  await expect(documentsOf(path, 'kept')).rejects.toThrow('Line 1');
  writeFileSync(path, '');
  await expect(documentsOf(path, 'kept')).rejects.toThrow('no finished row');
  expect(readFileSync(join(folder, 'kept/report.html'), 'utf8')).toBe(report);
});
