/** Every count, curve and probability of a galaxy and its zones. */
import { InputError, type Path } from '../input/error.ts';
import {
  choice,
  declare,
  integer,
  number,
  optional,
  range,
  toNumber,
  type Parameter,
  type Parameters,
  type Range,
  type Resolved,
} from '../input/parameter.ts';
import { group, readRecord } from '../input/record.ts';
import { seed } from '../input/seed.ts';
import { curve, highest, lowest, valueAt } from './curve.ts';

/** What differs between the kinds when it is not set. */
const KINDS = { tutorial: { zones: 64, influence: 0.5 }, sector: { zones: 196, influence: 1 } };
export type GalaxyKind = keyof typeof KINDS;
export const GALAXY_KINDS = Object.keys(KINDS) as GalaxyKind[];

export const MOST_ZONES = 1024;

/** A group that may be left out, whole or in part. */
export function section<Declared extends Parameters>(
  meaning: string,
  members: Declared,
): Parameter<Resolved<Declared>> {
  return { ...group(meaning, members), default: readRecord(members, undefined) };
}

const real = (meaning: string, usual: number, min: number, max: number, unit?: string): Parameter<number> =>
  number({ meaning, default: usual, min, max, unit });
const count = (meaning: string, usual: number, min: number, max: number, unit?: string): Parameter<number> =>
  integer({ meaning, default: usual, min, max, unit });
const odds = (meaning: string, usual: number): Parameter<number> => real(meaning, usual, 0, 1);
const span = (meaning: string, usual: Range, min: number, max: number, unit?: string): Parameter<Range> =>
  range({ meaning, default: usual, min, max, unit });

function counts(meaning: string, usual: Range, min: number, max: number, unit?: string): Parameter<Range> {
  const ends = span(meaning, usual, min, max, unit);
  const allowed = `${ends.allowed}, both whole`;
  return declare({ ...ends, allowed }, (given) => {
    const [least, greatest] = Array.isArray(given) && given.length === 2 ? given.map(toNumber) : [];
    const isSound = [least, greatest].every(Number.isInteger) && min <= least && least <= greatest && greatest <= max;
    return isSound ? ([least, greatest] as const) : undefined;
  });
}

