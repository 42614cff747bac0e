import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** Every planted secret starts so, in a shape that no rule knows by itself. */
const MARK = 'canary';

export const planted = (place) => `${MARK}-${place}-7Qx2`;

export const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, String(name)))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());

/** Each planted secret in any file under the folder, with the file. Chromium stores some text as UTF-16. */
export function leaksUnder(folder) {
  return filesUnder(folder).flatMap((path) => {
    const text = readFileSync(path, 'latin1').replaceAll('\0', '');
    return [...new Set(text.match(new RegExp(`${MARK}-[a-z]+`, 'g')))].map(
      (secret) => `${secret} in ${path}`,
    );
  });
}
