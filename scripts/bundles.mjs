import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';

const root = fileURLToPath(new URL('..', import.meta.url));
const outDir = join(root, 'dist');

const NODE_ENTRIES = {
  commands: 'electron/commands/main.ts',
  main: 'electron/main.ts',
  'recorder-worker': 'electron/recording/recorder-worker.ts',
  'library-worker': 'electron/worker/library-worker.ts',
  'plan-worker': 'electron/schemas/plan-worker.ts',
  'token-worker': 'electron/sessions/tokens/token-worker.ts',
  'compile-schema': 'electron/schemas/compile-schema.ts',
  'string-width': 'node_modules/string-width/index.js',
  'demo-server': 'resources/demo-server/main.ts',
};

/** The last two are native add-ons of system-ca, which npm installs on Windows and macOS and we never load. */
const EXTERNAL = [
  'electron',
  'win-export-certificate-and-key',
  '@mongodb-js/macos-export-certificate-and-key',
];

/** Writes a hash of all the built code into it, so that no cache outlives a change to the code that filled it. */
const buildHash = {
  name: 'build-hash',
  generateBundle(_options, bundle) {
    const chunks = Object.values(bundle).filter(({ type }) => type === 'chunk');
    const codes = chunks.map(({ code }) => code).sort();
    const hash = createHash('sha256').update(codes.join('\0')).digest('hex');
    for (const chunk of chunks) chunk.code = chunk.code.replaceAll('__BUILD_HASH__', hash);
  },
};

const PAGE_WORDS = 32;

/** The tokenizer's words, as `electron/sessions/tokens/vocabulary.ts` reads them. */
const pagedVocabulary = {
  name: 'paged-vocabulary',
  async generateBundle(_options, bundle) {
    if (!('token-worker.js' in bundle)) return;
    const { default: byRank } = await import('gpt-tokenizer/bpeRanks/o200k_base');
    const entries = byRank.map((word, rank) => [word, rank]);
    const basics = entries.filter(([word]) => Array.isArray(word) || Buffer.byteLength(word) === 1);
    const words = entries.filter(([word]) => !Array.isArray(word)).sort(([a], [b]) => (a < b ? -1 : 1));
    const [lines, pages] = [[], []];
    for (let at = 0, offset = 0; at < words.length; at += PAGE_WORDS) {
      lines.push(`${JSON.stringify(words.slice(at, at + PAGE_WORDS))}\n`);
      pages.push([words[at][0], offset, (offset += Buffer.byteLength(lines.at(-1)))]);
    }
    const source = `${JSON.stringify({ size: byRank.length, basics, pages })}\n${lines.join('')}`;
    this.emitFile({ type: 'asset', fileName: 'vocabulary.jsonl', source });
  },
};

/** Node loads CommonJS sooner than modules. This file tells it that the `.js` files in `dist/` are that. */
const markAsCommonJs = {
  name: 'mark-as-commonjs',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "commonjs" }\n' });
  },
};

function nodeBundle(input, output) {
  return {
    root,
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    plugins: [pagedVocabulary, buildHash, markAsCommonJs],
    ssr: { noExternal: true },
    // Leaves React's development build out of the HTML reports' chunk.
    define: { 'process.env.NODE_ENV': '"production"' },
    build: {
      ssr: true,
      ssrEmitAssets: true,
      outDir,
      emptyOutDir: false,
      target: 'node20',
      // The reports' icons say "use client", which means nothing here.
      rolldownOptions: {
        input,
        external: EXTERNAL,
        output: { format: 'cjs', dynamicImportInCjs: false, ...output },
        checks: { moduleLevelDirective: false },
      },
    },
  };
}

/** Vite's configuration for each part of `dist/`. */
export const bundles = {
  // Chunks stay beside the entries, so that `electron/files/paths.ts` finds the app's root from any of them.
  node: nodeBundle(NODE_ENTRIES, { entryFileNames: '[name].js', chunkFileNames: 'chunk-[name]-[hash].js' }),
  // Minified, because Node parses all of `run` before the server can start, and ASCII fastest.
  run: nodeBundle(
    { cli: 'electron/cli.ts' },
    {
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name].cjs',
      minify: { codegen: { asciiOnly: true } },
    },
  ),
  // A sandboxed preload must be one file.
  preload: nodeBundle({ preload: 'electron/preload.ts' }, { entryFileNames: '[name].cjs' }),
  renderer: {
    root: join(root, 'renderer'),
    configFile: false,
    logLevel: 'warn',
    base: './',
    plugins: [react()],
    build: {
      outDir: join(outDir, 'renderer'),
      emptyOutDir: true,
      assetsInlineLimit: 0,
      // Views share classes, whichever of them has loaded.
      cssCodeSplit: false,
      chunkSizeWarningLimit: 2000,
    },
  },
};
