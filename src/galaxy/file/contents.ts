/** The stored contents of a zone. */
import { choice, color, direction, flag, number, type Parameter } from '../../input/parameter.ts';
import { asRecord, group, list, peek } from '../../input/record.ts';
import { seed } from '../../input/seed.ts';
import { SWITCHES } from '../../planet/parameters.ts';
import { CATALOGUE } from '../catalogue.ts';
import { LAGRANGE_POINTS, type Body, type Contents } from '../types.ts';
import { PATROL_STOPS } from '../zone/ships.ts';
import { index, nullable, pair, point, required, signed, size, table, text } from './values.ts';

const MOST = 4096;

const part = <Name extends string>(meaning: string, parts: Readonly<Record<Name, unknown>>): Parameter<Name> =>
  choice({ meaning, names: Object.keys(parts) as Name[] });

const orbit = index('The orbit that carries it');
const weapon = part('A weapon', CATALOGUE.weapons);

const MASS = {
  orbit,
  radius: size('In units'),
  mass: size('Its mass'),
  well: group('Its gravity', { depth: size('The pull at the surface'), reach: size('Where the pull ends') }),
};

const GAS_BODY = group('A sun or a gas giant', {
  kind: choice({ meaning: 'By mass', names: ['sun', 'gasGiant'] }),
  ...MASS,
  colors: pair(color({ meaning: 'The light tone and the dark one' })),
  bands: table('From south to north', 32, {
    width: number({ meaning: 'Its share of the body', min: 0, max: 1 }),
    color: color({ meaning: 'Its colour' }),
  }),
});

const ROCKY_BODY = group('A planet or a planetoid', {
  kind: choice({ meaning: 'By mass', names: ['planet', 'planetoid'] }),
  ...MASS,
  planet: group('Its definition', { seed: required(seed), ...SWITCHES }),
});

const BODY_KIND = choice({ meaning: 'By mass', names: ['sun', 'gasGiant', 'planet', 'planetoid'] });

const BODY: Parameter<Body> = {
  meaning: 'A body',
  allowed: 'an object',
  schema: { anyOf: [GAS_BODY.schema, ROCKY_BODY.schema] },
  read(given, parent, key): Body {
    const path = [...parent, key];
    const kind = BODY_KIND.read(peek(asRecord(given, path), 'kind'), path, 'kind');
    return (kind === 'sun' || kind === 'gasGiant' ? GAS_BODY : ROCKY_BODY).read(given, parent, key);
  },
};

const loadout = group('Its parts', {
  hull: part('Its hull', CATALOGUE.hulls),
  drive: part('Its drive', CATALOGUE.drives),
  weapons: list(weapon, 16),
  hold: part('Its hold', CATALOGUE.holds),
});

const START = { position: point('At time 0'), heading: signed('In radians from +x') };

export const CONTENTS: Parameter<Contents> = group('What lies inside, in place of what the seed would give', {
  radius: size('In units'),
  mass: size('Of all its bodies and belts'),
  orbits: table('A tree, parents first', MOST, {
    parent: nullable(index('An earlier orbit')),
    distance: size('From the parent'),
    period: size('In seconds; 0 stands still'),
    phase: signed('In radians at time 0'),
  }),
  subzones: table('Circles that each hold a system', MOST, { orbit, radius: size('In units') }),
  bodies: list(BODY, MOST),
  belts: table('Rings of rubble', MOST, {
    orbit,
    inner: size('Its inner radius'),
    outer: size('Its outer radius'),
    period: size('In seconds'),
    mass: size('Its mass'),
  }),
  stations: table('Places to dock', MOST, {
    key: text('Unique in the galaxy'),
    faction: nullable(index('Its holder')),
    orbit,
    radius: size('In units'),
    host: index('The rocky body that it serves'),
    point: choice({ meaning: "Which of the host's Lagrange points it lies at", names: LAGRANGE_POINTS }),
    dockSite: direction({ meaning: "From the host's centre" }),
  }),
  turrets: table('Guards of stations', MOST, {
    station: index('Its station'),
    orbit,
    radius: size('In units'),
    weapon,
  }),
  ships: table('Ships besides the player', MOST, {
    faction: nullable(index('Its owner')),
    boss: flag({ meaning: 'Always hostile' }),
    ...START,
    patrol: list(index('An orbit to visit'), PATROL_STOPS),
    loadout,
  }),
  player: nullable(group("The player's ship", { ...START, loadout })),
});
