import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FILES, interfaceReport, referencePage } from '../scripts/interface.js';

// A released program must keep working. If the change only adds, run `node scripts/interface.js` and commit the result.
test('the public interface is the one in the committed report', () => {
  expect(interfaceReport()).toBe(readFileSync(FILES.report, 'utf8'));
});

test('the API reference is what `npm run docs` would write', async () => {
  expect(await referencePage()).toBe(readFileSync(FILES.reference, 'utf8'));
});
