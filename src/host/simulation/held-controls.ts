/** Remembers which controls each player holds down, so that they can be let go for a player who has gone. */
import type { Send, Value } from '../../contract/actions.ts';
import { isJsonObject, type Json } from '../../contract/json.ts';
import type { Surface } from '../../contract/surfaces.ts';
import type { Entry } from '../storage/store.ts';
import type { Request } from './simulation.ts';

const isHeldKey = (value: Value | undefined): boolean => isJsonObject(value) && 'held' in value;

/** What a client would send next if every key came up. */
function atRest(controls: readonly Send[], payload: Json | undefined): Json | undefined {
  if (controls.some(({ payloadFrom }) => isHeldKey(payloadFrom))) return 0;
  if (!isJsonObject(payload)) return payload;
  const isKeyed = (member: string): boolean => controls.some((control) => isHeldKey(control.payload?.[member]));
  return Object.fromEntries(Object.entries(payload).map(([member, value]) => [member, isKeyed(member) ? 0 : value]));
}

export class HeldControls {
  readonly #controls: readonly Send[];
  /** By player and then by operation, the payload that lets go. */
  readonly #releases = new Map<string, Map<string, Json | undefined>>();

  /** `known` is what `releases` gave. */
  constructor(surfaces: Readonly<Record<string, Surface>>, known: readonly Request[] = []) {
    this.#controls = Object.values(surfaces).flatMap(({ controls = [] }) => controls);
    for (const { player, name, payload } of known) this.#heldBy(player).set(name, payload);
  }

  get releases(): Request[] {
    return [...this.#releases.keys()].flatMap((player) => this.releasesOf(player));
  }

  /** Is given each entry of the log, in order. */
  note({ player, name, payload, reason }: Entry): void {
    if (name === 'player.leave' || name === 'player.drop') this.#releases.delete(player);
    const controls = this.#controls.filter(({ operation }) => operation === name);
    if (controls.length === 0 || reason !== undefined) return;
    const [releases, rest] = [this.#heldBy(player), atRest(controls, payload)];
    if (JSON.stringify(rest) === JSON.stringify(payload)) releases.delete(name);
    else releases.set(name, rest);
  }

  releasesOf(player: string): Request[] {
    return [...(this.#releases.get(player) ?? [])].map(([name, payload]) => ({ player, name, payload }));
  }

  #heldBy(player: string): Map<string, Json | undefined> {
    const releases = this.#releases.get(player) ?? new Map<string, Json | undefined>();
    this.#releases.set(player, releases);
    return releases;
  }
}
