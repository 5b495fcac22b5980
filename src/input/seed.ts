import { declare, type Parameter } from './parameter.ts';

/** Any safe integer or non-empty string. `"7"` is the same seed as `7`. */
export type Seed = number | string;

function cleanSeed(given: unknown): Seed | undefined {
  if (typeof given === 'number') return Number.isSafeInteger(given) ? given + 0 : undefined;
  if (typeof given !== 'string' || given === '') return undefined;
  // Text that spells a number is that number, so a quoted or typed 1.5 is refused like a bare one.
  if (/^[+-]?(\d*\.\d+|NaN|Infinity)$/.test(given)) return cleanSeed(Number(given));
  // Digits past the safe range, such as a 64-bit id, stay text and lose nothing.
  return /^[+-]?\d+$/.test(given) ? (cleanSeed(Number(given)) ?? given) : given;
}

export const seed: Parameter<Seed> = declare<Seed>(
  {
    meaning: 'Picks one of the endless variations',
    default: 1,
    allowed: 'a whole number within ±(2^53 − 1), or a non-empty string that is not a fraction',
    schema: { anyOf: [{ type: 'integer' }, { type: 'string', minLength: 1 }] },
  },
  cleanSeed,
);
