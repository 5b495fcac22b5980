/** The lengths, in metres, on which a cave world's guarantees rest, and how its parameters are declared. */
import { number, range, type Parameter, type Range } from '../input/parameter.ts';

/**
 * Every value lies within ±CAP. A smooth minimum over primitives starts from it, so a primitive that is
 * further away than this and the blend changes no bit, and can be left out.
 */
export const CAP = 8;

/** The widest blend between a source's primitives, or between a source and the rock. */
export const MAX_BLEND = 4;

/** The radius that is cut clear, last of all, along every guaranteed link. */
export const BORE = 1.5;

export function sizes(meaning: string, fallback: Range, min: number, max: number): Parameter<Range> {
  return range({ meaning, unit: 'metres', default: Object.freeze(fallback), min, max });
}

export function share(meaning: string, fallback: number): Parameter<number> {
  return number({ meaning, default: fallback, min: 0, max: 1 });
}

/** A mean, so 0.5 is one in every other place. */
export function tally(meaning: string, fallback: number, max: number): Parameter<number> {
  return number({ meaning, default: fallback, min: 0, max });
}
