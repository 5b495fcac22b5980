/** A player's brushes: how one is given, and the signed distance to it. */
import { cornerDistance } from '../../field/nodes/shapes.ts';
import type { Path } from '../../input/error.ts';
import { choice, number, vector, type JsonSchema, type Vector3 } from '../../input/parameter.ts';
import { asRecord, peek, readRecord, recordSchema } from '../../input/record.ts';
import { abs, clamp01, max } from '../../kernel/language/functions.ts';
import type { Packed, Uniforms } from '../../kernel/language/uniforms.ts';
import type { Scalar } from '../../kernel/language/values.ts';
import { dot, type Vec3 } from '../../kernel/language/vec3.ts';
import * as math from '../../math/vector.ts';
import { worldPosition } from '../measures.ts';

/** In metres. `size` is the full length of a box's edges, which lie along the axes. */
export type Edit = { readonly mode?: 'dig' | 'fill' } & (
  | { readonly brush: 'sphere'; readonly center: Vector3; readonly radius: number }
  | { readonly brush: 'capsule'; readonly from: Vector3; readonly to: Vector3; readonly radius: number }
  | { readonly brush: 'box'; readonly center: Vector3; readonly size: Vector3 }
);

const SIZES = { unit: 'metres', min: 0.01, max: 1000 };

const COMMON = {
  brush: choice({ meaning: 'Its shape', names: ['sphere', 'capsule', 'box'] }),
  mode: choice({ meaning: 'Whether it makes air or rock', default: 'dig', names: ['dig', 'fill'] }),
};
const [center, radius] = [worldPosition('Its middle'), number({ meaning: 'Its radius', ...SIZES })];

const BRUSHES = {
  sphere: { ...COMMON, center, radius },
  capsule: {
    ...COMMON,
    from: worldPosition('The centre of one end'),
    to: worldPosition('The centre of the other'),
    radius,
  },
  box: { ...COMMON, center, size: vector({ meaning: 'The full length of its edges', ...SIZES }) },
};

export function readEdit(given: unknown, path: Path): Edit {
  const brush = COMMON.brush.read(peek(asRecord(given, path), 'brush'), path, 'brush');
  return readRecord(BRUSHES[brush], given, path) as Edit;
}

export function editSchema(): JsonSchema {
  const each = Object.entries(BRUSHES).map(([name, parameters]) => ({
    if: { properties: { brush: { const: name } } },
    then: { ...recordSchema(parameters), required: Object.keys(parameters).filter((key) => key !== 'mode') },
  }));
  return { type: 'object', required: ['brush'], properties: { brush: COMMON.brush.schema }, allOf: each };
}

/** Every brush is a rounded box swept along a segment, with some of the three shrunk to nothing. */
export const BRUSH = {
  from: 'vec3',
  axis: 'vec3',
  perLength: 'vec3',
  core: 'vec3',
  radius: 'f32',
  sign: 'f32',
  /** Along each axis, the thickest film that rounding could leave between the brush and a surface that it abuts. */
  film: 'vec3',
} as const;

export type BrushRow = Packed<typeof BRUSH>;

/**
 * In steps of float32. Two centres can round one step apart. A dig's is the thicker by that much, so that it also
 * takes away what a fill of the same shape added.
 */
const FILM_STEPS = { fill: 1.25, dig: 2.5 };
/** Nearer the origin than this many metres, a field's own arithmetic rounds more than its coordinates do. */
const LEAST_MAGNITUDE = 16;

function filmOf({ min: least, max: greatest }: math.Box, steps: number): Vector3 {
  const along = (axis: number): number => {
    const magnitude = Math.max(LEAST_MAGNITUDE, -least[axis], greatest[axis]);
    return steps / (1 << (Math.clz32(magnitude) - 8));
  };
  return [along(0), along(1), along(2)];
}

/** An edit as a row of a kernel's table, and the box around its brush. */
export function packBrush(edit: Edit): { box: math.Box; row: BrushRow } {
  const [from, to] = edit.brush === 'capsule' ? [edit.from, edit.to] : [edit.center, edit.center];
  const [core, rounding]: [Vector3, number] =
    edit.brush === 'box' ? [math.scaled(edit.size, 0.5), 0] : [[0, 0, 0], edit.radius];
  const axis = math.addScaled(to, from, -1);
  const reach = math.addScaled(core, [1, 1, 1], rounding);
  const box = math.hull(math.boxAround(from, reach), math.boxAround(to, reach));
  return {
    box,
    row: {
      from,
      axis,
      perLength: math.perLengthOf(axis),
      core,
      radius: rounding,
      sign: edit.mode === 'fill' ? -1 : 1,
      film: filmOf(box, FILM_STEPS[edit.mode ?? 'dig']),
    },
  };
}

export interface BrushSample {
  readonly distance: Scalar;
  /** Above zero inside the brush and its film. Beside a box's face, it is the depth below the outside of the film. */
  readonly filmDepth: Scalar;
}

export function sampleBrush(
  point: Vec3,
  { from, axis, perLength, core, radius, film }: Uniforms<typeof BRUSH>,
): BrushSample {
  const offset = point.sub(from);
  const beyond = offset
    .sub(axis.mul(clamp01(dot(offset, perLength))))
    .map(abs)
    .sub(core);
  return {
    distance: cornerDistance(beyond.components).sub(radius),
    filmDepth: radius.sub(beyond.sub(film).components.reduce(max)),
  };
}
