// The checks that guard the design must themselves be able to fail.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cruise } from 'dependency-cruiser';
import { ESLint } from 'eslint';
import { expect, test } from 'vitest';
import rules from '../.dependency-cruiser.js';
import { workspace } from './support/command.js';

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

test('a circle of imports is refused, even of types alone, and so is a general folder that knows of planets', async () => {
  const { folder } = workspace();
  for (const name of ['export', 'planet']) mkdirSync(join(folder, 'src', name), { recursive: true });
  writeFileSync(join(folder, 'src/planet/a.ts'), "import type { B } from './b.ts'; export class A { b?: B }");
  writeFileSync(join(folder, 'src/planet/b.ts'), "import type { A } from './a.ts'; export type B = A[];");
  writeFileSync(join(folder, 'src/export/c.ts'), "import { A } from '../planet/a.ts'; export const c = new A();");
  const { output } = await cruise(['src'], { ...rules.options, baseDir: folder, validate: true, ruleSet: rules });
  expect(output.summary.violations.map(({ rule }) => rule.name).sort()).toEqual([
    'no-cycles',
    'planets-and-caves-are-plain-fields',
  ]);
});
