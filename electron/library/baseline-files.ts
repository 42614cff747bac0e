import { basename, join, resolve } from 'node:path';
import type { Side } from '../../shared/compare/side';
import type { OpenedFile } from '../../shared/ipc/compare-calls';
import { APP_ROOT } from '../paths';
import { loadBaselineSide } from './load-side';

const CENSUS: OpenedFile = { id: 'published-census', name: 'Published census', kind: 'baseline' };

/** The baselines that the window may read: those that the user opened, and the published census. */
export class BaselineFiles {
  private readonly files = new Map([
    [CENSUS.id, { file: CENSUS, path: join(APP_ROOT, 'resources/published-census.json') }],
  ]);

  /** @throws InputError */
  open(given: string): OpenedFile {
    const path = resolve(given);
    loadBaselineSide(path);
    const file: OpenedFile = { id: `baseline:${path}`, name: basename(path), kind: 'baseline' };
    this.files.set(file.id, { file, path });
    return file;
  }

  list(): OpenedFile[] {
    return [...this.files.values()].map(({ file }) => file).reverse();
  }

  /** Read afresh, since a baseline is often written again under its name. */
  side(id: string): Side | undefined {
    const known = this.files.get(id);
    return known && loadBaselineSide(known.path, known.file.name);
  }
}
