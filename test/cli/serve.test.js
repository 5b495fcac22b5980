import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../support/command.js';
import { joined, served } from '../support/daemon.js';

test("the manual's game, of under 60 lines, is served and can be won by a bot", async () => {
  const source = readFileSync('examples/gems.js', 'utf8');
  expect(source.trimEnd().split('\n').length).toBeLessThan(60);
  expect(readFileSync('docs/daemon.md', 'utf8')).toContain(source);
  const daemon = await served(['examples/gems.js', '--port', '0']);
  const bot = await joined(daemon);
  while (bot.documents.score < 2) {
    const [gem, runner] = bot.rows('lawn');
    const toward = (axis) => Math.max(-1, Math.min(1, gem.position[axis] - runner.position[axis]));
    await bot.perform('run', { x: toward(0), z: toward(2) });
  }
  await expect(served(['examples/gems.js', '--port', daemon.port])).rejects.toThrow(
    'is in use; choose another with --port',
  );
  expect([await daemon.stop('SIGINT'), daemon.stderr()]).toEqual([[0, null], '']);
});

test.each([
  ['serve spcae', '"spcae" is no game or file; did you mean "space"?'],
  ['serve broken.mjs', 'broken.mjs cannot be loaded'],
  ['serve empty.mjs', 'empty.mjs has no game'],
  ['serve partial.mjs', 'step is missing; expected a function'],
  ['serve dig --players 0', '--players is "0"; expected a whole number from 1 to 256'],
  ['serve dig --origin example.com', '--origin is "example.com"'],
  ['serve dig --port 0 --save broken.mjs', 'broken.mjs is not a Terrella save'],
  ['serve dig --port 0 --save nowhere/game.db', 'nowhere/game.db cannot be opened'],
])('"%s" exits with 2 and says why', (line, message) => {
  const { run, write } = workspace();
  write('broken.mjs', 'export default {');
  write('empty.mjs', '');
  write('partial.mjs', 'export default { init() {} }');
  const { status, stdout, stderr } = run(line);
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining(message)]);
  expect(stderr.trimEnd().split('\n')).toHaveLength(1);
});
