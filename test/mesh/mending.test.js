// Finding thin parts, taking out tangles and shading wide cells leave many choices free, and can waste much work unseen.
// This holds both still. whole-shape.test.js and wide-cells.test.js check that such meshes are right.
import { buildBody, planet } from 'terrella';
import * as f from 'terrella/field';
import { buildChunk, planetWorld } from 'terrella/world';
import { ChunkTree } from '../../src/world/stream/octree.ts';
import { ringsAround } from '../../src/world/stream/rings.ts';
import { pinnedIn } from '../support/pinned.js';
import { hashOf } from '../support/points.js';

const pin = pinnedIn(new URL('mending.json', import.meta.url));
const hashesOf = (mesh) =>
  Object.values(mesh)
    .filter(ArrayBuffer.isView)
    .map((array) => hashOf(array));
const rock = (seed) => f.add(f.sphere(), f.mul(f.fbm({ seed, frequency: 2 }), 0.2));
const ball = (radius, center) => f.sphere({ radius, center });
const COARSE = { grid: 24, patch: 1 };

const SOLIDS = {
  'a needle': [f.scale(f.sphere(), [1, 20, 1]), COARSE],
  'a thin shell': [f.sub(f.abs(f.sphere()), 0.025), COARSE],
  'a speck far from a ball': [f.union(ball(10), ball(0.2, [60, 3, 1])), COARSE],
  'a bubble in a ball': [f.subtract(ball(1), ball(0.03, [0.2, 0.3, 0.1])), COARSE],
  'a plate beside a rock': [f.union(rock(1), f.box({ size: [0.6, 0.5, 0.03], center: [0, 0, 2] })), COARSE],
  'a slotted box': [f.subtract(f.box(), f.box({ size: [0.004, 2, 2], center: [0.1, 0, 0] })), COARSE],
  'a sheet on a plane of samples': [
    f.union(f.box(), f.box({ size: [2, 0.01, 2], center: [0, 0.005, 0] })),
    { grid: 17, patch: 1 },
  ],
  'a rock with tangles': [rock(2), { grid: 20, patch: 2 }],
  'a rock with a knot': [rock(37), { grid: 32, patch: 2, bounds: { min: [-1.4, -1.4, -1.4], max: [1.4, 1.4, 1.4] } }],
};
for (const [name, [field, options]] of Object.entries(SOLIDS)) pin(name, () => hashesOf(buildBody(field, options)));

pin('wide cells on ridges and on a clamped ball', () => {
  const ridges = f.heightfield(f.add(f.mul(f.ridged({ dimensions: 2, frequency: 1 / 700 }), 150), 20));
  const clamped = f.clamp(f.add(ball(400, [500, 510, 520]), f.mul(f.simplex({ frequency: 0.01 }), 20)), -1, 1);
  return [ridges, clamped].map((field) => hashesOf(buildChunk(field, { level: 7, place: [0, 0, 0] })));
});

pin('seams on every side of rough ground', () => {
  const field = f.add(f.fbm({ frequency: 0.3, octaves: 3 }), f.mul(f.plane({ normal: [1, 1, 1], offset: 7 }), 0.3));
  const sides = [0, 1, 2].flatMap((axis) => [-1, 1].map((step) => [0, 0, 0].with(axis, step)));
  return sides.map((side) => hashesOf(buildChunk(field, { place: [0, 0, 0], coarser: [side] })));
});

pin('the two finest levels of a moon', () => {
  const world = planetWorld(planet({ preset: 'moon' }), { radius: 1000 });
  const feet = world.spawnPoint();
  return [0, 1].map((level) =>
    hashesOf(buildChunk(world, { level, place: feet.map((part) => Math.floor(part / (8 << level))) })),
  );
});

pin('the rings of a planet from far off, for one viewer and for two', () =>
  [
    [[9000, -4000, 2000]],
    [
      [0, 9000, 0],
      [-7000, 0, -7000],
    ],
  ].map((viewers) => {
    const view = { viewers, voxel: 0.25, detail: 16, horizon: 128, body: { radius: 1000, outerRadius: 2000 } };
    return ringsAround(view, new ChunkTree(8)).leaves.map(({ key }) => key);
  }),
);
