/** Lets some rooms override a detail's parameters. */
import { refusal } from '../../input/error.ts';
import { optional, type Parameter, type Parameters, type Resolved } from '../../input/parameter.ts';
import { list, overrides } from '../../input/record.ts';
import type { Random } from '../../math/random.ts';
import { share } from '../measures.ts';

const MOST = 16;

type Variation<Declared extends Parameters> = Partial<Resolved<Declared>> & { readonly share?: number };

export type Varied<Declared extends Parameters> = Declared & { rooms: Parameter<readonly Variation<Declared>[]> };

export function varied<Declared extends Parameters>(parameters: Declared): Varied<Declared> {
  const own = Object.entries(parameters).map(
    ([name, parameter]) => [name, { ...optional(parameter), default: undefined }] as const,
  );
  const members = { share: share('The share of rooms that take these values', 1), ...Object.fromEntries(own) };
  const variation = overrides('Values that some rooms have instead. A room takes at most one of the list', members);
  const any = list(variation as Parameter<Variation<Declared>>, MOST);
  const read: typeof any.read = (given, parent, key) => {
    const rooms = any.read(given, parent, key);
    if (rooms.reduce((sum, { share = 1 }) => sum + share, 0) <= 1 + 1e-9) return rooms;
    throw refusal([...parent, key], given, 'shares that sum to at most 1; a share that is left out is 1');
  };
  return { ...parameters, rooms: { ...any, read } };
}

/** Draws the next room's overridden parameters, if it gets any. */
export function drawVariation<Declared extends Parameters>(
  values: Resolved<Varied<Declared>>,
  random: Random,
): Resolved<Declared> | undefined {
  let draw = random.between(0, 1);
  const variation = (values.rooms as readonly Variation<Declared>[]).find(({ share = 1 }) => (draw -= share) < 0);
  return variation && { ...(values as Resolved<Declared>), ...variation };
}
