/** Nodes that read their input at another point. */
import { refusal } from '../../input/error.ts';
import { direction, number, vector } from '../../input/parameter.ts';
import { transform, vec3 } from '../../kernel/vec3.ts';
import { axisRotation, type Vector3 } from '../../math/vector.ts';
import { createField, type Field, type FieldLike } from '../field.ts';
import { nodeType } from '../node.ts';
import { position } from './measures.ts';

export interface RotateOptions {
  /** It passes through the origin, and is y unless given. */
  readonly axis?: Vector3;
  /** In radians, counter-clockwise as seen from the tip of the axis. */
  readonly angle?: number;
}

export const TRANSFORM_NODES = {
  translate: nodeType({
    name: 'translate',
    meaning: 'The input, moved',
    parameters: { offset: position('How far it moves') },
    arity: [1, 1],
    layout: 'vec3',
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
    pack: ({ axis, angle }) => axisRotation(axis, -angle),
    kernel: (point, inverse, [input]) => input(transform(inverse, point)),
  }),
  scale: nodeType({
    name: 'scale',
    meaning: 'The input, enlarged about the origin. Its values grow by the least factor, so a distance stays one',
    parameters: { factor: vector({ meaning: 'How much along each axis', default: [1, 1, 1], min: 1e-9, max: 1e9 }) },
    arity: [1, 1],
    layout: { factor: 'vec3', least: 'f32' },
    magnification: ({ factor }) => Math.min(...factor),
    pack: ({ factor }) => ({ factor, least: Math.min(...factor) }),
    kernel: (point, { factor, least }, [input]) => input(point.div(factor)).mul(least),
  }),
  warp: nodeType({
    name: 'warp',
    meaning: 'The first input, read at the point plus the offset that the other three give along x, y and z',
    parameters: {},
    arity: [4, 4],
    layout: {},
    pack: () => ({}),
    kernel: (point, _, [input, x, y, z]) => input(point.add(vec3(x(point), y(point), z(point)))),
  }),
};

export function translate(field: FieldLike, offset: Vector3): Field {
  return createField(TRANSFORM_NODES.translate, { offset }, [field]);
}

export function rotate(field: FieldLike, options: RotateOptions): Field {
  return createField(TRANSFORM_NODES.rotate, options, [field]);
}

/** Enlarges a field about the origin. Its values grow by the least factor, so a distance stays a distance. */
export function scale(field: FieldLike, factor: number | Vector3): Field {
  const factors = typeof factor === 'number' ? [factor, factor, factor] : factor;
  return createField(TRANSFORM_NODES.scale, { factor: factors }, [field]);
}

/** Reads `field` at each point plus an offset, whose three components are fields themselves. */
export function warp(field: FieldLike, offset: readonly [x: FieldLike, y: FieldLike, z: FieldLike]): Field {
  const parts: readonly unknown[] = Array.isArray(offset) ? offset : [];
  if (parts.length !== 3) throw refusal(['offset'], offset, '[x, y, z] for warp, each a field or a number');
  return createField(TRANSFORM_NODES.warp, undefined, [field, ...parts]);
}
