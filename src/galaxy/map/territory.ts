/** Who rules where. */
import type { Faction, Link, Repair } from '../types.ts';

/** What the rules of a kind decide. */
export interface Layout {
  readonly links: readonly Link[];
  readonly factions: readonly Faction[];
  readonly entrance: number;
  readonly exit: number | null;
  readonly bosses: readonly number[];
  readonly repairs: readonly Repair[];
}

export interface Claim {
  /** From the faction's home to each zone. */
  readonly jumps: readonly number[];
  readonly influence: number;
}

/** The nearest home that reaches a zone. A tie goes to the earlier faction. */
export function ownerOf(claims: readonly Claim[], zone: number): number | null {
  let owner: number | null = null;
  claims.forEach(({ jumps, influence }, faction) => {
    if (jumps[zone] <= influence && (owner === null || jumps[zone] < claims[owner].jumps[zone])) owner = faction;
  });
  return owner;
}

/** 1 at home, falling evenly to 0 one jump beyond the faction's reach. */
export const presenceAt = (jumps: number, influence: number): number => Math.max(0, 1 - jumps / (influence + 1));
