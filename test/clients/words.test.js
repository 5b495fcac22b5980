import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

const WORDS = `ship planet sun gravity nebula wormhole station turret dock docked faction galaxy zone ore cargo weapon
  hull credits patrol tutorial asteroid helm cave dig dug flyer drone crystal stratum rock`.split(/\s+/);

test.each(['src/clients', 'src/contract', 'src/host'])('%s has no word of either game', (folder) => {
  const files = readdirSync(folder, { recursive: true }).filter((name) => /\.\w+$/.test(name));
  const found = files.flatMap((name) => {
    const text = `${name} ${readFileSync(join(folder, name), 'utf8')}`.replace(/([a-z])([A-Z])/g, '$1 $2');
    return WORDS.filter((word) => new RegExp(`(\\b|_)${word}s?(\\b|_)`, 'i').test(text)).map(
      (word) => `${name}: ${word}`,
    );
  });
  expect(files.length).toBeGreaterThan(10);
  expect(found).toEqual([]);
});
