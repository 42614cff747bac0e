import { build } from 'vite';
import { bundles } from './bundles.mjs';

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(bundles);
for (const name of names) await build(bundles[name]);
