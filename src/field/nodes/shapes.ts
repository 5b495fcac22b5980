/** Signed distance fields (SDFs) of simple solids. */
import { direction, vector } from '../../input/parameter.ts';
import { abs, clamp01, max, min, sqrt, square } from '../../kernel/language/functions.ts';
import type { Scalar } from '../../kernel/language/values.ts';
import { dot, hypot, length } from '../../kernel/language/vec3.ts';
import * as math from '../../math/vector.ts';
import type { Vector3 } from '../../math/vector.ts';
import { createField, type Field } from '../field.ts';
import { LIMITS, nodeType, type Traits } from '../node.ts';
import { amount, extent, position } from './measures.ts';

export interface SphereOptions {
  readonly radius?: number;
  readonly center?: Vector3;
}

export interface BoxOptions {
  /** The full length of its edges along x, y and z. */
  readonly size?: Vector3;
  readonly center?: Vector3;
  /** The radius of its edges and corners. */
  readonly rounding?: number;
}

export interface CapsuleOptions {
  /** The centres of its two round ends. */
  readonly from?: Vector3;
  readonly to?: Vector3;
  readonly radius?: number;
}

export interface CylinderOptions extends SphereOptions {
  /** Its full length along y. */
  readonly height?: number;
}

export interface TorusOptions {
  /** From the centre to the middle of the tube. */
  readonly radius?: number;
  /** The tube's own radius. */
  readonly tube?: number;
  readonly center?: Vector3;
}

export interface PlaneOptions {
  /** Points out of the solid side. */
  readonly normal?: Vector3;
  /** How far along the normal the plane lies from the origin. */
  readonly offset?: number;
}

/** The distance to a right-angled corner, given how far a point lies beyond each of its faces. */
export function cornerDistance(beyond: readonly Scalar[]): Scalar {
  const outside = sqrt(beyond.map((part) => square(max(part, 0))).reduce((a, b) => a.add(b)));
  return outside.add(min(beyond.reduce(max), 0));
}

/** A solid with no thickness is only there for its distance, and has no feature to miss. */
function halfOfLeast(...sizes: readonly number[]): Partial<Traits> {
  return { featureSize: Math.min(...sizes) / 2 || Infinity };
}

const center = position('Its middle');

export const SHAPE_NODES = {
  sphere: nodeType({
    name: 'sphere',
    meaning: 'A ball',
    parameters: { radius: extent('Its radius', 1), center },
    arity: [0, 0],
    layout: { radius: 'f32', center: 'vec3' },
    traits: ({ radius }) => halfOfLeast(radius),
    pack: (values) => values,
    kernel: (point, { radius, center }) => length(point.sub(center)).sub(radius),
  }),
  box: nodeType({
    name: 'box',
    meaning: 'A box along the axes',
    parameters: {
      size: vector({ meaning: 'The full length of its edges', default: [1, 1, 1], min: 0, max: LIMITS.magnitude }),
      center,
      rounding: extent('The radius of its edges, up to half the least size', 0),
    },
    arity: [0, 0],
    layout: { core: 'vec3', center: 'vec3', rounding: 'f32' },
    traits: ({ size }) => halfOfLeast(...size),
    pack({ size, center, rounding: wanted }) {
      const rounding = Math.min(wanted, Math.min(...size) / 2);
      return { core: math.addScaled([-rounding, -rounding, -rounding], size, 0.5), center, rounding };
    },
    kernel: (point, { core, center, rounding }) =>
      cornerDistance(point.sub(center).map(abs).sub(core).components).sub(rounding),
  }),
  capsule: nodeType({
    name: 'capsule',
    meaning: 'All points within a radius of a line segment',
    parameters: {
      from: position('The centre of one end', [0, -0.5, 0]),
      to: position('The centre of the other', [0, 0.5, 0]),
      radius: extent('Its radius', 0.5),
    },
    arity: [0, 0],
    layout: { from: 'vec3', axis: 'vec3', perLength: 'vec3', radius: 'f32' },
    traits: ({ radius }) => halfOfLeast(radius),
    pack({ from, to, radius }) {
      const axis = math.addScaled(to, from, -1);
      return { from, axis, perLength: math.scaled(axis, 1 / Math.max(math.dot(axis, axis), 1e-24)), radius };
    },
    kernel(point, { from, axis, perLength, radius }) {
      const offset = point.sub(from);
      return length(offset.sub(axis.mul(clamp01(dot(offset, perLength))))).sub(radius);
    },
  }),
  cylinder: nodeType({
    name: 'cylinder',
    meaning: 'An upright cylinder with flat ends',
    parameters: { radius: extent('Its radius', 0.5), height: extent('Its full length along y', 1), center },
    arity: [0, 0],
    layout: { radius: 'f32', height: 'f32', center: 'vec3' },
    traits: ({ radius, height }) => halfOfLeast(radius, height),
    pack: (values) => values,
    kernel(point, { radius, height, center }) {
      const { x, y, z } = point.sub(center);
      return cornerDistance([hypot(x, z).sub(radius), abs(y).sub(height.mul(0.5))]);
    },
  }),
  torus: nodeType({
    name: 'torus',
    meaning: 'A ring that lies level',
    parameters: {
      radius: extent('From the centre to the middle of the tube', 1),
      tube: extent("The tube's own radius", 0.4),
      center,
    },
    arity: [0, 0],
    layout: { radius: 'f32', tube: 'f32', center: 'vec3' },
    traits: ({ tube }) => halfOfLeast(tube),
    pack: (values) => values,
    kernel(point, { radius, tube, center }) {
      const { x, y, z } = point.sub(center);
      return hypot(hypot(x, z).sub(radius), y).sub(tube);
    },
  }),
  plane: nodeType({
    name: 'plane',
    meaning: 'Half of space. Its value is the distance along the normal, so it also serves as a coordinate',
    parameters: {
      normal: direction({ meaning: 'Points out of the solid side', default: [0, 1, 0] }),
      offset: amount('How far along the normal it lies from the origin', 0),
    },
    arity: [0, 0],
    layout: { normal: 'vec3', offset: 'f32' },
    pack: ({ normal, offset }) => ({ normal: math.normalized(normal), offset }),
    kernel: (point, { normal, offset }) => dot(point, normal).sub(offset),
  }),
};

export function sphere(options?: SphereOptions): Field {
  return createField(SHAPE_NODES.sphere, options);
}

export function box(options?: BoxOptions): Field {
  return createField(SHAPE_NODES.box, options);
}

export function capsule(options?: CapsuleOptions): Field {
  return createField(SHAPE_NODES.capsule, options);
}

/** Its axis is y. */
export function cylinder(options?: CylinderOptions): Field {
  return createField(SHAPE_NODES.cylinder, options);
}

/** Its axis is y. */
export function torus(options?: TorusOptions): Field {
  return createField(SHAPE_NODES.torus, options);
}

/** Solid behind the plane. With no options, its value is y. */
export function plane(options?: PlaneOptions): Field {
  return createField(SHAPE_NODES.plane, options);
}
