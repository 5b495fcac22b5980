/** The galaxy file. Reading it and its JSON Schema both come from these declarations. */
import { FORMAT } from '../../field/saving/save.ts';
import {
  choice,
  color,
  flag,
  integer,
  number,
  optional,
  type JsonSchema,
  type Parameter,
} from '../../input/parameter.ts';
import { group, list, recordSchema } from '../../input/record.ts';
import { seed } from '../../input/seed.ts';
import { KIND, MOST_ZONES, section, SETTINGS } from '../settings.ts';
import { REPAIRS, ROLES } from '../types.ts';
import { CONTENTS } from './contents.ts';
import { index, nullable, pair, point, required, signed, table, text } from './values.ts';

const MOST_FACTIONS = 64;

const share = (meaning: string): Parameter<number> => number({ meaning, min: 0, max: 1 });

/** All that a short file holds. */
export const RECIPE = { kind: KIND, seed, settings: section('Counts, curves and probabilities', SETTINGS) };

export const MAP = {
  entrance: index('The zone where the player starts'),
  exit: nullable(index('The zone that ends the run')),
  discovered: list(index('A zone that is known at the start'), MOST_ZONES),
  repairs: list(choice({ meaning: 'What the generator had to change', names: REPAIRS }), REPAIRS.length),
  factions: table('Who rules', MOST_FACTIONS, {
    id: index('Its place in the list'),
    name: text('Its name'),
    color: color({ meaning: 'Of its territory' }),
    role: choice({ meaning: 'Its part in the story', names: ROLES }),
    home: index('Its home zone'),
    influence: index('How many jumps from home it reaches'),
    relations: list(signed('Towards each faction, from war to alliance', 1), MOST_FACTIONS),
    standing: signed('Towards the player', 1),
    tastes: group('What it looks for in a ship', {
      armour: share('Toughness'),
      speed: share('Speed'),
      firepower: share('Weapons'),
      cargo: share('Room'),
    }),
  }),
  zones: required(
    table('The zones', MOST_ZONES, {
      id: index('Its place in the list'),
      name: text('Unique in the galaxy'),
      seed: required(seed),
      position: point('On the map'),
      density: share('Sets its radius and mass'),
      owner: nullable(index('The faction that rules it')),
      security: integer({ meaning: 'How strictly', min: 0, max: 3 }),
      boss: flag({ meaning: 'Whether a boss stands here' }),
      contents: optional(CONTENTS),
    }),
  ),
  links: required(list(pair(index('The two zones of a wormhole')), 8 * MOST_ZONES)),
};

export function galaxySchema(): JsonSchema {
  const { properties, ...rest } = recordSchema({ ...RECIPE, ...MAP });
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Terrella galaxy',
    ...rest,
    properties: { $schema: { type: 'string' }, format: { const: FORMAT }, ...(properties as object) },
  };
}
