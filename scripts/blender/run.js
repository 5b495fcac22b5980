import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SCRIPT = fileURLToPath(new URL('job.py', import.meta.url));

/** From the body to the camera. */
export const VIEWS = { side: [0, 0.36, 1], north: [0, 1, 0], south: [0, -1, 0] };

export const NEEDS_BLENDER = 'This needs blender on the PATH. On Debian: apt install blender python3-numpy';

export function hasBlender() {
  return !spawnSync('blender', ['--version']).error;
}

/** Has Blender measure the meshes of `files` and make `renders`, and gives one report for each mesh. */
export function runBlender(folder, { files = [], renders = [] }) {
  const job = join(folder, 'job.json');
  writeFileSync(job, JSON.stringify({ files, renders }));
  const args = ['--background', '--factory-startup', '--python-exit-code', '1', '--python', SCRIPT, '--', job];
  const { error, status, stdout, stderr } = spawnSync('blender', args, { encoding: 'utf8', maxBuffer: 1 << 28 });
  if (status !== 0) throw new Error(`Blender failed:\n${stdout.slice(-2000)}${stderr}`, { cause: error });
  return [...stdout.matchAll(/^MESH (.*)$/gm)].map(([, report]) => JSON.parse(report));
}
