/** A small hand-made world for tests, with one of everything a short flight from the start. */
import { BOSS_LOADOUT, PLAYER_LOADOUT } from '../../galaxy/catalogue.ts';
import { galaxy } from '../../galaxy/galaxy.ts';
import type { Contents, Galaxy, Orbit, RockyBody, Ship } from '../../galaxy/types.ts';

/** The tutorial's first two factions: friendly to the player, and at war with both. */
const [FRIEND, FOE] = [0, 1];
const QUARTER = Math.PI / 2;

const fixed = (distance: number, phase: number): Orbit => ({ parent: 0, distance, period: 0, phase });
const MIDDLE: Orbit = { parent: null, distance: 0, period: 0, phase: 0 };

const PLANET: RockyBody = {
  kind: 'planet',
  orbit: 2,
  radius: 24,
  mass: 28,
  well: { depth: 4, reach: 110 },
  planet: { seed: 5, material: 'rock', active: false, eroded: true, aeolian: true },
};

function skiff(faction: number, position: Ship['position'], patrol: number[]): Ship {
  const loadout = { hull: 'skiff', drive: 'ion', weapons: ['pulse'], hold: 'locker' } as const;
  return { faction, boss: false, position, heading: 0, loadout, patrol };
}

const EMPTY: Contents = {
  radius: 1200,
  mass: 0,
  orbits: [MIDDLE],
  subzones: [],
  bodies: [],
  belts: [],
  stations: [],
  turrets: [],
  ships: [],
  player: null,
};

/** A sun in the middle, a port to its west, a belt to its east, and a raider to its south. */
const START: Contents = {
  ...EMPTY,
  mass: 730,
  orbits: [
    MIDDLE,
    fixed(600, 0),
    { parent: 0, distance: 400, period: 3000, phase: 2 * QUARTER },
    { parent: 0, distance: 450, period: 3000, phase: 2 * QUARTER },
    { parent: 3, distance: 16, period: 3000, phase: QUARTER },
    fixed(800, QUARTER),
    fixed(900, QUARTER),
  ],
  bodies: [
    {
      kind: 'sun',
      orbit: 0,
      radius: 85,
      mass: 700,
      well: { depth: 10, reach: 320 },
      colors: ['#ffd98f', '#f08a2c'],
      bands: [{ width: 1, color: '#fabf6f' }],
    },
    PLANET,
  ],
  belts: [{ orbit: 1, inner: 60, outer: 120, period: 400, mass: 2 }],
  stations: [{ key: 'arena/0', faction: null, orbit: 3, radius: 8, host: 1, point: 'L2', dockSite: [0.8, 0.6, 0] }],
  turrets: [{ station: 0, orbit: 4, radius: 2, weapon: 'cannon' }],
  ships: [skiff(FOE, [0, 800], [5, 6, 5, 6])],
  player: { position: [-520, -40], heading: 0, loadout: PLAYER_LOADOUT },
};

/** A friendly patrol, whose circuit runs past an enemy's. */
const BORDER: Contents = {
  ...EMPTY,
  orbits: [MIDDLE, ...[0, 1, 2, 3].map((stop) => fixed(500, stop * QUARTER)), fixed(620, 1.9 * QUARTER)],
  ships: [{ ...skiff(FRIEND, [300, 0], [1, 2, 3, 4]), loadout: PLAYER_LOADOUT }, skiff(FOE, [-620, 100], [5, 5, 5, 5])],
};

const LAIR: Contents = {
  ...EMPTY,
  ships: [{ faction: null, boss: true, position: [0, 0], heading: 0, loadout: BOSS_LOADOUT, patrol: [0, 0, 0, 0] }],
};

export function arena(): Galaxy {
  const zones = Object.entries({ Start: START, Border: BORDER, Lair: LAIR, Beyond: EMPTY }).map(
    ([name, contents], id) => {
      const position = [0, -120 * id] as const;
      return {
        id,
        name,
        seed: id,
        position,
        density: 0.5,
        owner: null,
        security: 0,
        boss: contents === LAIR,
        contents,
      };
    },
  );
  const links = zones.slice(1).map(({ id }) => [id - 1, id] as const);
  return { ...galaxy({ kind: 'tutorial' }), entrance: 0, exit: 3, discovered: [0, 1], zones, links };
}
