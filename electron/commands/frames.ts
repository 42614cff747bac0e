import type { Command } from 'commander';
import { InputError } from '../../shared/errors';
import { describeTerm, FILTER_KEYS, IS_VALUES, parseFilter } from '../../shared/filter/parse-filter';
import { escapeInvisible } from '../../shared/json/escape-invisible';
import { sourceOf } from '../../shared/json/outline';
import {
  describeExchange,
  exchangeFacts,
  headerLines,
  type HttpExchange,
} from '../../shared/measure/exchanges';
import type { Row } from '../../shared/measure/views';
import {
  clip,
  countOf,
  formatCount,
  formatExactBytes,
  formatMs,
  formatRatio,
} from '../../shared/text/format';
import { revealInline, revealInvisible } from '../../shared/text/invisible';
import { withSession, type OpenSession } from '../sessions/open-session';
import { resolveSession, SESSION_HELP } from '../sessions/resolve-session';
import { RowQueries, type Matches } from '../sessions/row-queries';
import { exchangeJson, rowJson } from '../reports/report-json';
import { alignRow, columnWidths, paint, print, titleRow, warn, type Column } from '../reports/terminal';

interface Options {
  filter?: string;
  json?: boolean;
  bodies?: boolean;
  http?: boolean;
}

const CHUNK_LENGTH = 65_536;
/** The table streams, so its columns are sized from this many rows at each end. */
const SAMPLE_ROWS = 5000;

const COLUMNS: Column[] = [
  { title: 'SEQ', right: true },
  { title: 'TIME', right: true },
  { title: 'FROM' },
  { title: 'KIND' },
  { title: 'ID' },
  { title: 'METHOD' },
  { title: 'SIZE', right: true },
  { title: 'TOOK', right: true },
  { title: 'RATIO', right: true },
  { title: 'TAGS' },
];

const HELP = [
  '\nFilter terms, which must all hold. A leading - negates one; other text is searched for:',
  ...FILTER_KEYS.map(({ example, meaning }) => `  ${example.padEnd(19)}${meaning}`),
  'In quotes, spaces and colons are text; there, write \\" and \\\\ for a quote and a backslash.',
  '\nKinds and tags. A frame that matches:',
  ...IS_VALUES.map(
    (value) =>
      `  is:${value.padEnd(17)}${describeTerm({ key: 'is', value, negated: false, start: 0, end: 0 })}`,
  ),
  "\nExample:\n  weighbridge frames last --filter 'tool:read_* bytes:>10k'",
].join('\n');

export function register(program: Command): void {
  program
    .command('frames')
    .description("List a session's frames")
    .argument('<SESSION>', SESSION_HELP)
    .option('--filter <QUERY>', 'only the frames that match')
    .option('--json', 'print one JSON array, a frame to a line')
    .option('--bodies', 'include each message as it was stored')
    .option('--http', 'include each HTTP exchange, and unless filtered those that carried no frame')
    .addHelpText('after', HELP)
    .action(listFrames);
}

async function listFrames(reference: string, options: Options): Promise<void> {
  const { filter = '', json } = options;
  const [error] = parseFilter(filter).errors;
  if (error) {
    throw new InputError(`Bad filter at ${clip(filter.slice(error.start, error.end), 60)}\n${error.message}`);
  }
  await withSession(await resolveSession(reference), async (session) => {
    warn(session.report().warnings);
    const matches = await new RowQueries(session).matches({ filter });
    let chunk = '';
    for (const line of (json ? jsonLines : tableLines)(session, matches, options)) {
      chunk += `${line}\n`;
      if (chunk.length < CHUNK_LENGTH) continue;
      if (!(await print(chunk))) return;
      chunk = '';
    }
    await print(chunk);
    const { length } = session.fold.exchanges.failed;
    if (length > 0 && !json && !options.http)
      warn([`${countOf(length, 'HTTP exchange')} failed. Add --http to see how.`]);
  });
}

