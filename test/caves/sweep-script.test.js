import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

const sweep = (line) =>
  spawnSync(process.execPath, ['scripts/sweep-caves.js', ...line.split(' ')], { encoding: 'utf8' });

test('the sweep finds a few worlds connected', () => {
  const { status, stdout } = sweep('surface maze --seeds 2 --workers 2');
  expect(stdout).toContain('surface: 1 of 1 connected');
  expect(stdout).toContain('maze: 1 of 1 connected');
  expect(status).toBe(0);
});

test('the sweep refuses an empty range, which would check nothing', () => {
  expect(sweep('--seeds 9..1')).toMatchObject({ status: 2, stderr: expect.stringContaining('expected a range') });
});
