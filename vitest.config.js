import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const entries = fileURLToPath(new URL('src/entry', import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^terrella$/, replacement: `${entries}/terrella.ts` },
      { find: /^terrella\/(\w+)$/, replacement: `${entries}/$1.ts` },
    ],
  },
  test: { include: ['test/**/*.test.js'], setupFiles: ['test/support/setup.js'], testTimeout: 180_000 },
});
