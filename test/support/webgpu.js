// A real WebGPU device: Dawn from the `webgpu` package, on the SwiftShader that Chromium ships. With GPU=hardware it
// is on the machine's own card.
import { existsSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { describeAdapter } from '../../dist/gpu/device.js';
import { findProgram, lacks } from './programs.js';

export { compare, compareGradients, runShader } from './gpu-results.js';

function findDriver() {
  const chromium = findProgram('chromium');
  const folders = ['/usr/lib/chromium', ...(chromium ? [dirname(realpathSync(chromium))] : [])];
  return folders.map((folder) => join(folder, 'vk_swiftshader_icd.json')).find(existsSync);
}

export const IS_HARDWARE = process.env.GPU === 'hardware';
const driver = IS_HARDWARE ? undefined : findDriver();
// Child processes inherit it.
if (driver) process.env.VK_ICD_FILENAMES = driver;
// The driver looks for a display there, and complains on stderr if this is not set.
process.env.XDG_RUNTIME_DIR ??= tmpdir();

/** For `skipIf`. Under CI=true nothing is skipped. */
export const LACKS_WEBGPU = !IS_HARDWARE && (lacks('vulkan') || (process.env.CI !== 'true' && !driver));

/** Node aborts if this is collected while a device lives. */
let dawn;

/** `counts` tallies calls by name, `live` holds what is made and not yet destroyed, and `errors` must stay empty. */
export async function openDevice() {
  dawn ??= (await import('webgpu')).create([]);
  const device = await (await dawn.requestAdapter()).requestDevice();
  if (IS_HARDWARE) expect(describeAdapter(device), 'GPU=hardware needs a card').toMatchObject({ isSoftware: false });
  const watch = { device, counts: {}, live: new Set(), errors: [] };
  device.addEventListener('uncapturederror', ({ error }) => watch.errors.push(error.message));
  const observe = (owner, name, after) => {
    const original = owner[name].bind(owner);
    watch.counts[name] ??= 0;
    owner[name] = (...args) => {
      watch.counts[name]++;
      const result = original(...args);
      after?.(result);
      return result;
    };
  };
  for (const name of ['createBuffer', 'createTexture']) {
    observe(device, name, (made) => observe(watch.live.add(made) && made, 'destroy', () => watch.live.delete(made)));
  }
  observe(device, 'createComputePipelineAsync');
  watch.counts.beginComputePass = watch.counts.dispatchWorkgroups = 0;
  observe(device, 'createCommandEncoder', (encoder) =>
    observe(encoder, 'beginComputePass', (pass) => observe(pass, 'dispatchWorkgroups')),
  );
  return watch;
}

/** The stated tolerance, for a body of radius 1. */
export function expectAgreement({ count, distance, normals, color = 1 }, leastCount) {
  expect(count).toBeGreaterThanOrEqual(leastCount);
  expect(distance).toBeLessThan(1e-4);
  expect(Math.min(normals, color)).toBeGreaterThanOrEqual(0.999);
}

/** The device, claiming lower limits than it has. */
export function withLimits(device, lower) {
  const limits = new Proxy({}, { get: (_, name) => lower[name] ?? device.limits[name] });
  const pass = (value) => (typeof value === 'function' ? value.bind(device) : value);
  return new Proxy({}, { get: (_, name) => (name === 'limits' ? limits : pass(device[name])) });
}
