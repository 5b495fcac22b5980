// Bundles the explorer, with three.js and Tweakpane and their licences, into one flat folder: dist/explorer/.
import { resolve } from 'node:path';
import { build } from 'vite';

await build({
  root: 'src/explorer',
  base: './',
  configFile: false,
  logLevel: 'error',
  resolve: { alias: { '#thread': resolve('src/pool/browser-thread.ts') } },
  worker: { format: 'es' },
  build: {
    outDir: resolve('dist/explorer'),
    // This also takes away what tsc wrote there, which nothing imports.
    emptyOutDir: true,
    assetsDir: '',
    license: { fileName: 'licenses.md' },
    modulePreload: false,
    reportCompressedSize: false,
  },
});
