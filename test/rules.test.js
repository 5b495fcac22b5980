// The checks that guard the design must themselves be able to fail.
import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

test('engine-dependent arithmetic and host globals are refused in generation code', async () => {
  const code = 'export const a = Math.sin(1) + Math.hypot(1, 2) + 2 ** 0.5 + Math.sqrt(2) + process.pid;\n';
  const [{ messages }] = await new ESLint().lintText(code, { filePath: 'src/noise/smooth.ts' });
  expect(messages.map(({ ruleId }) => ruleId.replace('no-restricted-', ''))).toEqual([
    'properties',
    'properties',
    'syntax',
    'globals',
  ]);
});
