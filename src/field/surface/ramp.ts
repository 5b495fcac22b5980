/** Colour ramps: a colour that follows the value of a field through a list of stops. */
import { InputError, refusal, spellPath, type Path } from '../../input/error.ts';
import { color, number, type Parameter } from '../../input/parameter.ts';
import { withErrorContext } from '../../input/record.ts';
import { max, min, mix } from '../../kernel/language/functions.ts';
import type { Packed, Uniforms } from '../../kernel/language/uniforms.ts';
import type { Scalar } from '../../kernel/language/values.ts';
import type { Vec3 } from '../../kernel/language/vec3.ts';
import { linearColor, parseHexColor } from '../../math/srgb.ts';
import { toField, type Field, type FieldLike } from '../field.ts';
import { LIMITS } from '../node.ts';
import { mixColor } from './attributes.ts';

/** A value of the ramp's field, and the sRGB colour there, as `#rrggbb` or `#rrggbbaa`. */
export type ColorStop = readonly [value: number, color: string];

/** A colour for `paint`. Make one with `ramp`. */
export class Ramp {
  readonly field: Field;
  readonly stops: readonly ColorStop[];

  /** @internal */
  constructor(field: Field, stops: readonly ColorStop[]) {
    this.field = field;
    this.stops = stops;
    Object.freeze(this);
  }
}

const MOST_STOPS = 256;
export const HEX_COLOR = color({ meaning: 'A colour' });
const STOP_VALUE = number({ meaning: 'Where a stop lies', min: -LIMITS.magnitude, max: LIMITS.magnitude });

export const STOPS: Parameter<readonly ColorStop[]> = {
  meaning: 'The stops of a ramp',
  allowed: `a list of 1 to ${MOST_STOPS} stops, each [value, colour], in rising order`,
  schema: {
    type: 'array',
    items: { type: 'array', items: [STOP_VALUE.schema, HEX_COLOR.schema], minItems: 2, maxItems: 2 },
    minItems: 1,
    maxItems: MOST_STOPS,
  },
  read(given: unknown, parent: Path, key: string | number): readonly ColorStop[] {
    const path = [...parent, key];
    if (!Array.isArray(given) || given.length === 0 || given.length > MOST_STOPS)
      throw refusal(path, given, STOPS.allowed);
    const stops = Array.from(given as unknown[], (stop, index): ColorStop => {
      const where = [...path, index];
      if (!Array.isArray(stop) || stop.length !== 2) throw refusal(where, stop, '[value, colour]');
      return Object.freeze([STOP_VALUE.read(stop[0], where, 0), HEX_COLOR.read(stop[1], where, 1)]);
    });
    const late = stops.findIndex(([value], index) => index > 0 && value < stops[index - 1][0]);
    if (late < 0) return Object.freeze(stops);
    throw new InputError(
      `${spellPath([...path, late])} is out of order: ${stops[late][0]} comes after ${stops[late - 1][0]}; expected a ramp's stops in rising order`,
      [...path, late],
    );
  },
};

const TINT = { color: 'vec3', alpha: 'f32' } as const;

export const RAMP = { first: TINT, steps: [{ start: 'f32', perUnit: 'f32', to: TINT }] } as const;

export function packRamp(stops: readonly ColorStop[]): Packed<typeof RAMP> {
  const [first, ...rest] = stops.map(([, hex]) => ({ color: linearColor(hex), alpha: parseHexColor(hex)[3] }));
  // Two stops at one value make a hard edge.
  const perUnit = (index: number): number => Math.min(1 / (stops[index + 1][0] - stops[index][0]), 1e30);
  return { first, steps: rest.map((to, index) => ({ start: stops[index][0], perUnit: perUnit(index), to })) };
}

/** The linear colour and the alpha at a value. They are level beyond the ends, and NaN for NaN. */
export function rampAt(value: Scalar, { first, steps }: Uniforms<typeof RAMP>): { color: Vec3; alpha: Scalar } {
  return steps.fold({ ...first }, ({ color, alpha }, { start, perUnit, to }) => {
    const share = min(max(value.sub(start).mul(perUnit), 0), 1);
    return { color: mixColor(color, to.color, share), alpha: mix(alpha, to.alpha, share) };
  });
}

/** A colour that follows a field through some stops. They are mixed in linear light, and level beyond the ends. */
export function ramp(field: FieldLike, stops: readonly ColorStop[]): Ramp {
  return withErrorContext('ramp', () => new Ramp(toField(field, ['field']), STOPS.read(stops, [], 'stops')));
}
