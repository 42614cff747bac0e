import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../tests/support/cli';
import { readTextFile } from './read-text-file';

const TEXT = '{"name": "café ☕"}\r\n';

test('reads UTF-8, and the encoding that a byte order mark names', () => {
  const text = `\uFEFF${TEXT}`;
  const path = join(scratchFolder(), 'file');
  for (const bytes of [TEXT, text, Buffer.from(text, 'utf16le'), Buffer.from(text, 'utf16le').swap16()]) {
    writeFileSync(path, bytes);
    expect(readTextFile(path)).toBe(TEXT);
  }
});

test('a lone CR ends a line, and bytes that are not UTF-8 are refused unless they end a file of rows', () => {
  const read = (name, bytes) => {
    const path = join(scratchFolder(), name);
    writeFileSync(path, bytes);
    return readTextFile(path);
  };
  expect(read('file', 'a\rb\r\nc\r')).toBe('a\nb\r\nc\n');
  expect(() => read('file', Buffer.from('José', 'latin1'))).toThrow(/not valid UTF-8.*Windows-1252/);
  expect(() => read('rows.jsonl', Buffer.from('"José"\n', 'latin1'))).toThrow(/Windows-1252/);
  expect(read('rows.jsonl', Buffer.from('1\n"José').subarray(0, -1))).toBe('1\n"Jos');
});

test('says why a file cannot be read', () => {
  const folder = scratchFolder();
  const path = join(folder, 'file');
  expect(() => readTextFile(path)).toThrow(/does not exist/);
  expect(() => readTextFile(folder)).toThrow(/is a folder/);
  writeFileSync(path, '');
  truncateSync(path, 64 * 1024 * 1024 + 1);
  expect(() => readTextFile(path)).toThrow(/over the limit/);
});
