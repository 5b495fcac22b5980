/** What the rules are handed for one zone in one step. */
import type { Weapon } from '../../../galaxy/catalogue.ts';
import type { Player } from '../../../host/game/game.ts';
import type { Seed } from '../../../input/seed.ts';
import type { FactKind } from '../facts.ts';
import type { Physics } from '../physics.ts';
import type { Landmark, Place } from '../places.ts';
import type { Craft, Pilot, Point, Run, SpaceState, ZoneState } from '../state.ts';

export interface Locale {
  readonly run: Run;
  readonly zone: ZoneState;
  readonly place: Place;
}

/** A shot's direction, and how long it flies. */
export interface Aim extends Point {
  readonly seconds: number;
}

/** The rules that differ between versions of the game. */
export interface Edition {
  aim(craft: Craft, enemy: Craft, weapon: Weapon): Aim;
  /** One step of mining. It gives the news, if the job is done. */
  mine(turn: Turn, ship: Craft, deposit: Landmark): string | void;
  /** Writes a fact in a pilot's log. */
  note(pilot: Pilot, text: string, kind?: FactKind): void;
  /** Whether pilots are told of their bounties, their trades and what destroyed them. */
  readonly tellsOutcomes: boolean;
  /** The seed of a new game that is given none. */
  nextSeed(state: SpaceState, tick: number): Seed;
  readonly resetsClock: boolean;
}

export interface Turn extends Locale {
  readonly edition: Edition;
  /** Those who are connected. */
  readonly players: readonly Player[];
  readonly seconds: number;
  readonly physics: Physics;
  /** Reports a fact to a craft's player. For any other craft it does nothing. */
  readonly tell: (craft: Craft, kind: FactKind, text: string) => void;
  /** The ships that enter a wormhole. They move once every zone has had its step. */
  readonly departures: { readonly ship: Craft; readonly wormhole: Landmark }[];
}
