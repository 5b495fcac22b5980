import FastNoiseLite from 'fastnoise-lite';
import { createNoise3D } from 'simplex-noise';
import { cellular, fbm } from 'terrella/field';
import { fastNoise2, FASTNOISE2_LIBRARY } from './fastnoise2.js';
import { expectAlike, on, stream } from './measure.js';

const COUNT = 32768;
const random = stream(1);
const points = Float32Array.from({ length: 3 * COUNT }, () => 200 * random() - 100);
const noise = createNoise3D(random);

function peerFbm(x, y, z) {
  let sum = 0;
  for (let octave = 0, frequency = 1, amplitude = 1; octave < 6; octave++, frequency *= 2, amplitude *= 0.5) {
    sum += amplitude * noise(x * frequency, y * frequency, z * frequency);
  }
  return sum;
}

function spread(values, stride = 1) {
  let squares = 0;
  for (let at = stride - 1; at < values.length; at += stride) squares += values[at] ** 2;
  return Math.sqrt(squares / COUNT);
}

const perPoint = { unit: 'ns a point', scale: 1e6 / COUNT };

function fbmValues(backend) {
  const field = fbm({ octaves: 6 });
  const [out, theirs] = [new Float32Array(COUNT), new Float32Array(COUNT)];
  return {
    ...perPoint,
    work: '6-octave fBm, scattered points',
    against: 'simplex-noise',
    target: { avx512: 23, avx2: 13, wasm: 6 }[backend],
    ours: () => field.sample(points, { out }),
    peer() {
      for (let i = 0; i < COUNT; i++) theirs[i] = peerFbm(points[3 * i], points[3 * i + 1], points[3 * i + 2]);
    },
    // The peer's kernel has radius² 0.6 and another scale, so only the rough size can agree.
    check: () => expectAlike('The spread of fBm', spread(out), spread(theirs), 0.2),
  };
}

function fbmGradients() {
  const STEP = 1e-4;
  const field = fbm({ octaves: 6 });
  const [out, theirs] = [new Float32Array(4 * COUNT), new Float32Array(4 * COUNT)];
  return {
    ...perPoint,
    work: 'fBm with its gradient',
    against: 'four taps of simplex-noise',
    target: 15,
    ours: () => field.sampleGradient(points, { out }),
    peer() {
      for (let i = 0; i < COUNT; i++) {
        const x = points[3 * i];
        const y = points[3 * i + 1];
        const z = points[3 * i + 2];
        const value = peerFbm(x, y, z);
        theirs[4 * i] = (peerFbm(x + STEP, y, z) - value) / STEP;
        theirs[4 * i + 1] = (peerFbm(x, y + STEP, z) - value) / STEP;
        theirs[4 * i + 2] = (peerFbm(x, y, z + STEP) - value) / STEP;
        theirs[4 * i + 3] = value;
      }
    },
    check: () => expectAlike('The spread of gradients', spread(out), spread(theirs), 0.2),
  };
}

function cellEdges(backend) {
  const field = cellular({ output: 'edge' });
  const cells = new FastNoiseLite(1);
  cells.SetNoiseType(FastNoiseLite.NoiseType.Cellular);
  cells.SetFrequency(1);
  cells.SetCellularDistanceFunction(FastNoiseLite.CellularDistanceFunction.Euclidean);
  cells.SetCellularReturnType(FastNoiseLite.CellularReturnType.Distance2Sub);
  const [out, theirs] = [new Float32Array(COUNT), new Float32Array(COUNT)];
  return {
    ...perPoint,
    work: 'exact cellular F2 − F1',
    against: 'fastnoise-lite, Distance2Sub',
    target: { avx512: 21, avx2: 13, wasm: 7 }[backend],
    ours: () => field.sample(points, { out }),
    peer() {
      // It returns F2 − F1 − 1.
      for (let i = 0; i < COUNT; i++)
        theirs[i] = cells.GetNoise(points[3 * i], points[3 * i + 1], points[3 * i + 2]) + 1;
    },
    check: () => expectAlike('The spread of F2 − F1', spread(out), spread(theirs), 0.15),
  };
}

/** `make` gives FastNoise2's node for the same work. */
function againstFastNoise2(work, field, make, tolerance) {
  return (backend) => {
    const { node, sampler } = fastNoise2(backend);
    const [out, theirs] = [new Float32Array(COUNT), new Float32Array(COUNT)];
    return {
      ...perPoint,
      work,
      against: 'FastNoise2 at that width',
      target: 1,
      ours: () => field.sample(points, { out }),
      peer: sampler(make(node), points, theirs),
      check: () => expectAlike(`The spread of ${work}`, spread(out), spread(theirs), tolerance),
    };
  };
}

const UNIT = { 'Feature Scale': 1 };
// This output range undoes the scaling that it gives to distances.
const EDGE = {
  ...UNIT,
  'Output Min': 0,
  'Output Max': 1.949,
  'Distance Function': 'Euclidean',
  'Return Type': 'Index0Sub1',
};
const NATIVE_RACES = [
  againstFastNoise2(
    '6-octave fBm',
    fbm({ octaves: 6 }),
    (node) => node('FractalFBm', { Octaves: 6 }, node('Simplex', UNIT)),
    0.2,
  ),
  againstFastNoise2('cellular F2 − F1', cellular({ output: 'edge' }), (node) => node('CellularDistance', EDGE), 0.2),
];

const onEach = (backends, races) => races.flatMap((race) => backends.map((backend) => on(backend, race)));

export const noiseRows = [
  ...onEach(['avx512', 'avx2', 'wasm'], [fbmValues, fbmGradients, cellEdges]),
  ...onEach(FASTNOISE2_LIBRARY ? ['avx512', 'avx2'] : [], NATIVE_RACES),
];
