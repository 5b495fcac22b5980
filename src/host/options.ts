import { isIP } from 'node:net';
import { LIMITS } from '../contract/limits.ts';
import { declare, flag, integer, number, optional } from '../input/parameter.ts';
import { list } from '../input/record.ts';
import { seed, type Seed } from '../input/seed.ts';
import { LOOPBACK, PORT } from './server/pages.ts';

export interface HostOptions {
  /** Of a new game; 1 unless given. A save keeps its own. */
  readonly seed?: Seed;
  /** A SQLite file, which is made if it is not there. With none, nothing outlives the daemon. */
  readonly save?: string;
  /** 0, the default, picks a free one. */
  readonly port?: number;
  /** The IP address to listen on; loopback unless given. */
  readonly address?: string;
  /** Sites whose pages may connect, beside the daemon's own. */
  readonly origins?: readonly string[];
  /** How many tokens there are to be: 1 unless given, or 8 with `invite`. The first is the owner's. */
  readonly players?: number;
  /** Makes one link that gives each newcomer a token, in place of making them all at the start. */
  readonly invite?: boolean;
  /** Bounds the log to about this many of each player's latest operations. It can then no longer be replayed. */
  readonly keep?: number;
  /** Updates a second. */
  readonly cadence?: number;
  /** Is told of a failed write, and of whatever the game throws. */
  readonly onError?: (error: unknown) => void;
}

export const ORIGIN = declare(
  { meaning: 'A site whose pages may connect', allowed: 'an origin such as "https://example.com"', schema: {} },
  (given) =>
    typeof given === 'string' && /^https?:/.test(given) && URL.canParse(given) ? new URL(given).origin : undefined,
);

export const HOST_PARAMETERS = {
  seed: optional({ ...seed, default: undefined }),
  save: optional(
    declare({ meaning: 'The SQLite file that keeps the game', allowed: 'the name of a file', schema: {} }, (given) =>
      typeof given === 'string' && given !== '' ? given : undefined,
    ),
  ),
  port: { ...PORT, default: 0 },
  address: declare(
    { meaning: 'The address to listen on', default: LOOPBACK, allowed: 'an IP address', schema: {} },
    (given) => (typeof given === 'string' && isIP(given) > 0 ? given : undefined),
  ),
  origins: list(ORIGIN, 64),
  players: optional(
    integer({ meaning: 'How many players get a token: 1, or 8 with an invitation', min: 1, max: LIMITS.players }),
  ),
  invite: flag({ meaning: 'Makes one link that gives each newcomer a token of their own', default: false }),
  keep: optional(
    integer({
      meaning: "Keeps only this many of each player's latest operations, which rules out a replay",
      min: LIMITS.burst,
      max: 1e9,
    }),
  ),
  cadence: number({ meaning: 'Updates a second', default: 20, min: 1, max: 100 }),
  onError: declare<(error: unknown) => void>(
    { meaning: 'Is told of faults', default: (error) => console.error(error), allowed: 'a function', schema: {} },
    (given) => (typeof given === 'function' ? (given as (error: unknown) => void) : undefined),
  ),
};
