/** `terrella/cover`: snow and ice. */
export { coverAt, type CoverQuery } from '../cover/cover-at.ts';
export { frostOffset } from '../cover/frost.ts';
export { COVERS, type Cover, type Surface } from '../cover/rule.ts';
export { InputError } from '../input/error.ts';
