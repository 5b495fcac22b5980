/** Who may connect: a token for each player, and perhaps an invitation that gives newcomers theirs. */
import { randomBytes } from 'node:crypto';
import { InputError, refusal } from '../../input/error.ts';
import type { Save } from '../storage/save.ts';
import type { Admission, Records } from '../storage/store.ts';
import { sha256 } from './hash.ts';
import { OWNER, playerId } from './simulation.ts';

export interface Holder {
  readonly id: string;
  readonly token: string;
}

const newSecret = (): string => randomBytes(18).toString('base64url');

/** Every change is stored before it takes effect. */
export class Keyring {
  /** Those who have a token, owner first. */
  holders: readonly Holder[] = [];
  isInviting = false;
  readonly #save: Save;
  #tokens: readonly string[] = [];
  #admission: Admission = {};
  #capacity = 1;
  /** By the hash of their token, so the time of a lookup tells nothing of any token. */
  #players = new Map<string, string>();

  constructor(save: Save, { tokens = [], admission = {} }: Partial<Records> = {}) {
    this.#save = save;
    this.#adopt(tokens, admission);
  }

  /** The secret of the invitation, if there is one that works. */
  get invite(): string | undefined {
    return (this.isInviting && this.#admission.invite) || undefined;
  }

  /** How many more newcomers an invitation may admit. */
  get room(): number {
    return Math.max(0, this.#capacity - this.holders.length);
  }

  /** With an invitation, only the owner is sure of a token from the start. Otherwise that many players are. */
  open(players: number, isInviting: boolean): void {
    [this.#capacity, this.isInviting] = [players, isInviting];
    const lacking = (isInviting ? 1 : players) - this.holders.length;
    if (lacking > 0) this.#store([...this.#tokens, ...Array.from({ length: lacking }, newSecret)]);
    if (isInviting && this.#admission.invite === undefined) this.renewInvite();
  }

  playerWith(token: string): string | undefined {
    return this.#players.get(sha256(token));
  }

  isInvite(secret: string): boolean {
    return this.invite !== undefined && sha256(secret) === sha256(this.invite);
  }

  /** A new player, if there is room. Numbers are never used again, so nobody inherits what a removed player had. */
  admit(): Holder | undefined {
    if (this.room === 0) return undefined;
    this.#store([...this.#tokens, newSecret()]);
    return this.holders.at(-1);
  }

  renewInvite(): void {
    if (!this.isInviting) throw new InputError('this daemon was not started with an invitation');
    this.#store(this.#tokens, { invite: newSecret() });
  }

  revokeInvite(): void {
    this.#store(this.#tokens, { invite: null });
  }

  remove(player: string): void {
    const guests = this.holders.filter(({ id }) => id !== OWNER).map(({ id }) => id);
    if (!guests.includes(player)) throw refusal(['player'], player, 'the id of a player other than the owner');
    const tokens = this.#tokens.map((token, index) => (playerId(index + 1) === player ? newSecret() : token));
    this.#store(tokens, { removed: [...(this.#admission.removed ?? []), player] });
  }

  #store(tokens: readonly string[], changes?: Admission): void {
    const admission = { ...this.#admission, ...changes };
    this.#save.write({ tokens, ...(changes && { admission }) });
    this.#adopt(tokens, admission);
  }

  #adopt(tokens: readonly string[], admission: Admission): void {
    const removed = new Set(admission.removed);
    [this.#tokens, this.#admission] = [tokens, admission];
    this.holders = tokens
      .map((token, index) => ({ id: playerId(index + 1), token }))
      .filter(({ id }) => !removed.has(id));
    this.#players = new Map(this.holders.map(({ id, token }) => [sha256(token), id]));
  }
}
