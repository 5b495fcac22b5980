/** Skips the parts of a ray that bounds prove to lie in open air. */
import { QUICK_BOUND } from '../program/kernel-specs.ts';
import type { Program } from '../program/program.ts';
import { tooLong } from './clearance.ts';
import { probeIn } from './probe.ts';
import { boxAlong, type Ray } from './ray.ts';

export interface Stretch {
  readonly from: number;
  readonly to: number;
}

/** A box of more than this many stretches, and of more than this packing extent, is dear to pack and seldom proven. */
const LONGEST = { stretches: 4, packingExtent: 2 };
/** More than the longest ray across a cave world needs. */
const MOST_STRETCHES = 1 << 16;

/** The stretches of a ray, each `length` long and nearest first, that may have some solid within `girth` of them. */
export function* unprovenStretches(program: Program, ray: Ray, length: number, girth: number): Generator<Stretch> {
  let [from, stride, count] = [0, length, 0];
  const isAir = (to: number): boolean => {
    const box = boxAlong(ray, from, to, girth);
    if (stride > LONGEST.stretches * length && program.packingExtent(box) > LONGEST.packingExtent) return false;
    return probeIn(program, box)(QUICK_BOUND, Float32Array.of(...box.min, ...box.max))[0][0] > 0;
  };
  for (;;) {
    const to = Math.min(from + stride, ray.maxDistance);
    if (isAir(to)) stride *= 2;
    else if (stride > length) {
      stride /= 2;
      continue;
    } else if (++count > MOST_STRETCHES) throw tooLong(from);
    else yield { from, to };
    if (to >= ray.maxDistance) return;
    from = to;
  }
}