function bodyOf(session: OpenSession, row: number): string | null {
  const bytes = session.readMessage(row);
  return bytes && sourceOf(bytes);
}

/** Row numbers, and among them in order of time the exchanges that carried no frame. */
function* entries(
  { fold }: OpenSession,
  rows: Matches['rows'],
  { http, filter }: Options,
): Generator<number | HttpExchange> {
  const bare = http && !filter ? fold.exchanges.withoutFrames() : [];
  let next = 0;
  for (const row of rows) {
    for (; next < bare.length && bare[next]!.t <= fold.rows.t(row); next++)
      yield fold.exchanges.get(bare[next]!.number)!;
    yield row;
  }
  for (const { number } of bare.slice(next)) yield fold.exchanges.get(number)!;
}

function* jsonLines(session: OpenSession, { rows }: Matches, options: Options): Generator<string> {
  const { rows: all, exchanges } = session.fold;
  let line = '[';
  for (const entry of entries(session, rows, options)) {
    yield line === '[' ? line : `${line},`;
    const fields =
      typeof entry === 'number'
        ? {
            ...rowJson(all.get(entry), all.declaredBytes),
            http: options.http ? exchangeJson(exchanges.get(all.exchange(entry))) : undefined,
            body: options.bodies ? bodyOf(session, entry) : undefined,
          }
        : { row: null, t: entry.t, http: exchangeJson(entry) };
    line = escapeInvisible(JSON.stringify(fields));
  }
  yield line;
  yield ']';
}

function* exchangeLines(exchange: HttpExchange): Generator<string> {
  yield `    ${paint(exchange.failed ? 'red' : 'bold', revealInline(describeExchange(exchange)))}`;
  const lines = [
    exchangeFacts(exchange)
      .map(([name, value]) => `${name}: ${value}`)
      .join(' · '),
    ...headerLines(exchange.request).map(([name, value]) => `> ${name}: ${value}`),
    ...headerLines(exchange.response).map(([name, value]) => `< ${name}: ${value}`),
  ];
  for (const line of lines) yield `    ${paint('dim', revealInline(line))}`;
}

function* tableLines(session: OpenSession, { rows, bytes }: Matches, options: Options): Generator<string> {
  const { rows: all, exchanges } = session.fold;
  const sample = [...rows.slice(0, SAMPLE_ROWS), ...rows.slice(SAMPLE_ROWS).slice(-SAMPLE_ROWS)];
  const widths = columnWidths(
    COLUMNS,
    sample.map((row) => cellsOf(all.get(row))),
  );
  if (rows.length > 0) yield titleRow(COLUMNS, widths);
  const printed = new Set<number | null>([null]);
  for (const row of entries(session, rows, options)) {
    if (typeof row !== 'number') {
      yield `No frame, at ${(row.t / 1000).toFixed(3)} s`;
      yield* exchangeLines(row);
      continue;
    }
    yield alignRow(COLUMNS, widths, cellsOf(all.get(row)));
    const number = options.http ? all.exchange(row) : null;
    const exchange = !printed.has(number) && exchanges.get(number);
    printed.add(number);
    if (exchange) yield* exchangeLines(exchange);
    const body = options.bodies && bodyOf(session, row);
    if (body) yield `${revealInvisible(body.trimEnd())}\n`;
  }
  yield paint(
    'dim',
    `${formatCount(rows.length)} of ${countOf(all.length, 'frame')}, ${formatExactBytes(bytes)}`,
  );
}

function cellsOf(row: Row): string[] {
  return [
    String(row.seq),
    `${(row.t / 1000).toFixed(3)} s`,
    row.from,
    row.kind,
    revealInline(clip(row.id ?? '', 20)),
    revealInline(clip([row.method, row.tool].filter(Boolean).join(' '), 60)),
    formatExactBytes(row.bytes),
    row.ms === null ? '' : formatMs(row.ms),
    row.ratio === null ? '' : formatRatio(row.ratio),
    row.tags.map((tag) => (tag === 'error' ? paint('red', tag) : tag)).join(' '),
  ];
}
