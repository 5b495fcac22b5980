// Compares every preset, node and cave archetype with the CPU, on two WebGPU stacks in software. Dawn on SwiftShader
// keeps float arithmetic in the order written. wgpu on lavapipe reorders it, as WGSL allows and as hardware drivers do.
// The stack `hardware` is Dawn on the machine's own card, and runs only when it is named.
//
//   node scripts/sweep-gpu.js [--stack dawn|wgpu|hardware] [words from the names of checks]
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const RUN = fileURLToPath(new URL('gpu-sweep/run.js', import.meta.url));

const findFile = (folder, pattern) =>
  (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name))[0];

const STACKS = {
  dawn: {
    program: process.execPath,
    args: [RUN],
    driver: process.env.SWIFTSHADER_ICD ?? findFile('/usr/lib/chromium', /^vk_swiftshader_icd\.json$/),
    needs: "SwiftShader: install Debian's chromium, or set SWIFTSHADER_ICD to its vk_swiftshader_icd.json",
  },
  wgpu: {
    program: process.env.DENO ?? 'deno',
    args: ['run', '--unstable-webgpu', '--allow-read', '--allow-env', '--no-lock', RUN],
    driver: process.env.LAVAPIPE_ICD ?? findFile('/usr/share/vulkan/icd.d', /^lvp_icd.*\.json$/),
    needs: "lavapipe: install Debian's mesa-vulkan-drivers, or set LAVAPIPE_ICD to its lvp_icd file",
  },
  hardware: { program: process.execPath, args: [RUN] },
};

/** Gives the reason if the stack fails or cannot run. */
function sweep({ program, args, driver, needs }, words) {
  if (needs && !(driver && existsSync(driver))) return `it needs ${needs}`;
  // The drivers look for a display in XDG_RUNTIME_DIR, and complain if it is not set.
  const env = { XDG_RUNTIME_DIR: tmpdir(), ...process.env, DENO_NO_UPDATE_CHECK: '1' };
  if (driver) env.VK_ICD_FILENAMES = driver;
  const { status, signal, error } = spawnSync(program, [...args, ...words], { env, stdio: 'inherit' });
  if (error) return `cannot run ${program} (${error.code}); run npm install --global deno, or set DENO to its path`;
  return status === 0 ? undefined : `it ended with ${signal ?? `status ${status}`}`;
}

const { values, positionals } = parseArgs({ options: { stack: { type: 'string' } }, allowPositionals: true });
for (const name of values.stack ? [values.stack] : ['dawn', 'wgpu']) {
  const failure = Object.hasOwn(STACKS, name) ? sweep(STACKS[name], positionals) : 'expected dawn, wgpu or hardware';
  if (failure) process.exitCode = 1;
  console.log(failure ? `${name} failed: ${failure}` : `${name} passed`);
}
