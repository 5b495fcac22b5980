/** The parts of ships. Lengths are in zone units and times in seconds. */
import { frozen } from '../input/frozen.ts';

interface Part {
  readonly price: number;
  /** The tastes that it suits. A part with none is never issued to a faction's ship. */
  readonly appeal: Partial<Tastes>;
}

export interface Hull extends Part {
  readonly length: number;
  readonly mass: number;
  /** The damage that destroys it. */
  readonly health: number;
  /** How many weapons it carries. */
  readonly mounts: number;
  /** Weapons cannot fire above this heat. */
  readonly heatCapacity: number;
  /** Heat shed each second. */
  readonly cooling: number;
}

export interface Drive extends Part {
  /** Over the hull's mass, this is the acceleration. */
  readonly thrust: number;
  readonly topSpeed: number;
  /** In radians a second. */
  readonly turnRate: number;
}

export interface Weapon extends Part {
  readonly damage: number;
  readonly range: number;
  readonly shotSpeed: number;
  /** The time between shots. */
  readonly reload: number;
  /** Added by each shot. */
  readonly heat: number;
}

export interface Hold extends Part {
  readonly capacity: number;
  /** Cargo taken from a belt each second. */
  readonly miningRate: number;
}

// prettier-ignore
const hulls = {
  skiff:       { length: 2,   mass: 8,  health: 60,  mounts: 1, heatCapacity: 60,  cooling: 14, price: 400,  appeal: { speed: 1 } },
  cutter:      { length: 2.6, mass: 10, health: 110, mounts: 2, heatCapacity: 100, cooling: 20, price: 900,  appeal: { speed: 0.4, firepower: 0.6 } },
  hauler:      { length: 3.4, mass: 14, health: 150, mounts: 1, heatCapacity: 70,  cooling: 14, price: 1000, appeal: { cargo: 0.8, armour: 0.2 } },
  frigate:     { length: 4,   mass: 16, health: 220, mounts: 3, heatCapacity: 140, cooling: 26, price: 2400, appeal: { armour: 0.7, firepower: 0.3 } },
  dreadnought: { length: 7,   mass: 26, health: 700, mounts: 4, heatCapacity: 240, cooling: 36, price: 9000, appeal: {} },
} satisfies Record<string, Hull>;

// prettier-ignore
const drives = {
  ion:    { thrust: 360, topSpeed: 45, turnRate: 2.6, price: 200,  appeal: { cargo: 1 } },
  plasma: { thrust: 440, topSpeed: 60, turnRate: 3.2, price: 550,  appeal: { firepower: 0.6, speed: 0.4 } },
  fusion: { thrust: 640, topSpeed: 50, turnRate: 2,   price: 800,  appeal: { armour: 1 } },
  torch:  { thrust: 560, topSpeed: 80, turnRate: 3.6, price: 1500, appeal: { speed: 1 } },
} satisfies Record<string, Drive>;

// prettier-ignore
const weapons = {
  pulse:   { damage: 6,  range: 160, shotSpeed: 260, reload: 0.35, heat: 6,  price: 150,  appeal: { cargo: 0.7, speed: 0.3 } },
  flak:    { damage: 3,  range: 100, shotSpeed: 220, reload: 0.12, heat: 3,  price: 350,  appeal: { speed: 1 } },
  cannon:  { damage: 20, range: 190, shotSpeed: 190, reload: 0.9,  heat: 16, price: 600,  appeal: { armour: 0.7, firepower: 0.3 } },
  railgun: { damage: 42, range: 320, shotSpeed: 520, reload: 1.8,  heat: 38, price: 1400, appeal: { firepower: 1 } },
} satisfies Record<string, Weapon>;

// prettier-ignore
const holds = {
  locker: { capacity: 10, miningRate: 0.5, price: 50,  appeal: { speed: 0.6, firepower: 0.4 } },
  bay:    { capacity: 30, miningRate: 1.5, price: 300, appeal: { armour: 0.7, cargo: 0.3 } },
  silo:   { capacity: 80, miningRate: 3,   price: 900, appeal: { cargo: 1 } },
} satisfies Record<string, Hold>;

export type HullName = keyof typeof hulls;
export type DriveName = keyof typeof drives;
export type WeaponName = keyof typeof weapons;
export type HoldName = keyof typeof holds;

export const CATALOGUE: {
  readonly hulls: Readonly<Record<HullName, Hull>>;
  readonly drives: Readonly<Record<DriveName, Drive>>;
  readonly weapons: Readonly<Record<WeaponName, Weapon>>;
  readonly holds: Readonly<Record<HoldName, Hold>>;
} = frozen({ hulls, drives, weapons, holds });

export const PLAYER_LOADOUT: Loadout = frozen({
  hull: 'cutter',
  drive: 'plasma',
  weapons: ['pulse', 'pulse'],
  hold: 'bay',
});

export const BOSS_LOADOUT: Loadout = frozen({
  hull: 'dreadnought',
  drive: 'fusion',
  weapons: ['railgun', 'cannon', 'cannon', 'flak'],
  hold: 'silo',
});

export const TURRET_WEAPON: WeaponName = 'cannon';

/** What a faction looks for in a ship, each from 0 to 1. */
export interface Tastes {
  readonly armour: number;
  readonly speed: number;
  readonly firepower: number;
  readonly cargo: number;
}

/** Keys of `CATALOGUE`. */
export interface Loadout {
  readonly hull: HullName;
  readonly drive: DriveName;
  readonly weapons: readonly WeaponName[];
  readonly hold: HoldName;
}
