import { VALUE } from '../../src/field/program/kernel-specs.ts';
import { stream } from './points.js';

export const CAVE_ARCHETYPES = ['surface', 'tunnels', 'flooded', 'plain', 'crystal', 'maze', 'shafts', 'islands'];

/** Every archetype, with every kind of boundary between them. */
export const MIXED_STRATA = [
  { archetype: 'surface', boundary: 'interleaved' },
  { archetype: 'tunnels', boundary: 'gradient' },
  'crystal',
  { archetype: 'maze', boundary: 'interleaved' },
  { archetype: 'islands', boundary: 'gradient' },
  { archetype: 'shafts', bedrock: 0 },
  { archetype: 'plain', boundary: 'gradient' },
  'flooded',
];

/** x, y, z triples between two heights, within `reach` of (x, z) along each axis. */
export function pointsBetween({ top, bottom }, count, { reach = 80, x = 0, z = 0, seed = 1 } = {}) {
  const random = stream(seed);
  const draws = [
    () => x + reach * (2 * random() - 1),
    () => bottom + (top - bottom) * random(),
    () => z + reach * (2 * random() - 1),
  ];
  return Float32Array.from({ length: 3 * count }, (_, at) => draws[at % 3]());
}

export function wholeDepth({ strata }, margin = 12) {
  return { top: margin, bottom: strata.at(-1).bottom - margin };
}

export function randomEdits(world, count, reach, seed = 1) {
  const random = stream(seed);
  const places = pointsBetween(wholeDepth(world), count, { reach, seed });
  return Array.from({ length: count }, (_, at) => {
    const [center, mode, radius] = [
      [...places.subarray(3 * at, 3 * at + 3)],
      at % 2 ? 'dig' : 'fill',
      0.5 + 5 * random(),
    ];
    return [
      { brush: 'sphere', mode, center, radius },
      { brush: 'capsule', mode, from: center, to: center.map((part) => part + 20 * random() - 10), radius: radius / 2 },
      { brush: 'box', mode, center, size: [2 * radius, 1 + 6 * random(), 1 + 9 * random()] },
    ][at % 3];
  });
}

/** The results of a kernel with every primitive of one wide box packed, so that next to none is left out. */
export function unculled(field, points, box, spec = VALUE) {
  const outputs = spec.signature.outputs.map((width) => new Float32Array((width * points.length) / 3));
  field.program.run(spec, 0, [points], outputs, box);
  return outputs;
}

/** The same with each point packed for alone, so that all that can be is left out. */
export function culled(field, points, spec = VALUE) {
  const outputs = spec.signature.outputs.map((width) => new Float32Array((width * points.length) / 3));
  for (let at = 0; at < points.length / 3; at++) {
    const point = points.subarray(3 * at, 3 * at + 3);
    const own = outputs.map((output, array) =>
      output.subarray(spec.signature.outputs[array] * at, spec.signature.outputs[array] * (at + 1)),
    );
    field.program.run(spec, 0, [point], own, { min: [...point], max: [...point] });
  }
  return outputs;
}
