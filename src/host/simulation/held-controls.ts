/** Remembers which controls each player holds down, so that they can be let go for a player who has gone. */
import type { Send, Value } from '../../contract/actions.ts';
import { isJsonObject, memberOf, type Json } from '../../contract/json.ts';
import type { Surface } from '../../contract/surfaces.ts';
import type { Entry } from '../storage/store.ts';
import type { Request } from './simulation.ts';

const isHeldKey = (value: Value | undefined): boolean => isJsonObject(value) && 'held' in value;

/** The members of a control's payload that never change. They tell apart the controls that share an operation. */
const constantsOf = ({ payload = {} }: Send): [string, Value][] =>
  Object.entries(payload).filter(([, value]) => !isJsonObject(value));

/** What a client would send next for some controls if every key came up. */
function atRest(controls: readonly Send[], payload: Json | undefined): Json | undefined {
  if (controls.some(({ payloadFrom }) => isHeldKey(payloadFrom))) return 0;
  const members = Object.entries(isJsonObject(payload) ? payload : {}).flatMap(([member, value]) => {
    const sources = controls.map((control) => control.payload?.[member]).filter((source) => source !== undefined);
    return sources.length === 0 ? [] : [[member, sources.some(isHeldKey) ? 0 : value] as const];
  });
  return Object.fromEntries(members);
}

function holdsAnyKey({ payload: sources = {}, payloadFrom }: Send, payload: Json | undefined): boolean {
  if (isHeldKey(payloadFrom)) return !!payload;
  return Object.entries(sources).some(([member, source]) => isHeldKey(source) && memberOf(payload, member));
}

export class HeldControls {
  readonly #controls: readonly Send[];
  /** By player and then by control, the operation that lets go. */
  readonly #releases = new Map<string, Map<string, Request>>();

  /** `known` is what `releases` gave. */
  constructor(surfaces: Readonly<Record<string, Surface>>, known: readonly Request[] = []) {
    this.#controls = Object.values(surfaces).flatMap(({ controls = [] }) => controls);
    for (const request of known) this.#heldBy(request.player).set(this.#match(request).key, request);
  }

  get releases(): Request[] {
    return [...this.#releases.keys()].flatMap((player) => this.releasesOf(player));
  }

  isControl(name: string): boolean {
    return this.#controls.some(({ operation }) => operation === name);
  }

  /** Is given each entry of the log, in order. */
  note(entry: Entry): void {
    const { player, name, payload, reason } = entry;
    if (name === 'player.leave' || name === 'player.drop') this.#releases.delete(player);
    if (reason !== undefined || !this.isControl(name)) return;
    const { controls, key } = this.#match(entry);
    if (controls.some((control) => holdsAnyKey(control, payload)))
      this.#heldBy(player).set(key, { player, name, payload: atRest(controls, payload) });
    else this.#releases.get(player)?.delete(key);
  }

  releasesOf(player: string): Request[] {
    return [...(this.#releases.get(player)?.values() ?? [])];
  }

  /** The controls that could have sent a request, and a name for them. */
  #match({ name, payload }: Request): { controls: Send[]; key: string } {
    const controls = this.#controls.filter(
      (control) =>
        control.operation === name &&
        constantsOf(control).every(([member, value]) => memberOf(payload, member) === value),
    );
    return { controls, key: JSON.stringify([name, controls.slice(0, 1).map(constantsOf)]) };
  }

  #heldBy(player: string): Map<string, Request> {
    const releases = this.#releases.get(player) ?? new Map<string, Request>();
    this.#releases.set(player, releases);
    return releases;
  }
}
