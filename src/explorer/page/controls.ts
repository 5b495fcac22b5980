/** Works out which control each declared parameter needs. */
import type { Parameter, Parameters } from '../../input/parameter.ts';
import { isRecord, type Entries } from '../../input/record.ts';
import { clamp } from '../../math/vector.ts';
import type { Form } from '../view.ts';

export interface Control {
  readonly path: string;
  readonly parameter: Parameter<unknown>;
  /** The value in the widget's own form. */
  readonly value: unknown;
  /** The ends of a number's slider, unless its value lies beyond them. */
  readonly range: readonly [number, number];
  /** Converts the widget's value, or the text typed into it, to what the parameter reads. */
  readonly toGiven: (value: unknown) => unknown;
}

function parsed(text: unknown): unknown {
  try {
    return JSON.parse(String(text));
  } catch {
    // The parameter will refuse it, and say what it expects.
    return text;
  }
}

/** A dragged number is rounded, so that the field has room for all of it. Typed text is left for the parameter to judge. */
function tidied(value: unknown, { schema }: Parameter<unknown>): unknown {
  if (typeof value !== 'number' || schema.enum) return value;
  const short = Math.abs(value) < 1000 ? Number(value.toPrecision(3)) : Math.round(value);
  return clamp(short, Number(schema.minimum ?? -Infinity), Number(schema.maximum ?? Infinity));
}

function controlsIn(parameters: Parameters, values: Entries, sliders: Form['sliders'], prefix: string): Control[] {
  return Object.entries(parameters).flatMap(([key, parameter]): Control[] => {
    const [path, value, { schema, members }] = [prefix + key, values[key], parameter];
    if (value === undefined) return [];
    const common = { path, parameter, range: sliders?.[path] ?? [Number(schema.minimum), Number(schema.maximum)] };
    if (Array.isArray(value)) return [{ ...common, value: JSON.stringify(value), toGiven: parsed }];
    if (!members) {
      const text = typeof value === 'number' && schema.anyOf ? String(value) : value;
      // A colour picker offers an alpha only if its first value has one.
      const shown = schema.pattern ? (value as string).padEnd(9, 'f') : text;
      return [{ ...common, value: shown, toGiven: (given) => tidied(given, parameter) }];
    }
    const inner = isRecord(value) ? controlsIn(members, value, sliders, `${path}.`) : [];
    const mayBeNull = Array.isArray(schema.type) && schema.type.includes('null');
    return mayBeNull ? [{ ...common, value: !!value, toGiven: (isOn) => (isOn ? {} : null) }, ...inner] : inner;
  });
}

export function controlsOf({ parameters, values, sliders }: Form): Control[] {
  return controlsIn(parameters, values, sliders, '');
}
