// Windows is stood in for by Node's rules for its paths, over a disk that has only the folder C:\.
import { beforeEach, expect, test, vi } from 'vitest';
import { checkOutput, prepareFolder, writeFiles } from '../../src/cli/files/output.ts';
import { InputError } from '../../src/input/error.ts';

const disk = vi.hoisted(() => ({ looks: 0, made: [] }));
beforeEach(() => void Object.assign(disk, { looks: 0, made: [] }));

vi.mock('node:path', async (original) => (await original()).win32);
vi.mock('node:fs', async (original) => ({
  ...(await original()),
  accessSync() {},
  mkdirSync: (path) => disk.made.push(path),
  statSync(path) {
    if (++disk.looks > 100) throw new Error('the search does not end');
    return path === 'C:\\' ? { isFile: () => false, isDirectory: () => true } : undefined;
  },
}));

test.each([
  ['Q:\\moon.glb', 'Q:\\'],
  ['Q:\\worlds\\new\\moon.glb', 'Q:\\'],
  ['\\\\server\\share\\worlds\\moon.glb', '\\\\server\\share\\'],
])('%s is refused, since %s is missing', (path, root) => {
  const message = `cannot write ${path}: there is no drive or share ${root}`;
  for (const attempt of [() => checkOutput(path, '.glb'), () => writeFiles(new Map([[path, '']]))]) {
    expect(attempt).toThrow(InputError);
    expect(attempt).toThrow(message);
  }
  expect(disk.made).toEqual([]);
});

test('missing folders on a drive that exists are allowed, and made from the top down', () => {
  expect(checkOutput('C:\\worlds\\new\\moon.glb', '.glb')).toBe('C:\\worlds\\new\\moon.glb');
  prepareFolder('C:\\worlds\\new', 'cannot write');
  expect(disk.made).toEqual(['C:\\worlds', 'C:\\worlds\\new']);
});