// prettier-ignore
export const SETTINGS = {
  zones: optional(integer({ meaning: 'How many zones there are: 64 in a tutorial and 196 in a sector', min: 32, max: MOST_ZONES })),
  influence: optional(number({ meaning: "Scales every faction's reach: 0.5 in a tutorial and 1 in a sector", min: 0.1, max: 4 })),
  map: section('Where zones lie and how they are linked', {
    aspect: real("The map's width over its height, which is 1,000", 1.5, 0.5, 3),
    frequency: real('How many clusters fit across half the height', 1.1, 0.1, 8),
    octaves: count('How many sizes of cluster there are', 2, 1, 6),
    contrast: real('How far the noise moves the density from one half', 1.1, 0, 4),
    spacing: curve({ meaning: 'The relative distance between zones, by density', default: [[0, 1.7], [1, 1]], min: 0.5, max: 3 }),
    candidates: count('How many places are tried for each zone that is kept', 5, 2, 10),
    links: real('Links for each zone. At the least, the map is a tree', 1.5, 0.9, 2),
    disorder: odds('How far chance, rather than length, chooses the links', 0.25),
    nameLength: counts('The length of a one-word name. Once those run out, names have two words', [5, 10], 5, 14, 'letters'),
    security: curve({ meaning: "An owned zone's security level, rounded, by its owner's presence", default: [[0.2, 1], [1, 3]], min: 0, max: 3 }),
  }),
  tutorial: section('The reach of each role, before `influence` scales it', {
    protagonist: count('Of the faction with the most territory', 6, 1, 16, 'jumps'),
    antagonist: count('Of its enemy', 6, 1, 16, 'jumps'),
    buffer: count('Of the faction between them', 4, 1, 16, 'jumps'),
    questGiver: count('Of the faction that the player must visit', 2, 0, 16, 'jumps'),
    neutral: count('Of the two others', 4, 0, 16, 'jumps'),
  }),
  sector: section('Corporations and bosses', {
    corporations: count('How many are drawn from the catalogue', 8, 1, 12),
    reach: counts("A corporation's reach, before `influence` scales it", [3, 5], 0, 16, 'jumps'),
    homeTries: count('How many zones are tried for each home. More spreads the homes further', 8, 1, 64),
    relations: span('Between two corporations', [-1, 0.8], -1, 1),
    bosses: count('How many chokepoints hold a boss, if the way is long enough', 3, 0, 3),
    grace: count('The least distance from the entrance to a boss', 3, 1, 8, 'jumps'),
  }),
  zone: section('The size of a zone and its subzones', {
    radius: curve({ meaning: 'By density', unit: 'units', default: [[0, 1200], [1, 2500]], min: 200, max: 100_000 }),
    mass: curve({ meaning: 'By density', default: [[0, 2500], [1, 9000]], min: 1, max: 1e7 }),
    rim: real('The share of the radius that is kept clear for wormholes', 0.1, 0.05, 0.5),
    subzones: counts('How many circles are packed, where they fit', [2, 4], 1, 12),
    firstSubzone: span("The largest circle's radius, as a share of the room", [0.55, 0.72], 0.2, 1),
    leastSubzone: real('The radius of the smallest circle', 220, 10, 100_000, 'units'),
    packingTries: count('How many places are tried for each circle', 32, 1, 256),
    mostBodies: count('The limit on bodies', 40, 2, 256),
  }),
  systems: section('How a system shares out its mass', {
    centralMass: span("The centre's share", [0.8, 0.93], 0.5, 0.99),
    orbiters: counts('How many orbiters share the rest, where they fit', [3, 8], 1, 16),
    unevenness: real('How unequal their shares are', 2, 0, 4),
    gap: real('The least room between the paths of orbiters, where stations fly', 48, 8, 1000, 'units'),
    moonGap: real('The least room between a body and its moon or its twin', 10, 1, 1000, 'units'),
    rosette: odds('The chance that an orbiter becomes equal bodies on one orbit', 0.1),
    rosetteSize: counts('How many bodies that makes', [3, 6], 2, 8),
    satellites: curve({ meaning: "The chance of moons, by the orbiter's mass", default: [[10, 0], [40, 0.35], [150, 0.8]], min: 0, max: 1 }),
    satelliteCount: counts('How many moons', [1, 2], 1, 6),
    satelliteMass: span("A moon's share of the orbiter's mass", [0.02, 0.07], 0.001, 0.1),
    binary: odds('The chance that a centre or a lone orbiter splits in two', 0.15),
    binaryMass: span("The lighter twin's share", [0.3, 0.5], 0.05, 0.5),
    belt: odds('The chance that a lone orbiter crumbles into a belt', 0.3),
    beltWidth: span("A belt's width", [40, 90], 1, 1000, 'units'),
    period: real('The period of an orbit at a distance of 100', 110, 1, 100_000, 'seconds'),
    periodPower: real("Period grows with this power of distance. Kepler's is 1.5", 1.25, 0.5, 2),
  }),
  bodies: section('What mass makes of a body', {
    planet: real('The least mass of a planet; lighter bodies are planetoids', 10, 0.01, 1e7),
    gasGiant: real('The least mass of a gas giant', 120, 0.01, 1e7),
    sun: real('The least mass of a sun', 600, 0.01, 1e7),
    radius: curve({ meaning: 'By mass', unit: 'units', default: [[0, 5], [10, 15], [45, 32], [120, 60], [600, 85], [8000, 150]], min: 1, max: 10_000 }),
    wellDepth: curve({ meaning: 'The pull at the surface, by mass', unit: 'units a second squared', default: [[0, 1], [10, 3], [120, 7], [600, 10], [8000, 15]], min: 0, max: 1000 }),
    wellReach: curve({ meaning: 'How far from the centre the pull ends, by mass', unit: 'units', default: [[0, 20], [10, 60], [120, 200], [600, 320], [8000, 650]], min: 1, max: 100_000 }),
    bands: counts('How many bands a sun or a gas giant has', [5, 11], 1, 32),
  }),
  planets: section('How rocky bodies look. These change nothing else in a zone', {
    ice: odds('The chance of ice rather than rock', 0.5),
    active: odds('The chance of lava or cracks', 0.5),
    eroded: odds('The chance of gullies', 0.25),
    aeolian: odds('The chance of dunes', 0.25),
  }),
  traffic: section('What factions build and fly. Presence is 1 at home, and fades to 0 one jump beyond reach', {
    stations: curve({ meaning: "The mean number of stations, by the owner's presence", default: [[0, 0.4], [1, 3]], min: 0, max: 16 }),
    trojans: odds('The chance that a station lies at L4 or L5, where there is room, rather than L2', 0.3),
    ships: curve({ meaning: "The mean number of a faction's ships, by its presence", default: [[0, 1], [1, 12]], min: 0, max: 64 }),
    mostShips: count("The limit on ships, a boss among them, besides the player's", 24, 1, 256),
    clearance: real('The room that is sought around a ship at the start', 30, 0, 1000, 'units'),
  }),
};

