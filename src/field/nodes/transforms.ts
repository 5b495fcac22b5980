/** Nodes that read their input at another point. */
import { InputError, refusal } from '../../input/error.ts';
import { direction, number, vector } from '../../input/parameter.ts';
import { transform, vec3 } from '../../kernel/language/vec3.ts';
import {
  addScaled,
  axisRotation,
  boxAround,
  dot,
  length,
  scaled,
  type Box,
  type Matrix3,
  type Vector3,
} from '../../math/vector.ts';
import { createField, type Field, type FieldLike } from '../field.ts';
import { nodeType } from '../node.ts';
import { position } from './measures.ts';

export interface RotateOptions {
  /** It passes through the origin, and is y unless given. */
  readonly axis?: Vector3;
  /** In radians, counter-clockwise as seen from the tip of the axis. */
  readonly angle?: number;
}

/** A box that holds `region` after a linear map and then a shift, with room for the rounding of float32. */
function carried({ min, max }: Box, rows: Matrix3, shift: Vector3 = [0, 0, 0]): Box {
  const [middle, half] = [scaled(addScaled(min, max, 1), 0.5), scaled(addScaled(max, min, -1), 0.5)];
  const each = (pick: (row: Vector3, axis: number) => number): Vector3 => [
    pick(rows[0], 0),
    pick(rows[1], 1),
    pick(rows[2], 2),
  ];
  const slack = 1e-6 * (length(middle) + length(half) + length(shift));
  return boxAround(
    each((row, axis) => dot(row, middle) + shift[axis]),
    each((row) => dot([Math.abs(row[0]), Math.abs(row[1]), Math.abs(row[2])], half) + slack * length(row)),
  );
}

function shrinking([x, y, z]: Vector3): Matrix3 {
  return [
    [1 / x, 0, 0],
    [0, 1 / y, 0],
    [0, 0, 1 / z],
  ];
}

export const TRANSFORM_NODES = {
  translate: nodeType({
    name: 'translate',
    meaning: 'The input, moved',
    parameters: { offset: position('How far it moves') },
    arity: [1, 1],
    layout: 'vec3',
    inputBounds: ({ offset }, region) => carried(region, shrinking([1, 1, 1]), scaled(offset, -1)),
    pack: ({ offset }) => offset,
    kernel: (point, offset, [input]) => input(point.sub(offset)),
  }),
  rotate: nodeType({
    name: 'rotate',
    meaning: 'The input, turned about an axis through the origin',
    parameters: {
      axis: direction({ meaning: 'What it turns about', default: [0, 1, 0] }),
      angle: number({ meaning: 'How far, counter-clockwise', unit: 'radians', default: 0, min: -1e6, max: 1e6 }),
    },
    arity: [1, 1],
    layout: 'mat3',
    inputBounds: ({ axis, angle }, region) => carried(region, axisRotation(axis, -angle)),
    pack: ({ axis, angle }) => axisRotation(axis, -angle),
    kernel: (point, inverse, [input]) => input(transform(inverse, point)),
  }),
  scale: nodeType({
    name: 'scale',
    meaning:
      'The input, enlarged about the origin. Its values grow by the least factor, so they never overstate a distance',
    parameters: { factor: vector({ meaning: 'How much along each axis', default: [1, 1, 1], min: 1e-9, max: 1e9 }) },
    arity: [1, 1],
    layout: { factor: 'vec3', least: 'f32' },
    magnification: ({ factor }) => Math.min(...factor),
    inputBounds: ({ factor }, region) => carried(region, shrinking(factor)),
    pack: ({ factor }) => ({ factor, least: Math.min(...factor) }),
    kernel: (point, { factor, least }, [input]) => input(point.div(factor)).mul(least),
  }),
  warp: nodeType({
    name: 'warp',
    meaning: 'The first input, read at the point plus the offset that the other three give along x, y and z',
    parameters: {},
    arity: [4, 4],
    layout: {},
    inputBounds: () => undefined,
    pack: () => ({}),
    kernel: (point, _, [input, x, y, z]) => input(point.add(vec3(x(point), y(point), z(point)))),
  }),
};

export function translate(field: FieldLike, offset: Vector3): Field {
  return createField(TRANSFORM_NODES.translate, { offset: offset ?? null }, [field]);
}

export function rotate(field: FieldLike, options: RotateOptions): Field {
  return createField(TRANSFORM_NODES.rotate, options, [field]);
}

/** Enlarges a field about the origin. Its values grow by the least factor, so they never overstate a distance. */
export function scale(...args: [field: FieldLike, factor: number | Vector3]): Field {
  const [field, factor = null] = args;
  if (args.length > 2) throw new InputError('scale: give three factors as one list, [x, y, z]');
  const factors = typeof factor === 'number' ? [factor, factor, factor] : factor;
  return createField(TRANSFORM_NODES.scale, { factor: factors }, [field]);
}

/** Reads `field` at each point plus an offset, whose three components are fields themselves. */
export function warp(field: FieldLike, offset: readonly [x: FieldLike, y: FieldLike, z: FieldLike]): Field {
  const parts: readonly unknown[] = Array.isArray(offset) ? offset : [];
  if (parts.length !== 3) throw refusal(['offset'], offset, '[x, y, z] for warp, each a field or a number');
  return createField(TRANSFORM_NODES.warp, undefined, [field, ...parts]);
}
