// Bundles what Node's workers load, in place. Finding and linking 200 modules would be most of a worker's start-up.
import { build } from 'esbuild';

await build({
  // They share their chunks, so that a worker holds one copy of each module.
  entryPoints: ['dist/pool/threads/node-worker.js', 'dist/cli/cave-jobs.js'],
  outdir: 'dist',
  outbase: 'dist',
  chunkNames: 'pool/threads/shared-[hash]',
  allowOverwrite: true,
  bundle: true,
  splitting: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20',
});
