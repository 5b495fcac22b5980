/** All that the space game remembers. What follows from a run's seed is in `places.ts` instead. */
import type { Loadout } from '../../galaxy/catalogue.ts';
import type { Seed } from '../../input/seed.ts';
import type { FactKind } from './facts.ts';

export interface Point {
  x: number;
  y: number;
}

export interface Moving extends Point {
  vx: number;
  vy: number;
}

export type Errand = 'approach' | 'attack' | 'mine' | 'dock' | 'jump';

export type Order =
  | { readonly kind: 'hold' }
  | { readonly kind: 'helm'; readonly thrust: number; readonly turn: number }
  | { readonly kind: 'fly'; readonly x: number; readonly y: number }
  | { readonly kind: Errand | 'docked'; readonly target: number };

/** A ship or a turret. */
export interface Craft extends Moving {
  readonly id: number;
  readonly role: 'player' | 'patrol' | 'boss' | 'turret';
  /** The player whose ship it is. */
  readonly pilot: string | null;
  readonly faction: number | null;
  /** Its index among the generated zone's ships, or its turrets. For a player's ship, the order of enrolment. */
  readonly index: number;
  loadout: Loadout;
  radius: number;
  /** Its heading, as a unit vector. */
  hx: number;
  hy: number;
  health: number;
  heat: number;
  jammed: boolean;
  /** The seconds until each weapon can fire. */
  reloads: number[];
  /** Whether its player holds the trigger. */
  firing: boolean;
  /** In whole units of ore. */
  cargo: number;
  /** How much of the next unit it has mined. */
  drilled?: number;
  order: Order;
  /** The craft that it is fighting. */
  enemy: number | null;
  /** The index of the next stop on its patrol. */
  stop: number;
}

export interface Shot extends Moving {
  readonly id: number;
  readonly shooter: number;
  /** An aimed shot passes every other craft. One with no target hits the first. */
  readonly target: number | null;
  readonly byPlayer: boolean;
  /** What the shooter is called, since a shot can outlive it. */
  readonly source?: string;
  readonly damage: number;
  secondsLeft: number;
}

export interface Crate extends Point {
  readonly id: number;
  ore: number;
}

export interface Blast extends Point {
  readonly id: number;
  readonly radius: number;
  secondsLeft: number;
}

/** A zone that a player has entered. It stands still while none is there. */
export interface ZoneState {
  readonly id: number;
  /** The steps that it has run. */
  age: number;
  crafts: Craft[];
  shots: Shot[];
  crates: Crate[];
  blasts: Blast[];
  /** What is left in each deposit that has been found, by its id. */
  readonly ore: Record<number, number>;
}

export interface Pilot {
  readonly ship: number;
  zone: number;
  credits: number;
  /** The hostile craft on its sensors. */
  contacts: number[];
  /** Oldest first. */
  log: string[];
  /** What destroyed its ship. */
  fate?: string;
}

export interface Run {
  readonly kind: 'tutorial' | 'sector' | 'arena';
  readonly seed: Seed;
  outcome: 'won' | 'lost' | null;
  readonly discovered: number[];
  /** The players' standing with each faction, from −1 to 1. */
  readonly standing: number[];
  readonly zones: Record<number, ZoneState>;
  /** By player. */
  readonly pilots: Record<string, Pilot>;
  nextId: number;
}

export interface SpaceState {
  /** For the first game, if that is given none. */
  readonly seed: Seed;
  tutorialPassed: boolean;
  /** Which facts stop compressed time. */
  readonly attention: Record<FactKind, boolean>;
  run: Run | null;
}

export const HOLD: Order = Object.freeze({ kind: 'hold' });

export function distance(a: Point, b: Point): number {
  const x = b.x - a.x;
  const y = b.y - a.y;
  return Math.sqrt(x * x + y * y);
}

export function craftIn({ crafts }: ZoneState, id: number | null): Craft | undefined {
  return id === null ? undefined : crafts.find((craft) => craft.id === id);
}

export const isDocked = ({ order }: Craft): boolean => order.kind === 'docked';
