/** `terrella/kernel`: the language in which `defineNode` kernels are written. */
export { loop, when } from '../kernel/language/control.ts';
export {
  abs,
  clamp,
  cos,
  exp,
  floor,
  log,
  max,
  min,
  mix,
  pow,
  select,
  sin,
  smoothstep,
  sqrt,
  square,
} from '../kernel/language/functions.ts';
export { scalar, type Bool, type Index, type Int, type Scalar } from '../kernel/language/values.ts';
export { cross, dot, length, normalize, vec3, type Vec3 } from '../kernel/language/vec3.ts';
export { cellularNoise } from '../noise/cellular.ts';
export { simplexNoise } from '../noise/simplex.ts';
export { smoothMax, smoothMin } from '../noise/smooth.ts';
