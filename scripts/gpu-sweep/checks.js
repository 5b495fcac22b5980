// What the GPU sweep compares with the CPU. Each check gives its figures, which `faultsIn` holds to the manual's limits.
import { buildBody, planet } from 'terrella';
import { caveWorld } from 'terrella/caves';
import { toShader } from 'terrella/export';
import { add, box, defineNode, rotate } from 'terrella/field';
import * as k from 'terrella/kernel';
import { ARCHETYPE_NAMES } from '../../dist/caves/strata/archetypes.js';
import { PRESET_NAMES } from '../../dist/planet/presets.js';
import { everyNode } from '../../test/support/fields.js';
import { compare, compareGradients, runShader } from '../../test/support/gpu-results.js';
import { MOONS } from '../../test/support/moons.js';
import { directions, scattered } from '../../test/support/points.js';

const SEEDS = [7, 8, 9];

/** The worst of each figure. `distance` is the largest error, and the others are shares that agree. */
function worst(reports) {
  const over = (pick, name) => pick(...reports.map((report) => report[name] ?? 1));
  return { distance: over(Math.max, 'distance'), normals: over(Math.min, 'normals'), color: over(Math.min, 'color') };
}

async function overSeeds(measure) {
  const reports = [];
  for (const seed of SEEDS) reports.push(await measure(seed));
  return worst(reports);
}

/** The value and the gradient are separate kernels, and a driver may reorder each in its own way. */
async function compareSamples(gpu, field, points) {
  const expected = field.sampleGradient(points);
  const [found, values] = [await gpu.sampleGradient(field, points), await gpu.sample(field, points)];
  const withValues = found.map((part, at) => (at % 4 === 3 ? values[at >> 2] : part));
  return worst([compareGradients(found, expected), compareGradients(withValues, expected)]);
}

async function compareMeshes(gpu, body, options) {
  const [found, expected] = [await gpu.buildBody(body, options), buildBody(body, options)];
  return found.positions.length === expected.positions.length ? compare(found, expected) : { distance: Infinity };
}

async function comparePrinted(device, { field }) {
  const points = directions(2048);
  const code = `${toShader(field, { language: 'wgsl' })}
    @group(0) @binding(0) var<storage, read_write> found: array<vec4f>;
    @group(0) @binding(1) var<storage> points: array<vec4f>;
    @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
      found[id.x] = field_gradient(points[id.x].xyz);
    }`;
  const inputs = [Float32Array.from(points.flatMap((point) => [...point, 0]))];
  const found = await runShader(device, code, { count: points.length, length: 4 * points.length, inputs });
  return compareGradients(found, field.sampleGradient(points.flat()));
}

/** Functions whose arguments are reduced in steps that must stay in order, over the range where that matters. */
const REDUCED = {
  sin: ({ x }) => k.sin(x.mul(8192)),
  cos: ({ x }) => k.cos(x.mul(8192)),
  exp: ({ x }) => k.exp(x.mul(64)).mul(k.exp(x.mul(-64))),
  log: ({ x }) => k.log(k.abs(x)),
};

function compareValues(found, expected) {
  return { distance: found.reduce((most, value, at) => Math.max(most, Math.abs(value - expected[at])), 0) };
}

/** Random points through a world's whole depth, and as many on its voxel grid, where lattices tie. */
function cavePoints({ strata }, seed) {
  const [top, bottom] = [12, strata.at(-1).bottom - 12];
  const points = scattered(3000, 1, seed).map(([x, y, z]) => [
    100 * x,
    bottom + ((top - bottom) * (y + 1)) / 2,
    100 * z,
  ]);
  return [...points.flat(), ...points.flat().map(Math.round)];
}

/** Each is `{ name, run({ gpu, device }), limits }`. An odd grid puts vertices on the axes, where noise lattices tie. */
export const CHECKS = [
  ...PRESET_NAMES.map((preset) => ({
    name: `preset ${preset}`,
    run: ({ gpu }) =>
      overSeeds((seed) => compareMeshes(gpu, planet({ preset, seed }), { grid: 21, patch: 4, creases: false })),
  })),
  ...PRESET_NAMES.map((preset) => ({
    name: `field ${preset}`,
    run: ({ gpu }) => overSeeds((seed) => compareSamples(gpu, planet({ preset, seed }).field, directions(8000).flat())),
  })),
  ...Object.keys(everyNode()).map((node) => ({
    name: `node ${node}`,
    run: ({ gpu }) =>
      overSeeds((seed) => compareSamples(gpu, everyNode(seed)[node], scattered(3000, 1.5, seed).flat())),
  })),
  ...Object.entries(REDUCED).map(([name, kernel]) => ({
    name: `function ${name}`,
    limits: { distance: 4e-6 },
    async run({ gpu }) {
      const [field, points] = [defineNode({ name: `swept_${name}`, kernel })(), scattered(4000, 1).flat()];
      return compareValues(await gpu.sample(field, points), field.sample(points));
    },
  })),
  ...Object.entries(MOONS).map(([name, { field }]) => ({
    name: `moon ${name}`,
    run: ({ gpu }) => compareSamples(gpu, field, scattered(3000, 1.5).flat()),
  })),
  {
    name: 'mesh of a box, against its surface',
    async run({ gpu }) {
      const brick = rotate(box({ size: [1.5, 1, 2] }), { axis: [1, 2, 3], angle: 0.5 });
      const values = brick.sample((await gpu.buildBody(brick, { grid: 16, patch: 2 })).positions);
      return compareValues(values, new Float32Array(values.length));
    },
  },
  ...ARCHETYPE_NAMES.map((archetype) => ({
    name: `caves ${archetype}`,
    // In metres.
    limits: { distance: 1e-3, normals: 0.99 },
    run: ({ gpu }) =>
      overSeeds((seed) => {
        const world = caveWorld({ seed, strata: [archetype] });
        return compareSamples(gpu, world.field, cavePoints(world, seed));
      }),
  })),
  { name: 'printed europa', run: ({ device }) => comparePrinted(device, planet({ preset: 'europa', seed: 7 })) },
  {
    name: 'printed sum of every node',
    run: ({ device }) => comparePrinted(device, { field: add(...Object.values(everyNode())) }),
  },
  ...[128, 256].map((count) => ({
    name: `printed moon with ${count} craters`,
    run({ device }) {
      const craters = directions(count, 2).map((direction) => ({ direction, radius: 0.06 }));
      return comparePrinted(device, planet({ preset: 'moon', seed: 7, placed: { craters } }));
    },
  })),
];

/** The names of the figures that are out of bounds. NaN is. */
export function faultsIn({ distance, normals = 1, color = 1 }, limits) {
  const bounds = { distance: 1e-4, normals: 0.999, color: 0.999, ...limits };
  const passes = {
    distance: distance < bounds.distance,
    normals: normals >= bounds.normals,
    color: color >= bounds.color,
  };
  return Object.keys(passes).filter((name) => !passes[name]);
}
