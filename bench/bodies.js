// From a definition to a mesh with normals. Every call takes a new seed, on both sides.
import isosurface from 'isosurface';
import { createNoise3D } from 'simplex-noise';
import { buildBody, meshField } from 'terrella';
import { add, fbm, mul, radial, sphere } from 'terrella/field';
import { BufferAttribute, BufferGeometry } from 'three';
import { expectAlike, stream } from './measure.js';

const ROUGHNESS = 0.15;
const noise = createNoise3D(stream(1));

/** A seed is an offset here, which spares the peer the shuffling of a new table. */
function peerRoughness(x, y, z, seed) {
  const offset = (seed % 4096) * 0.731;
  let sum = 0;
  for (let octave = 0, frequency = 1, amplitude = ROUGHNESS; octave < 4; octave++, frequency *= 2, amplitude *= 0.5) {
    sum += amplitude * noise(x * frequency + offset, y * frequency, z * frequency);
  }
  return sum;
}

function withNormals(positions, indices) {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3)).setIndex(indices);
  geometry.computeVertexNormals();
  return { positions, normals: geometry.attributes.normal.array };
}

/** The mean of some measure over a few seeds. */
const meanOf = (measure) => Array.from({ length: 16 }, measure).reduce((a, b) => a + b) / 16;

const generalField = (samples, target) => () => {
  const size = [samples, samples, samples];
  const [values, cellSize] = [new Float32Array(samples ** 3), 2.8 / (samples - 1)];
  let seed = 0;
  const ours = () => {
    const rock = add(sphere({ radius: 1 }), mul(fbm({ seed: ++seed, octaves: 4 }), ROUGHNESS));
    return meshField(rock, { size, origin: [-1.4, -1.4, -1.4], cellSize });
  };
  const peer = () => {
    const own = ++seed;
    for (let at = 0, k = 0; k < samples; k++) {
      for (let j = 0; j < samples; j++) {
        for (let i = 0; i < samples; i++, at++) {
          const x = cellSize * i - 1.4;
          const y = cellSize * j - 1.4;
          const z = cellSize * k - 1.4;
          values[at] = Math.sqrt(x * x + y * y + z * z) - 1 + peerRoughness(x, y, z, own);
        }
      }
    }
    // Handed the field itself, it would evaluate each sample eight times.
    const { positions, cells } = isosurface.surfaceNets(size, (i, j, k) => values[i + samples * (j + samples * k)]);
    const [flat, indices] = [new Float32Array(3 * positions.length), new Uint32Array(3 * cells.length)];
    positions.forEach((position, vertex) => flat.set(position, 3 * vertex));
    cells.forEach((corners, triangle) => indices.set(corners, 3 * triangle));
    return withNormals(flat, new BufferAttribute(indices, 1));
  };
  return {
    work: `sphere plus 4-octave fBm, to a mesh with normals, at ${samples}³`,
    against: 'simplex-noise, isosurface, computeVertexNormals',
    target,
    unit: 'ms a body',
    scale: 1,
    ours,
    peer,
    check: () =>
      expectAlike('The vertex count', ...[ours, peer].map((build) => meanOf(() => build().normals.length)), 0.08),
  };
};

function uniqueRocks() {
  const options = { grid: 12, patch: 1, creases: false };
  const ball = buildBody(radial(0), options);
  const index = new BufferAttribute(ball.indices, 1);
  let seed = 0;
  const ours = () => buildBody(radial(mul(fbm({ seed: ++seed, octaves: 4, frequency: 0.25 }), ROUGHNESS)), options);
  const peer = () => {
    const [positions, own] = [ball.positions.slice(), ++seed];
    for (let at = 0; at < positions.length; at += 3) {
      const radius = 1 + peerRoughness(positions[at] / 4, positions[at + 1] / 4, positions[at + 2] / 4, own);
      for (let axis = at; axis < at + 3; axis++) positions[axis] *= radius;
    }
    return withNormals(positions, index);
  };
  /** Octaves that the mesh could not show would be skipped, so a low frequency makes sure that all four count. */
  const slopeOf = ({ positions, normals }) => {
    let sum = 0;
    for (let at = 0; at < positions.length; at++) sum += (normals[at] - ball.positions[at]) ** 2;
    return Math.sqrt(sum / positions.length);
  };
  return {
    work: `unique 4-octave radial rocks of ${ball.indices.length / 6} quads, definition to mesh`,
    against: 'a cached sphere, simplex-noise, computeVertexNormals',
    target: 4,
    unit: 'µs a body',
    scale: 1000,
    ours,
    peer,
    check: () => expectAlike('The slope', ...[ours, peer].map((build) => meanOf(() => slopeOf(build()))), 0.3),
  };
}

export const bodyRows = [generalField(12, 6), generalField(64, 10), uniqueRocks];
