/** A game's state and clock. It knows no wall time, storage or sockets, so the same calls always give the same state. */
import { z } from 'zod';
import type { Json } from '../../contract/json.ts';
import { STEPS_A_SECOND } from '../../contract/limits.ts';
import { explain } from '../../contract/schema.ts';
import { suggestName } from '../../input/names.ts';
import type { Context, Fact, Game, Moment, Operation, Player } from '../game/game.ts';
import { CLOCK_OPERATIONS, PLAYER_OPERATIONS, PRESENCE_OPERATIONS, type Controls } from './builtins.ts';
import { sha256 } from './hash.ts';
import type { Seat, Session } from './session.ts';
import { exactText } from './state-text.ts';

/** Players are numbered from 1, and the first owns the daemon. */
export const playerId = (number: number): string => `p${number}`;
export const OWNER = playerId(1);

export const NO_PAYLOAD = z.strictObject({});

export interface Request {
  readonly player: string;
  readonly name: string;
  readonly payload?: Json;
}

function newSeat(id: string): Seat {
  return { id, name: `Player ${id.slice(1)}`, present: false, joined: false };
}

/** An operation that has no use for an absent or null payload is given an empty object. */
function parsePayload({ payload: schema = NO_PAYLOAD }: Operation<never>, given?: Json): z.ZodSafeParseResult<unknown> {
  const result = schema.safeParse(given);
  return result.success || (given ?? null) !== null ? result : schema.safeParse({});
}

export function playerIn({ id, name }: Seat): Player {
  return { id, number: Number(id.slice(1)), name, owner: id === OWNER };
}

export class Simulation {
  readonly game: Game;
  session: Session;
  private readonly builtins: ReadonlyMap<string, Operation<Controls>>;
  /** All that a client may ask for. */
  readonly operations: ReadonlyMap<string, Operation<never>>;

  constructor(game: Game, session: Session) {
    this.game = game;
    this.session = session;
    const builtins = Object.entries({ ...(!game.realTime && CLOCK_OPERATIONS), ...PLAYER_OPERATIONS });
    this.builtins = new Map([...builtins, ...Object.entries(PRESENCE_OPERATIONS)]);
    this.operations = new Map<string, Operation<never>>([...builtins, ...Object.entries(game.operations)]);
  }

  /** The rate at which it should run now. */
  get rate(): number {
    return this.session.interruption ? 0 : this.session.requested;
  }

  /** A player's seat, which is created if the player is new. */
  seatOf(id: string): Seat {
    const { seats } = this.session;
    return seats.find((seat) => seat.id === id) ?? seats[seats.push(newSeat(id)) - 1];
  }

  private moment(): Moment {
    const { tick, seats } = this.session;
    return { tick, time: tick / STEPS_A_SECOND, players: seats.filter(({ present }) => present).map(playerIn) };
  }

  contextOf(id: string): Context {
    return { ...this.moment(), player: playerIn(this.session.seats.find((seat) => seat.id === id) ?? newSeat(id)) };
  }

  step(): void {
    const { game, session } = this;
    const tick = ++session.tick;
    const facts: Fact[] = [];
    const report = (fact: Fact): void => void facts.push(fact);
    const { time, players } = this.moment();
    game.step(session.state, { tick, time, players, seconds: 1 / STEPS_A_SECOND, report });
    if (this.rate <= 1) return;
    const fact = facts.find((candidate) => game.attends?.(session.state, candidate) ?? true);
    if (fact) session.interruption = { kind: fact.kind, text: fact.text, player: fact.player, tick };
  }

  /** Why a client's request cannot reach the rules, if it cannot. */
  screen({ player, name, payload }: Request): string | undefined {
    const operation = this.operations.get(name);
    if (!operation) return `unknown operation "${name}"; ${suggestName(name, [...this.operations.keys()])}`;
    if (operation.ownerOnly && player !== OWNER) return `only the owner may send ${name}`;
    // Only the host's own `send` can come from a player who has never connected.
    const hasJoined = this.session.seats.some(({ id, joined }) => id === player && joined);
    if (this.game.join && !hasJoined && !this.builtins.has(name)) return `${name} needs a player who has connected`;
    const { error } = parsePayload(operation, payload);
    return error && explain(error, 'payload');
  }

  /** Runs a request that has passed `screen`, and returns the reason if the rules reject it. */
  apply({ player, name, payload }: Request): string | undefined {
    const builtin = this.builtins.get(name);
    const operation: Operation<unknown> = builtin ?? this.game.operations[name];
    // The payload is copied through JSON text, so the state can keep a reference to it, and a replay sees the same
    // value.
    const { data: given, error } = parsePayload(
      operation,
      payload === undefined ? payload : (JSON.parse(JSON.stringify(payload)) as Json),
    );
    if (error) throw error;
    const reason = operation.apply(builtin ? this : this.session.state, given, this.contextOf(player));
    return typeof reason === 'string' ? reason : undefined;
  }

  /** Steps up to the tick of a logged request, and replays it as it was first handled. */
  repeat(request: Request & { readonly tick: number; readonly ran: boolean }): void {
    this.stepTo(request.tick);
    if (request.ran) this.apply(request);
  }

  stepTo(tick: number): void {
    while (this.session.tick < tick) this.step();
  }

  text(): string {
    return exactText(this.session);
  }

  hash(): string {
    return sha256(this.text());
  }
}
