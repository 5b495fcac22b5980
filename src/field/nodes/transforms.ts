/** Nodes that read their input at another point. */
import { InputError, refusal } from '../../input/error.ts';
import { direction, number, vector } from '../../input/parameter.ts';
import {
  length as kernelLength,
  normalize,
  transform,
  vec3,
  type Mat3,
  type Vec3,
} from '../../kernel/language/vec3.ts';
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
import { createField, Field, type FieldLike } from '../field.ts';
import { nodeType, type Node, type Traits } from '../node.ts';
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

/** Past this ratio of its radii, a sphere's directions cover a stretched body too unevenly to mesh it by. */
const MOST_STRETCH = 3;

type Move = (point: Vector3) => Vector3;

/**
 * The traits of a node's one input, once `move` has carried each point and `factors` grown each length. `back` undoes
 * it.
 */
function transformedTraits(node: Node, move: Move, back: Move, factors: Vector3 = [1, 1, 1]): Traits {
  const { featureSize, hasNoise, globe, fall, nearDistance, endless, sea } = node.inputs[0].traits;
  const [least, greatest] = [Math.min(...factors), Math.max(...factors)];
  const radii = globe && ([least * globe.radii[0], greatest * globe.radii[1]] as const);
  const outerRadius = nearDistance?.outerRadius;
  return {
    featureSize: least * featureSize,
    hasNoise,
    globe: radii && {
      center: move(globe.center),
      radii,
      isRadial: globe.isRadial && radii[1] <= MOST_STRETCH * radii[0],
    },
    fall: fall && ((from, to): number => least * fall(back(from), back(to))),
    nearDistance: nearDistance && {
      tolerance: least * nearDistance.tolerance,
      outerRadius: outerRadius && ((): number => greatest * outerRadius()),
    },
    endless,
    sea: sea && ((): Node => new Field(node.type, node.values, [sea() as Field])),
  };
}

/** The inverse of a rotation is its transpose. */
function turnedBack([first, second, third]: Mat3, { x, y, z }: Vec3): Vec3 {
  return first.mul(x).add(second.mul(y)).add(third.mul(z));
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
    attributes: (sample, offset, [input]) => input.attributes({ ...sample, point: sample.point.sub(offset) }),
    radial(direction, offset, [input]) {
      const { radius, center } = input.radial(direction);
      return { radius, center: center?.add(offset) ?? offset };
    },
    traits: ({ offset }, node) =>
      transformedTraits(
        node,
        (point) => addScaled(point, offset, 1),
        (point) => addScaled(point, offset, -1),
      ),
    inputBounds: ({ offset }, region) => carried(region, shrinking([1, 1, 1]), scaled(offset, -1)),
    keepsColumns: () => true,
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
    attributes: ({ point, normal, direction, buried }, inverse, [input]) =>
      input.attributes({
        buried,
        point: transform(inverse, point),
        normal: transform(inverse, normal),
        direction: direction && transform(inverse, direction),
      }),
    radial(direction, inverse, [input]) {
      const { radius, center } = input.radial(transform(inverse, direction));
      return { radius, center: center && turnedBack(inverse, center) };
    },
    traits({ axis, angle }, node) {
      const turn = (by: number): Move => {
        const [x, y, z] = axisRotation(axis, by);
        return (point) => [dot(x, point), dot(y, point), dot(z, point)];
      };
      return transformedTraits(node, turn(angle), turn(-angle));
    },
    inputBounds: ({ axis, angle }, region) => carried(region, axisRotation(axis, -angle)),
    keepsColumns: ({ axis: [x, , z] }) => x === 0 && z === 0,
  }),
  scale: nodeType({
    name: 'scale',
    meaning:
      'The input, enlarged about the origin. Its values grow by the least factor, so they never overstate a distance',
    parameters: { factor: vector({ meaning: 'How much along each axis', default: [1, 1, 1], min: 1e-9, max: 1e9 }) },
    arity: [1, 1],
    layout: { factor: 'vec3', least: 'f32' },
    pack: ({ factor }) => ({ factor, least: Math.min(...factor) }),
    kernel: (point, { factor, least }, [input]) => input(point.div(factor)).mul(least),
    attributes: ({ point, normal, direction, buried }, { factor }, [input]) =>
      input.attributes({
        buried,
        point: point.div(factor),
        normal: normalize(normal.mul(factor)),
        direction: direction && normalize(direction.div(factor)),
      }),
    radial(direction, { factor }, [input]) {
      const shrunk = direction.div(factor);
      const { radius, center } = input.radial(normalize(shrunk));
      return { radius: radius.div(kernelLength(shrunk)), center: center?.mul(factor) };
    },
    traits: ({ factor }, node) =>
      transformedTraits(
        node,
        ([x, y, z]) => [x * factor[0], y * factor[1], z * factor[2]],
        ([x, y, z]) => [x / factor[0], y / factor[1], z / factor[2]],
        factor,
      ),
    magnification: ({ factor }) => Math.min(...factor),
    inputBounds: ({ factor }, region) => carried(region, shrinking(factor)),
    keepsColumns: () => true,
  }),
  warp: nodeType({
    name: 'warp',
    meaning: 'The first input, read at the point plus the offset that the other three give along x, y and z',
    parameters: {},
    arity: [4, 4],
    layout: {},
    pack: () => ({}),
    kernel: (point, _, [input, x, y, z]) => input(point.add(vec3(x(point), y(point), z(point)))),
    shownInputs: (_, [input]) => [input],
    inputBounds: () => undefined,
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
