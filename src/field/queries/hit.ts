import { vectorAt, type Vector3 } from '../../math/vector.ts';
import { SHADE } from '../program/kernel-specs.ts';
import type { Program } from '../program/program.ts';
import { probeIn } from './probe.ts';

export interface Hit {
  /** How far the ray or the sphere went. */
  readonly distance: number;
  /** The point of the solid that it met. */
  readonly position: Vector3;
  /** Of the surface there, of unit length. */
  readonly normal: Vector3;
  /** One of the field's `materials`. */
  readonly material: string;
}

export interface SweepHit extends Hit {
  /** Where the sphere's centre stops. */
  readonly center: Vector3;
}

export function hitAt(program: Program, distance: number, position: Vector3): Hit {
  const [normal, , [material]] = probeIn(program, { min: position, max: position })(SHADE, Float32Array.from(position));
  return { distance, position, normal: vectorAt(normal, 0), material: program.materials[material] };
}
