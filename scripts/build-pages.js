// Bundles the explorer and the daemon's clients, each with its libraries and their licences, into a flat folder of dist/.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'vite';

function bundle(root, folder) {
  const alias = {
    '#backend': resolve('src/kernel/backends/portable.ts'),
    '#thread': resolve('src/pool/threads/browser-thread.ts'),
    '#socket': resolve('src/clients/headless/browser-socket.ts'),
  };
  return build({
    root,
    base: './',
    configFile: false,
    logLevel: 'error',
    resolve: { alias },
    worker: { format: 'es' },
    build: {
      outDir: resolve('dist', folder),
      // This also takes away what tsc wrote there, which nothing imports.
      emptyOutDir: true,
      assetsDir: '',
      license: { fileName: 'licenses.md' },
      modulePreload: false,
      reportCompressedSize: false,
    },
  });
}

await bundle('src/explorer', 'explorer');
await bundle('src/clients/page', 'page');
for (const folder of readdirSync('dist/clients')) {
  if (folder !== 'headless') rmSync(`dist/clients/${folder}`, { recursive: true });
}

// Tweakpane's package has no licence file, so its notice is the first line of its script, with the MIT terms.
const LICENSES = 'dist/explorer/licenses.md';
const [, notice] = /^\/\*! (.*) \*\//.exec(readFileSync('node_modules/tweakpane/dist/tweakpane.js', 'utf8'));
const [terms] = /Permission is hereby granted[^]*/.exec(readFileSync('node_modules/three/LICENSE', 'utf8'));
writeFileSync(LICENSES, readFileSync(LICENSES, 'utf8').replace(/^## tweakpane .*/m, `$&\n\n${notice}\n\n${terms}`));
