/** The routes by which a newcomer gets a token of their own, and by which the owner says who may come. */
import type { IncomingMessage } from 'node:http';
import type { Guests } from '../../contract/documents.ts';
import { InputError } from '../../input/error.ts';
import { newSeat, OWNER } from '../simulation/simulation.ts';
import { Allowance } from './allowance.ts';
import type { Audience } from './audience.ts';

/** A body that is text is a reason. Any other is sent as JSON. */
export type Answer = readonly [status: number, body: string | object];

/** For each network address, whether or not its requests succeed. */
const REQUESTS = { aSecond: 2, burst: 20 };
const MOST_ADDRESSES = 4096;

export const bearerOf = ({ headers }: IncomingMessage): string => headers.authorization?.replace(/^Bearer /, '') ?? '';

export class Invitations {
  readonly #audience: Audience;
  readonly #allowances = new Map<string, Allowance>();

  constructor(audience: Audience) {
    this.#audience = audience;
  }

  /** Undefined for a request that is for no route of these. */
  answer(request: IncomingMessage): Answer | undefined {
    const [route, { keyring }] = [`${request.method} ${request.url}`, this.#audience.authority.ledger];
    const [, removed] = /^DELETE \/guests\/(\w+)$/.exec(route) ?? [];
    try {
      if (route === 'POST /invite') return this.#redeem(request);
      if (!removed && !['GET /guests', 'PUT /invite', 'DELETE /invite'].includes(route)) return undefined;
      if (keyring.playerWith(bearerOf(request)) !== OWNER) return [403, "this needs the owner's token"];
      if (removed) this.#audience.remove(removed);
      else if (route === 'PUT /invite') keyring.renewInvite();
      else if (route === 'DELETE /invite') keyring.revokeInvite();
      return [200, this.#guests()];
    } catch (error) {
      if (error instanceof InputError) return [400, error.message];
      // Its message has the path of the save, which is not for newcomers.
      return [503, 'the daemon cannot write its save'];
    }
  }

  #guests(): Guests {
    const { keyring, simulation } = this.#audience.authority.ledger;
    const guests = keyring.holders.slice(1).map(({ id }) => {
      const { name, present } = simulation.session.seats.find((seat) => seat.id === id) ?? newSeat(id);
      return { id, name, present };
    });
    return { inviting: keyring.isInviting, invite: keyring.invite ?? null, room: keyring.room, guests };
  }

  #redeem(request: IncomingMessage): Answer {
    const { keyring } = this.#audience.authority.ledger;
    if (!this.#mayAsk(request.socket.remoteAddress ?? '')) return [429, 'too many are asking at once; try again soon'];
    if (!keyring.isInvite(bearerOf(request))) return [403, 'this invitation is wrong, or has been revoked'];
    const admitted = keyring.admit();
    return admitted ? [200, admitted] : [409, 'this game has all the players that it has room for'];
  }

  #mayAsk(address: string): boolean {
    const allowances = this.#allowances;
    if (!allowances.has(address)) {
      for (const [other, { left }] of allowances) if (left >= REQUESTS.burst) allowances.delete(other);
      if (allowances.size >= MOST_ADDRESSES) return false;
      allowances.set(address, new Allowance(REQUESTS.aSecond, REQUESTS.burst));
    }
    const allowance = allowances.get(address) as Allowance;
    return allowance.left >= 1 && allowance.spend() >= 0;
  }
}
