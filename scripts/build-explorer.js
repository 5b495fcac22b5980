// Bundles the explorer, with three.js and Tweakpane and their licences, into one flat folder: dist/explorer/.
import { readFileSync, writeFileSync } from 'node:fs';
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

// Tweakpane's package has no licence file, so its notice is the first line of its script, with the MIT terms.
const LICENSES = 'dist/explorer/licenses.md';
const [, notice] = /^\/\*! (.*) \*\//.exec(readFileSync('node_modules/tweakpane/dist/tweakpane.js', 'utf8'));
const [terms] = /Permission is hereby granted[^]*/.exec(readFileSync('node_modules/three/LICENSE', 'utf8'));
writeFileSync(LICENSES, readFileSync(LICENSES, 'utf8').replace(/^## tweakpane .*/m, `$&\n\n${notice}\n\n${terms}`));
