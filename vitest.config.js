import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const entries = fileURLToPath(new URL('src/entry', import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: '#backend', replacement: `${entries}/../kernel/backends/native/choose.ts` },
      { find: /^terrella$/, replacement: `${entries}/terrella.ts` },
      { find: /^terrella\/(\w+)$/, replacement: `${entries}/$1.ts` },
    ],
  },
  test: {
    include: ['test/**/*.test.js'],
    setupFiles: ['test/support/setup.js'],
    // Vitest would leave a core idle, which on two cores doubles the time.
    maxWorkers: '100%',
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
