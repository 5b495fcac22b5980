import isosurface from 'isosurface';
import { surfaceNets } from 'terrella';
import { add, fbm, mul, sphere } from 'terrella/field';
import { MeshBasicMaterial } from 'three';
import { MarchingCubes } from 'three/addons/objects/MarchingCubes.js';
import { expectAlike } from './measure.js';

const SIZE = 64;
const size = [SIZE, SIZE, SIZE];
const rock = add(sphere({ radius: 1 }), mul(fbm({ octaves: 4 }), 0.15));
const coordinate = (sample, axis) => 2.8 * ((Math.floor(sample / SIZE ** axis) % SIZE) / (SIZE - 1) - 0.5);
const samples = rock.sample(
  Float32Array.from({ length: 3 * SIZE ** 3 }, (_, at) => coordinate(Math.floor(at / 3), at % 3)),
);

const common = { unit: 'ms a grid', scale: 1, ours: () => surfaceNets({ samples, size }) };

function againstIsosurface() {
  const peer = () => isosurface.surfaceNets(size, (x, y, z) => samples[x + SIZE * (y + SIZE * z)]);
  return {
    ...common,
    work: 'meshing a sampled 64³ grid',
    against: 'isosurface surfaceNets',
    target: 15,
    peer,
    check: () => expectAlike('The vertex count', common.ours().positions.length / 3, peer().positions.length, 0),
  };
}

function againstMarchingCubes() {
  const cubes = new MarchingCubes(SIZE, new MeshBasicMaterial(), false, false, 100_000);
  cubes.isolation = 0;
  cubes.field.set(samples);
  return {
    ...common,
    work: 'the same',
    against: "three's MarchingCubes",
    target: 1.5,
    // It is not charged for copying the samples in, and it reuses its output arrays.
    peer: () => cubes.update(),
    check: () =>
      expectAlike('The triangle count', common.ours().quads.length / 2, cubes.geometry.drawRange.count / 3, 0.02),
  };
}

export const meshingRows = [againstIsosurface, againstMarchingCubes];
