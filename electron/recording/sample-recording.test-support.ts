import { createHash } from 'node:crypto';
import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/** Spells a recording out by hand, so that the reader is tested against the format and not against the writer. */
export class SampleRecording {
  pieces = [];
  frames = 0;

  constructor(header = {}) {
    this.add({
      format: 'weighbridge.recording',
      version: 1,
      id: 'abc123',
      label: 'sample',
      started_at: '2026-01-01T00:00:00.000Z',
      generated_by: 'a test',
      origin: 'run',
      transport: 'stdio',
      redacted: true,
      bodies: true,
      ...header,
    });
  }

  get bytes() {
    return Buffer.concat(this.pieces);
  }

  add(record, body) {
    const stored = body === undefined ? undefined : Buffer.byteLength(body);
    this.pieces.push(
      Buffer.from(`${JSON.stringify({ ...record, stored })}\n${body === undefined ? '' : `${body}\n`}`),
    );
    return this;
  }

  frame(from, facts, message) {
    const body = `${typeof message === 'string' ? message : JSON.stringify({ jsonrpc: '2.0', ...message })}\n`;
    const seq = ++this.frames;
    return this.add(
      { type: 'frame', t: seq * 10, seq, from, wire: Buffer.byteLength(body), messages: [facts] },
      body,
    );
  }

  request(id, tool, args = {}) {
    const facts = { kind: 'request', id: `${id}`, method: 'tools/call', tool, args: 2, hash: 'h' };
    return this.frame('client', facts, { id, method: 'tools/call', params: { name: tool, arguments: args } });
  }

  result(id, text, outcome = 'ok') {
    const result = { content: [{ type: 'text', text }], isError: outcome !== 'ok' };
    return this.frame(
      'server',
      { kind: 'result', id: `${id}`, outcome, payload: text.length },
      { id, result },
    );
  }

  call(id, tool, text, outcome) {
    return this.request(id, tool).result(id, text, outcome);
  }

  listing(tools) {
    this.frame('client', { kind: 'request', id: '0', method: 'tools/list' }, { id: 0, method: 'tools/list' });
    return this.frame('server', { kind: 'result', id: '0', outcome: 'ok' }, { id: 0, result: { tools } });
  }

  hash(type) {
    return this.add({
      type,
      t: this.frames * 10,
      sha256: createHash('sha256').update(this.bytes).digest('hex'),
    });
  }

  seal() {
    return this.hash('checkpoint').hash('seal');
  }
}

/** Writes a file that nobody has touched for a minute. */
export function writeOld(path, bytes) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, bytes);
  const then = new Date(Date.now() - 60_000);
  utimesSync(path, then, then);
  return path;
}

/** Eight frames: a listing, then a small, a large and a failed call. */
export function typicalRecording(header) {
  return new SampleRecording(header)
    .listing([
      { name: 'read_file', description: 'You must call this first.' },
      { name: 'read_dir', description: 'Lists a folder.' },
    ])
    .call(1, 'read_dir', 'Émile says "hello"')
    .hash('checkpoint')
    .call(2, 'read_file', 'x'.repeat(2000))
    .call(3, 'wipe\u001b[2J', 'refused', 'tool-error');
}

/** Writes a typical session that took place so many days ago. */
export function storeAged(path, days, header = {}) {
  const then = new Date(Date.now() - days * 86_400_000);
  writeOld(path, typicalRecording({ started_at: then.toISOString(), ...header }).seal().bytes);
  utimesSync(path, then, then);
  return path;
}
