/** Galaxies and zones as plain JSON data. Every number that refers to a thing is its index in its list. */
import type { Vector3 } from '../input/parameter.ts';
import type { Seed } from '../input/seed.ts';
import type { Switches } from '../planet/parameters.ts';
import type { Loadout, Tastes, WeaponName } from './catalogue.ts';
import type { GalaxyKind, Settings } from './settings.ts';

export type Point = readonly [x: number, y: number];

/** A wormhole between two zones, the lower index first. */
export type Link = readonly [from: number, to: number];

export const ROLES = ['protagonist', 'antagonist', 'buffer', 'questGiver', 'neutral', 'corporation'] as const;
export type Role = (typeof ROLES)[number];

export interface Faction {
  readonly id: number;
  readonly name: string;
  readonly color: string;
  readonly role: Role;
  readonly home: number;
  /** How many jumps from home it reaches. */
  readonly influence: number;
  /** Towards each faction, from −1 (war) to 1 (alliance). Mutual, and 1 towards itself. */
  readonly relations: readonly number[];
  /** Towards the player at the start, on the same scale. */
  readonly standing: number;
  readonly tastes: Tastes;
}

/** A zone as the map shows it. */
export interface MapZone {
  readonly id: number;
  readonly name: string;
  readonly seed: Seed;
  /** On the map, whose origin is its middle. */
  readonly position: Point;
  /** From 0 to 1. */
  readonly density: number;
  readonly owner: number | null;
  /** 0 where nobody rules, and up to 3 around a home. */
  readonly security: number;
  readonly boss: boolean;
  /** Where present, this is used as it stands, and nothing is generated. */
  readonly contents?: Contents;
}

export const REPAIRS = ['influence', 'chokepoints'] as const;
export type Repair = (typeof REPAIRS)[number];

export interface Galaxy {
  readonly format: number;
  readonly kind: GalaxyKind;
  readonly seed: Seed;
  readonly entrance: number;
  readonly exit: number | null;
  /** The zones that are known at the start. */
  readonly discovered: readonly number[];
  /** What had to be changed for the layout to meet the rules of its kind. */
  readonly repairs: readonly Repair[];
  readonly settings: Settings;
  readonly factions: readonly Faction[];
  readonly zones: readonly MapZone[];
  readonly links: readonly Link[];
}

/** A point that circles its parent counter-clockwise. A parent comes before its children. */
export interface Orbit {
  /** `null` for orbit 0, the middle of the zone. */
  readonly parent: number | null;
  readonly distance: number;
  /** In seconds; 0 for a point that stands still beside its parent. */
  readonly period: number;
  /** The angle from +x at time 0, in radians. */
  readonly phase: number;
}

/** A circle that holds one system. */
export interface Subzone {
  readonly orbit: number;
  readonly radius: number;
}

export interface Well {
  /** The pull at the body's surface, in units a second squared. */
  readonly depth: number;
  /** The distance from the body's centre at which the pull ends. */
  readonly reach: number;
}

interface Mass {
  readonly orbit: number;
  readonly radius: number;
  readonly mass: number;
  readonly well: Well;
}

/** One stripe of a body, from south to north. The widths add up to 1. */
export interface Band {
  readonly width: number;
  readonly color: string;
}

export interface GasBody extends Mass {
  readonly kind: 'sun' | 'gasGiant';
  /** The light tone and the dark one, between which the bands lie. */
  readonly colors: readonly [light: string, dark: string];
  readonly bands: readonly Band[];
}

export interface RockyBody extends Mass {
  readonly kind: 'planet' | 'planetoid';
  /** For `planet()` or `loadDefinition()`. */
  readonly planet: Switches & { readonly seed: Seed };
}

export type Body = GasBody | RockyBody;

/** A ring of rubble around an orbit's point. */
export interface Belt {
  readonly orbit: number;
  readonly inner: number;
  readonly outer: number;
  readonly period: number;
  readonly mass: number;
}

export const LAGRANGE_POINTS = ['L2', 'L4', 'L5'] as const;

export interface Station {
  /** Unique in the galaxy. */
  readonly key: string;
  /** `null` for a free port. */
  readonly faction: number | null;
  readonly orbit: number;
  readonly radius: number;
  /** The rocky body at whose Lagrange point it lies. */
  readonly host: number;
  readonly point: (typeof LAGRANGE_POINTS)[number];
  /** A unit direction from the centre of the host, for `surfaceAt`. */
  readonly dockSite: Vector3;
}

export interface Turret {
  readonly station: number;
  readonly orbit: number;
  readonly radius: number;
  readonly weapon: WeaponName;
}

export interface PlayerShip {
  /** At time 0. */
  readonly position: Point;
  /** In radians from +x. */
  readonly heading: number;
  readonly loadout: Loadout;
}

export interface Ship extends PlayerShip {
  /** `null` for a boss. */
  readonly faction: number | null;
  /** A boss is hostile whatever the relations. */
  readonly boss: boolean;
  /** Four orbits to visit in turn. Most carry a body or a station, so a pilot must stand off. */
  readonly patrol: readonly number[];
}

export interface Contents {
  readonly radius: number;
  /** Of all its bodies and belts. */
  readonly mass: number;
  readonly orbits: readonly Orbit[];
  readonly subzones: readonly Subzone[];
  readonly bodies: readonly Body[];
  readonly belts: readonly Belt[];
  readonly stations: readonly Station[];
  readonly turrets: readonly Turret[];
  readonly ships: readonly Ship[];
  /** Only at the entrance. */
  readonly player: PlayerShip | null;
}

/** The mouth of a wormhole. */
export interface Exit {
  readonly to: number;
  readonly position: Point;
  readonly radius: number;
}

export interface Zone extends Omit<MapZone, 'contents'>, Contents {
  readonly exits: readonly Exit[];
}
