// Runs the sweep's checks on the WebGPU of this runtime, which is Node or Deno. Arguments choose checks by name.
import process from 'node:process';
import { createGpu } from 'terrella/gpu';
import { requestDevice } from '../../dist/gpu/device.js';
import { CHECKS, faultsIn } from './checks.js';

const words = process.argv.slice(2);
const chosen = CHECKS.filter(({ name }) => words.length === 0 || words.some((word) => name.includes(word)));
if (chosen.length === 0) throw new Error(`no check has ${words.join(' or ')} in its name`);

const device = await requestDevice();
if (typeof device === 'string') throw new Error(device);
const percent = (share = 1) => `${(100 * share).toFixed(2)}%`;

let failed = 0;
for (const { name, run, limits } of chosen) {
  // The CPU would agree with itself, so falling back to it is a fault.
  const faults = [];
  const gpu = await createGpu({ device, onFallback: (reason) => faults.push(reason) });
  if (name === chosen[0].name) console.log(`On ${gpu.adapter.name}`);
  const report = await run({ gpu, device });
  gpu.dispose();
  faults.push(...faultsIn(report, limits));
  const figures = `off by ${report.distance.toExponential(1)}, normals ${percent(report.normals)}, colours ${percent(report.color)}`;
  console.log(`${name}: ${figures}${faults.length > 0 ? `  FAILED (${faults.join('; ')})` : ''}`);
  if (faults.length > 0) failed++;
}
console.log(`${chosen.length - failed} of ${chosen.length} agree with the CPU`);
device.destroy();
process.exit(failed > 0 ? 1 : 0);
