/** What a game is: plain state, and the rules that change and show it. */
import type { z } from 'zod';
import type { Field } from '../../contract/fields.ts';
import type { Row } from '../../contract/rows.ts';
import type { Surface } from '../../contract/surfaces.ts';
import type { Vector3 } from '../../contract/values.ts';
import type { Seed } from '../../input/seed.ts';
import type { Asset } from './asset.ts';

export interface Player {
  readonly id: string;
  /** From 1. */
  readonly number: number;
  readonly name: string;
  readonly owner: boolean;
}

/** Something that happened in a step. */
export interface Fact {
  readonly kind: string;
  readonly text?: string;
  /** Keeps the text from all but this player. */
  readonly player?: string;
}

export interface Moment {
  /** Those who are connected. */
  readonly players: readonly Player[];
  /** The steps taken so far, counting any that is under way. */
  readonly tick: number;
  /** In simulated seconds. */
  readonly time: number;
}

export interface Step extends Moment {
  /** Always 1/30. */
  readonly seconds: number;
  readonly report: (fact: Fact) => void;
}

/** A moment, and the player who acts or looks. */
export interface Context extends Moment {
  readonly player: Player;
}

export interface Operation<State, Payload = unknown> {
  readonly description?: string;
  /** Without one, it takes no payload. */
  readonly payload?: z.ZodType<Payload>;
  readonly ownerOnly?: boolean;
  /** Once it is accepted, any interruption ends and compressed time drops to 1×. A pause stays. */
  readonly resetsClock?: boolean;
  /** Changes the state. To reject the operation, change nothing and return the reason. */
  apply(state: State, payload: Payload, context: Context): string | void;
}

export interface GameDocument<State> {
  readonly schema: z.ZodType;
  /** What this player may see, as JSON. */
  read(state: State, context: Context): unknown;
  /** Says that it is the same for all players, so it is read once for all. It may not use `context.player`. */
  readonly shared?: boolean;
  /** Says that it is a list whose items never change once they are in it. Only the new ones are looked at and sent. */
  readonly growing?: boolean;
  /** While this stays the same, a large document is not read again. A growing one starts afresh when it changes. */
  revision?(state: State, context: Context): number | string;
}

export interface SceneRow extends Omit<Row, 'asset' | 'position'> {
  readonly position: Vector3;
  /** A row that has one travels in frames, and clients interpolate it. */
  readonly velocity?: Vector3;
  readonly asset?: Asset;
}

export interface Scene {
  readonly rows?: readonly SceneRow[];
  readonly fields?: Readonly<Record<string, Field>>;
  /** Those that no row uses, such as a backdrop. */
  readonly assets?: readonly Asset[];
}

/** A player is shown the rows that reach within `distance` of `position`. */
export interface Vicinity {
  readonly position: Vector3;
  readonly distance: number;
}

export interface Game<State = unknown, Payloads = Record<string, unknown>> {
  /** Stored in a save, which no other game then opens. */
  readonly name?: string;
  /** Of the state's shape; 1 unless given. An older save goes through `migrate`. */
  readonly version?: number;
  /**
   * The game as it was at earlier versions. With one, a save of that version opens even if its daemon was killed, and
   * `replay` can follow it across the migration.
   */
  readonly earlier?: readonly Rules[];
  /** Takes the clock's operations away, so it always runs at 1×. */
  readonly realTime?: boolean;
  /** Loads what the rules need, before any of them runs. */
  prepare?(): Promise<void>;
  /** The state must stay plain JSON, and hold all that the rules remember. */
  init(options: { readonly seed: Seed }): State;
  migrate?(state: unknown, version: number): State;
  step(state: State, step: Step): void;
  /** Whether a fact interrupts compressed time. Without this, all do. */
  attends?(state: State, fact: Fact): boolean;
  /** Whether a player other than the owner may use the clock's operations now. Without this, none may. */
  sharesClock?(state: State, context: Context): boolean;
  /** When a player's first connection opens, and when their last one closes. */
  join?(state: State, context: Context): void;
  leave?(state: State, context: Context): void;
  readonly operations: { readonly [Name in keyof Payloads]: Operation<State, Payloads[Name]> };
  readonly documents?: Readonly<Record<string, GameDocument<State>>>;
  /** What this player may see of the world. */
  readonly scenes?: Readonly<Record<string, (state: State, context: Context) => Scene>>;
  /** The scenes that are the same for all players, and so are read once for all. They may not use `context.player`. */
  readonly sharedScenes?: readonly string[];
  /** By scene: limits its rows to those near a player. A function that gives undefined limits nothing. */
  readonly near?: Readonly<Record<string, (state: State, context: Context) => Vicinity | undefined>>;
  readonly surfaces: Readonly<Record<string, Surface>>;
}

/** The part of a game that changes its state. */
export type Rules = Omit<Game, 'earlier' | 'documents' | 'scenes' | 'sharedScenes' | 'near' | 'surfaces'>;

export const nameOf = ({ name = 'game' }: Game): string => name;
export const versionOf = ({ version = 1 }: Rules): number => version;

/** The rules that a game has for one of its versions. */
export function rulesOf(game: Game, version: number): Rules | undefined {
  return [game, ...(game.earlier ?? [])].find((rules) => versionOf(rules) === version);
}

export async function prepareGame(game: Game): Promise<void> {
  for (const rules of [game, ...(game.earlier ?? [])]) await rules.prepare?.();
}
