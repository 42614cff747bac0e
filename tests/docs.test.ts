import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';

const ROOT = resolve(import.meta.dirname, '..');
const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => join('docs', name)),
];

function prose(file: string): string {
  return readFileSync(file, 'utf8').replace(/^ *```[^]*?^ *```/gm, '');
}

/** As GitHub derives them from headings. */
function anchors(file: string): string[] {
  return [...prose(file).matchAll(/^#+ (.+)$/gm)].map(([, heading = '']) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function resolves(page: string, link: string): boolean {
  const [path, anchor] = link.split('#');
  const file = path ? join(ROOT, dirname(page), path) : join(ROOT, page);
  return existsSync(file) && (anchor === undefined || anchors(file).includes(anchor));
}

test('every relative link and anchor in the manual resolves', () => {
  const links = PAGES.flatMap((page) =>
    [...prose(join(ROOT, page)).matchAll(/\]\((?![a-z]+:)([^)\s]+)\)/g)].map(([, link = '']) => ({
      page,
      link,
    })),
  );
  expect(links).not.toEqual([]);
  expect(links.filter(({ page, link }) => !resolves(page, link))).toEqual([]);
});
