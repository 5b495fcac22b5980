/** Vectors in the kernel language. They are sugar: the IR sees only their components. */
import { max, min, select, sqrt, square } from './functions.ts';
import { scalar, type Bool, type Scalar, type ScalarLike } from './values.ts';

export class Vec3 {
  readonly x: Scalar;
  readonly y: Scalar;
  readonly z: Scalar;

  /** @internal */
  constructor(x: Scalar, y: Scalar, z: Scalar) {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  get components(): [x: Scalar, y: Scalar, z: Scalar] {
    return [this.x, this.y, this.z];
  }

  map(change: (component: Scalar, axis: number) => Scalar): Vec3 {
    return new Vec3(change(this.x, 0), change(this.y, 1), change(this.z, 2));
  }

  add(other: Vec3 | ScalarLike): Vec3 {
    return this.map((component, axis) => component.add(along(other, axis)));
  }
  sub(other: Vec3 | ScalarLike): Vec3 {
    return this.map((component, axis) => component.sub(along(other, axis)));
  }
  mul(other: Vec3 | ScalarLike): Vec3 {
    return this.map((component, axis) => component.mul(along(other, axis)));
  }
  div(other: Vec3 | ScalarLike): Vec3 {
    return this.map((component, axis) => component.div(along(other, axis)));
  }
}

/** Three rows. */
export type Mat3 = readonly [Vec3, Vec3, Vec3];

function along(operand: Vec3 | ScalarLike, axis: number): ScalarLike {
  return operand instanceof Vec3 ? operand.components[axis] : operand;
}

export function vec3(x: ScalarLike, y: ScalarLike, z: ScalarLike): Vec3 {
  return new Vec3(scalar(x), scalar(y), scalar(z));
}

export function dot(a: Vec3, b: Vec3): Scalar {
  return a.x.mul(b.x).add(a.y.mul(b.y)).add(a.z.mul(b.z));
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return vec3(a.y.mul(b.z).sub(a.z.mul(b.y)), a.z.mul(b.x).sub(a.x.mul(b.z)), a.x.mul(b.y).sub(a.y.mul(b.x)));
}

export function lengthSquared(a: Vec3): Scalar {
  return dot(a, a);
}

export function length(a: Vec3): Scalar {
  return sqrt(lengthSquared(a));
}

/** The length of a vector of two components. */
export function hypot(a: Scalar, b: Scalar): Scalar {
  return sqrt(square(a).add(square(b)));
}

export function selectVec3(condition: Bool, whenTrue: Vec3, whenFalse: Vec3): Vec3 {
  return whenTrue.map((component, axis) => select(condition, component, whenFalse.components[axis]));
}

/** Lengths below this lose bits when squared. */
const SHORTEST = 1e-15;

/** The unit vector along `a`, or `fallback` (zero unless given) where `a` has no length to speak of. */
export function normalize(a: Vec3, fallback: Vec3 = vec3(0, 0, 0)): Vec3 {
  const size = length(a);
  // Clamping the components changes no value, but tightens the bounds that interval arithmetic finds.
  const unit = a.div(max(size, SHORTEST)).map((component) => max(min(component, 1), -1));
  return selectVec3(size.gt(SHORTEST), unit, fallback);
}

export function transform(matrix: Mat3, a: Vec3): Vec3 {
  return vec3(dot(matrix[0], a), dot(matrix[1], a), dot(matrix[2], a));
}

/** The part of `a` at right angles to the unit vector `normal`. */
export function reject(a: Vec3, normal: Vec3): Vec3 {
  return a.sub(normal.mul(dot(a, normal)));
}
