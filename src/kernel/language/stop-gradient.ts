import { floor } from './functions.ts';
import type { Vec3 } from './vec3.ts';

/** The same vector to within 2⁻²⁴, but with no derivative, which spares a colour the cost of one. */
export function stopGradient(vector: Vec3): Vec3 {
  return vector.map((part) => floor(part.mul(0x1000000)).mul(1 / 0x1000000));
}
