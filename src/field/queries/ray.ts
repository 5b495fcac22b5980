import { direction, number, vector } from '../../input/parameter.ts';
import { readRecord } from '../../input/record.ts';
import { normalized, type Vector3 } from '../../math/vector.ts';
import { LIMITS } from '../node.ts';

export interface RaycastOptions {
  /** Nothing further along the ray is hit. */
  readonly maxDistance?: number;
}

export interface Ray {
  readonly origin: Vector3;
  /** Of unit length. */
  readonly direction: Vector3;
  readonly maxDistance: number;
}

const ORIGIN = vector({ meaning: 'Where the ray starts', min: -LIMITS.magnitude, max: LIMITS.magnitude });
const DIRECTION = direction({ meaning: 'Which way it goes' });
const OPTIONS = { maxDistance: number({ meaning: 'How far it goes', default: Infinity, min: 0, max: Infinity }) };

export function readRay(origin: unknown, heading: unknown, options: unknown): Ray {
  return {
    origin: ORIGIN.read(origin, [], 'origin'),
    direction: normalized(DIRECTION.read(heading, [], 'direction')),
    ...readRecord(OPTIONS, options),
  };
}
