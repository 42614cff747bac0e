import { expect, test } from 'vitest';
import published from '../../resources/published-census.json';
import { baselineOfCensus } from './baseline-of-census';
import { call, publishedRows, row } from './rows.test-support';
import { summariseCensus } from './summarise';

test('rows rebuilt from the published census give its figures', () => {
  const baseline = baselineOfCensus(publishedRows());
  expect(baseline).toMatchObject({
    origin: 'census',
    sample: published.sample,
    overall: published.overall,
    returned_bytes_all: published.returned_bytes_all,
  });
  for (const server of published.servers)
    expect(baseline.servers.find((ours) => ours.server === server.server)).toMatchObject(server);

  const summary = summariseCensus(publishedRows());
  expect(summary).toMatchObject({
    started: 82,
    fates: { called: 65 },
    toolsDeclared: 1070,
    declared: published.overall.declared_bytes,
    delivered: published.overall.returned_bytes,
  });
  expect(summary.histogram.reduce((sum, { count }) => sum + count, 0)).toBe(140);
  for (const { from, to, count } of summary.histogram)
    expect(published.returned_bytes_all.filter((size) => size >= from && size < to)).toHaveLength(count);
});

test('a handshake without a listing is a failure in both documents', () => {
  const rows = [row('a', { declared_bytes: 0, tool_count: 0, error: 'no tools/list' })];
  expect(summariseCensus(rows)).toMatchObject({ started: 0, fates: { 'never-answered': 1 } });
  expect(baselineOfCensus(rows).failures).toEqual([{ server: 'a', reason: 'no tools/list' }]);
});

test('a failure without a hint gets one from its stderr, and loses its home folder', () => {
  const stderr = "/home/ada/s.py\nModuleNotFoundError: No module named 'mcp.server.fastmcp'";
  const [server] = summariseCensus([row('a', { started: false, error: 'no response', stderr })]).servers;
  expect(server.hint).toContain('mcp<2');
  expect(server.stderr).toMatch(/^~\/s\.py/);
});

test.each([
  [[], 'No server has been measured.'],
  [[row('a')], '1 of 1 server started, and no call succeeded.'],
  [[row('a', { calls: [call(1000)] })], 'No result outweighed'],
  [
    [row('a', { calls: [call(3200)] }), row('b', { calls: [call(9)] })],
    '1 of 2 called servers delivered more in one result than it declared, by up to 3.2×.',
  ],
])('words the verdict %#', (rows, verdict) => {
  expect(summariseCensus(rows).verdict).toContain(verdict);
});
