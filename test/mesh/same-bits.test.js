// Many choices in meshing are free, such as which of two points goes to a crease. These hashes hold them still.
import { buildBody } from 'terrella';
import * as f from 'terrella/field';
import { expect, test } from 'vitest';
import { meshChunk } from '../../src/mesh/chunk/chunk.ts';
import { hashOf } from '../support/points.js';

const turned = (field, angle) => f.rotate(field, { axis: [1, 2, 3], angle });
const ridges = f.mul(f.ridged({ octaves: 3, frequency: 1.5 }), 0.25);
const focus = { direction: [1, -2, 1], radius: 0.4, patch: 4 };
const BODIES = {
  ridges: [f.radial(ridges), { grid: 20, patch: 2 }],
  'ridges in focus': [f.radial(ridges), { grid: 11, patch: 1, focus }],
  'a box': [turned(f.box({ size: [1, 1.4, 1.9] }), 2.2), { grid: 13, patch: 2 }],
  'a level box': [f.box({ size: [1, 1.5, 2], center: [3, 0, 1] }), { grid: 12, patch: 1 }],
  'a bitten box': [f.subtract(turned(f.box(), 0.4), f.sphere({ radius: 0.6 })), { grid: 18, patch: 1, focus }],
  'a rough rock': [f.add(f.sphere(), ridges, -0.3), { grid: 24, patch: 1 }],
  'cut foam': [
    f.sub(0.2, f.cellular({ output: 'edge' })),
    { grid: 14, patch: 2, bounds: { min: [0, 0, 0], max: [3, 2, 2.5] } },
  ],
};

test.each([
  ['ridges', '8d7d019ea31d167f'],
  ['ridges in focus', '983480852aa12649'],
  ['a box', '1f30cf10cf999b39'],
  ['a level box', 'cdf06c5eed5b17c8'],
  ['a bitten box', '7abf9fd0ccf35c5d'],
  ['a rough rock', '243002a6787ccd8f'],
  ['cut foam', 'f18f0592b5bf8005'],
])('the mesh of %s keeps its bits', (name, hash) => {
  expect(hashOf(...Object.values(buildBody(...BODIES[name])))).toBe(hash);
});

test('a chunk with seams keeps its bits', () => {
  const field = f.add(f.fbm({ frequency: 0.2, octaves: 4 }), f.mul(f.plane({ offset: 4 }), 0.2));
  const { positions, normals, indices } = meshChunk(field, {
    place: [1, 0, -1],
    coarser: [
      [1, 0, 0],
      [-1, 0, -1],
    ],
  });
  expect(hashOf(positions, normals, indices)).toBe('ac43926c6540d5b3');
});
