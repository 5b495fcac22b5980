/** The noises on show, each with the values that it opens with. */
import { createField, type Field, type FieldLike } from '../../field/field.ts';
import type { NodeType } from '../../field/node.ts';
import { add, max, mul, neg } from '../../field/nodes/arithmetic.ts';
import { CELLULAR_NODE } from '../../field/nodes/cellular.ts';
import { NOISE_NODES, simplex } from '../../field/nodes/noises.ts';
import { sphere } from '../../field/nodes/shapes.ts';
import { STRIPES_NODE } from '../../field/nodes/stripes.ts';
import { WEIGHTED_CELLS } from '../../field/nodes/weighted.ts';
import { integer, number, type Resolved } from '../../input/parameter.ts';
import type { Entries } from '../../input/record.ts';
import { cos, sin } from '../../math/portable.ts';
import type { Vector3 } from '../../math/vector.ts';

export const MOST_WELLS = 4;

export const WELLS = {
  count: integer({ meaning: 'How many wells there are', default: 3, min: 0, max: MOST_WELLS }),
  radius: number({ meaning: 'How far a well reaches', default: 1.7, min: 0.2, max: 4 }),
  strength: number({ meaning: 'The weight that a well adds at its middle', default: 4, min: 0, max: 8 }),
};

export type Wells = Resolved<typeof WELLS>;

interface Primitive {
  readonly type: NodeType;
  readonly values: Entries;
  /** From low values to high. */
  readonly colors: readonly [string, string, string, string, string];
}

const OCEAN = ['#071633', '#14508c', '#2fa8b0', '#c4e4b0', '#fff8e0'] as const;
const EMBER = ['#0c0824', '#54187c', '#c83c64', '#fa9440', '#fff4b8'] as const;
const ICE = ['#070a1e', '#232c74', '#3c74cc', '#7cd4f4', '#f4ffff'] as const;

export const PRIMITIVES = {
  weightedCells: {
    type: WEIGHTED_CELLS,
    values: { frequency: 2.2, dimensions: 2, output: 'nearest', weightRange: [0.5, 4], drift: 0.3 },
    colors: EMBER,
  },
  simplex: { type: NOISE_NODES.simplex, values: {}, colors: OCEAN },
  fbm: { type: NOISE_NODES.fbm, values: { frequency: 0.35, octaves: 6, gain: 0.45 }, colors: OCEAN },
  billow: { type: NOISE_NODES.billow, values: { frequency: 0.35, octaves: 4, gain: 0.4 }, colors: ICE },
  ridged: { type: NOISE_NODES.ridged, values: { frequency: 0.35, octaves: 4, gain: 0.38 }, colors: EMBER },
  cellular: { type: CELLULAR_NODE, values: { output: 'edge' }, colors: ICE },
  stripes: { type: STRIPES_NODE, values: { frequency: 1.5 }, colors: OCEAN },
} satisfies Record<string, Primitive>;

export type PrimitiveName = keyof typeof PRIMITIVES;

/** The slice rises through a solid noise at this many units a second. */
const RISE = 0.08;

/** It starts again from zero at this height, beyond which float32 would blur the noise. */
const CEILING = 10_000;
/** In seconds. It is also the latest time that weighted cells take. */
export const LATEST_TIME = 1e9;

export const heightAt = (time: number): number => (RISE * time) % CEILING;

/** Each well follows its own looping path. */
export function wellsAt({ count }: Wells, time: number, height: number): Vector3[] {
  return Array.from({ length: count }, (_, well) => [
    3.2 * sin(time * (0.21 + 0.04 * well) + 2.2 * well - 1.2),
    height,
    1.7 * cos(time * (0.29 - 0.03 * well) + 2.6 * well + 1),
  ]);
}

function inputsOf(name: PrimitiveName, values: Entries, wells: Wells, time: number): FieldLike[] {
  if (name === 'stripes') return [mul(simplex({ frequency: 0.15 }), 7), 0, 7];
  if (name !== 'weightedCells') return [];
  const { radius, strength } = wells;
  const cones = wellsAt(wells, time, values.dimensions === 2 ? 0 : heightAt(time)).map((center) =>
    mul(max(neg(sphere({ center, radius })), 0), strength / radius),
  );
  return [cones.reduce<FieldLike>((sum, cone) => add(sum, cone), 1)];
}

/** Only uniforms change with time, so nothing is recompiled. */
export function fieldAt(name: PrimitiveName, values: Entries, wells: Wells, time: number): Field {
  const timed = name === 'weightedCells' ? { ...values, time: (Number(values.time) + time) % LATEST_TIME } : values;
  return createField(PRIMITIVES[name].type, timed, inputsOf(name, values, wells, time));
}
