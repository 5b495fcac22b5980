// Bundles what Node's workers load, in place. Finding and linking 200 modules would be most of a worker's start-up.
import { build } from 'vite';

// They share one chunk, so that a worker holds one copy of each module.
const ENTRIES = ['pool/threads/node-worker', 'cli/cave-jobs'];

await build({
  configFile: false,
  logLevel: 'warn',
  publicDir: false,
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist',
    emptyOutDir: false,
    minify: false,
    rolldownOptions: {
      input: Object.fromEntries(ENTRIES.map((name) => [name, `dist/${name}.js`])),
      // V8 folds a constant into optimised code only if it is declared with `const`.
      output: { topLevelVar: false, chunkFileNames: 'pool/threads/node-shared.js' },
    },
  },
});
