/** Parameters that several kinds of node declare alike. */
import { number, vector, type Parameter, type Vector3 } from '../../input/parameter.ts';
import { LIMITS } from '../node.ts';

export function extent(meaning: string, fallback: number): Parameter<number> {
  return number({ meaning, default: fallback, min: 0, max: LIMITS.magnitude });
}

export function amount(meaning: string, fallback: number): Parameter<number> {
  return number({ meaning, default: fallback, min: -LIMITS.magnitude, max: LIMITS.magnitude });
}

export function position(meaning: string, fallback: Vector3 = [0, 0, 0]): Parameter<Vector3> {
  return vector({ meaning, default: Object.freeze(fallback), min: -LIMITS.magnitude, max: LIMITS.magnitude });
}
