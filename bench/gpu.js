// The GPU against our own CPU path. Each time includes the upload and the readback, or the wait for the queue.
import { buildBody, planet } from 'terrella';
import { add, fbm, mul, radial, sphere } from 'terrella/field';
import { createGpu } from 'terrella/gpu';
import { requestDevice } from '../dist/gpu/device.js';
import { PatchFiller } from '../dist/gpu/patch-filler.js';
import { expectAlike, figure, race, stream } from './measure.js';

const total = (values) => values.reduce((sum, value) => sum + Math.abs(value), 0);
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

function scatteredPoints({ gpu }) {
  const [field, count] = [fbm({ seed: 1, octaves: 6 }), 1 << 17];
  const points = Float32Array.from({ length: 3 * count }, stream(1));
  const [ours, peer] = [() => gpu.sample(field, points), () => field.sample(points)];
  const check = async () => expectAlike('The sum of the samples', total(await ours()), total(peer()), 1e-4);
  return { work: '6-octave fBm, scattered points', unit: 'ns a point', scale: 1e6 / count, ours, peer, check };
}

function manyGrids({ gpu }) {
  const [count, side, cellSize] = [32, 16, 0.125];
  const fields = times(count, (seed) => add(sphere(), mul(fbm({ seed, octaves: 4 }), 0.2)));
  const points = Float32Array.from(
    { length: 3 * side ** 3 },
    (_, at) => (Math.floor(at / 3 / side ** (at % 3)) % side) * cellSize,
  );
  const ours = () => gpu.sampleGrids(fields.map((field) => ({ field, size: [side, side, side], cellSize })));
  const peer = () => fields.map((field) => field.sample(points));
  const check = async () =>
    expectAlike('The sum of the samples', total((await ours()).map(total)), total(peer().map(total)), 1e-4);
  return {
    work: `${count} grids of ${side}³, each its own seed`,
    unit: 'µs a grid',
    scale: 1e3 / count,
    ours,
    peer,
    check,
  };
}

function patches(work, count, makeBody, options) {
  return ({ device, filler }) => {
    let seed = 0;
    const peer = () => times(count, () => buildBody(makeBody(++seed), { ...options, creases: false }));
    // This one keeps the level's directions and its first shelf on the device, as a scene would.
    const held = filler.add(makeBody(0), options);
    async function ours() {
      await held.compiled;
      const added = times(count, () => filler.add(makeBody(++seed), options));
      filler.fill();
      await device.queue.onSubmittedWorkDone();
      for (const patch of added) patch.dispose();
    }
    const check = () => expectAlike('The triangle count', held.shelf.indices.length, peer()[0].indices.length, 0);
    return { work, unit: 'ms a body', scale: 1 / count, ours, peer, check };
  };
}

const ROWS = [
  scatteredPoints,
  manyGrids,
  patches(
    '100 new rocks of about 300 quads, ready to draw',
    100,
    (seed) => radial(mul(fbm({ seed, octaves: 4 }), 0.2)),
    { grid: 12, patch: 1 },
  ),
  patches('a new moon at grid 16 and patch 4, ready to draw', 1, (seed) => planet({ preset: 'moon', seed }), {
    grid: 16,
    patch: 4,
  }),
];

function stop(reason) {
  throw new Error(`The GPU failed: ${reason}`);
}

export async function printGpuTable() {
  const device = await requestDevice();
  const hint = "For a software one, set VK_ICD_FILENAMES to Chromium's vk_swiftshader_icd.json.";
  if (typeof device === 'string') return console.log(`No GPU table, because ${device}. ${hint}`);
  const kit = { device, gpu: await createGpu({ device, onFallback: stop }), filler: new PatchFiller(device, stop) };
  const { name, isSoftware } = kit.gpu.adapter;
  console.log(`WebGPU on ${name}${isSoftware ? '. It is software, so these times say nothing of a real GPU' : ''}\n`);
  console.log('| Work | GPU | One CPU thread | Ratio |\n| --- | --- | --- | --- |');
  for (const prepare of ROWS) {
    const row = prepare(kit);
    const { ours, peer, ratio } = await race(row);
    await row.check();
    const cells = [ours, peer].map((time) => `${figure(time * row.scale)} ${row.unit}`);
    console.log(`| ${[row.work, ...cells, `${figure(ratio)}×`].join(' | ')} |`);
  }
  kit.gpu.dispose();
  kit.filler.dispose();
  device.destroy();
}