type Given = Resolved<typeof SETTINGS>;
export type Settings = Given & { readonly zones: number; readonly influence: number };
export type SettingChanges = {
  readonly [Key in keyof Settings]?: Settings[Key] extends number ? number : Partial<Settings[Key]>;
};

export const KIND = choice({ meaning: 'Which rules place the factions', names: GALAXY_KINDS, default: 'tutorial' });
export const GALAXY_OPTIONS = { kind: KIND, seed, ...SETTINGS };

/** Any zone may be a home, so even the smallest must have room for a centre, a planet and its station. */
function checkRoom({ zone, systems, bodies }: Given, path: Path): void {
  const refuse = (message: string, ...keys: string[]): never => {
    throw new InputError(message, [...path, ...keys]);
  };
  if (!(bodies.planet < bodies.gasGiant && bodies.gasGiant <= bodies.sun)) {
    const given = `${bodies.planet}, ${bodies.gasGiant} and ${bodies.sun}`;
    refuse(`bodies.planet, bodies.gasGiant and bodies.sun are ${given}; expected them to rise`, 'bodies');
  }
  const planetRadii = bodies.radius.filter(([mass]) => mass < bodies.gasGiant).map(([, radius]) => radius);
  const widestPlanet = Math.max(valueAt(bodies.radius, bodies.gasGiant), ...planetRadii);
  const room = highest(bodies.radius) + 2 * widestPlanet + 2 * systems.gap;
  const leastRadius = Math.ceil(room / ((1 - zone.rim) * zone.firstSubzone[0]));
  if (lowest(zone.radius) < leastRadius) {
    const remedy = `expected at least ${leastRadius}, to hold a sun, a planet and a station, or else a smaller bodies.radius or systems.gap`;
    refuse(`zone.radius falls to ${lowest(zone.radius)}; ${remedy}`, 'zone', 'radius');
  }
  const leastMass = 4 * bodies.planet * zone.subzones[1];
  if (lowest(zone.mass) < leastMass) {
    const remedy = `expected at least ${leastMass}, the mass of four planets for each subzone`;
    refuse(`zone.mass falls to ${lowest(zone.mass)}; ${remedy}`, 'zone', 'mass');
  }
}

/** Fills in what the kind decides, and refuses settings that cannot hold together. */
export function resolveSettings(kind: GalaxyKind, given: Given, path: Path = []): Settings {
  checkRoom(given, path);
  return { ...given, zones: given.zones ?? KINDS[kind].zones, influence: given.influence ?? KINDS[kind].influence };
}
