/** A game's state and clock. It knows no wall time, storage or sockets, so the same calls always give the same state. */
import { memberOf, type Json } from '../../contract/json.ts';
import { STEPS_A_SECOND } from '../../contract/limits.ts';
import { explain } from '../../contract/schema.ts';
import { suggestName } from '../../input/names.ts';
import type { Context, Fact, Moment, Operation, Player, Rules } from '../game/game.ts';
import { CLOCK_OPERATIONS, PLAYER_OPERATIONS, PRESENCE_OPERATIONS, type Controls } from './builtins.ts';
import { sha256 } from './hash.ts';
import { noticeOf, parsePayload } from './payload.ts';
import { refuseName } from './player-names.ts';
import type { Seat, Session } from './session.ts';
import { exactText } from './state-text.ts';

/** Players are numbered from 1, and the first owns the daemon. */
export const playerId = (number: number): string => `p${number}`;
export const OWNER = playerId(1);

export interface Request {
  readonly player: string;
  readonly name: string;
  readonly payload?: Json;
}

export function newSeat(id: string): Seat {
  return { id, name: `Player ${id.slice(1)}`, present: false, joined: false };
}

export function playerIn({ id, name }: Seat): Player {
  return { id, number: Number(id.slice(1)), name, owner: id === OWNER };
}

const presentIn = (seats: readonly Seat[]): Player[] => seats.filter(({ present }) => present).map(playerIn);

export class Simulation<Of extends Rules = Rules> {
  readonly game: Of;
  session: Session;
  /** Goes up whenever a seat may have changed. */
  seatChanges = 0;
  private readonly builtins: ReadonlyMap<string, Operation<Controls>>;
  /** All that a client may ask for. */
  readonly operations: ReadonlyMap<string, Operation<never>>;

  constructor(game: Of, session: Session) {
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

  moment(): Moment {
    const { tick, seats } = this.session;
    return { tick, time: tick / STEPS_A_SECOND, players: presentIn(seats) };
  }

  contextOf(id: string): Context {
    const { tick, seats } = this.session;
    let players: readonly Player[] | undefined;
    return {
      tick,
      time: tick / STEPS_A_SECOND,
      // Listing everyone for each of them would cost the square of their number, and few rules ask.
      get players(): readonly Player[] {
        return (players ??= presentIn(seats));
      },
      player: playerIn(seats.find((seat) => seat.id === id) ?? newSeat(id)),
    };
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

  /** Whether a player may send the clock's operations. */
  keepsClock(player: string): boolean {
    return player === OWNER || (this.game.sharesClock?.(this.session.state, this.contextOf(player)) ?? false);
  }

  maySend(player: string, name: string): boolean {
    if (player === OWNER || !this.operations.get(name)?.ownerOnly) return true;
    return name in CLOCK_OPERATIONS && this.keepsClock(player);
  }

  /**
   * Why a client's request cannot reach the rules, if it cannot. A replay does not ask again, so a check that is added
   * here changes no saved game.
   */
  screen({ player, name, payload }: Request): string | undefined {
    const operation = this.operations.get(name);
    if (!operation) return `unknown operation "${name}"; ${suggestName(name, [...this.operations.keys()])}`;
    if (!this.maySend(player, name)) return `only the owner may send ${name}`;
    // Only the host's own `send` can come from a player who has never connected.
    const hasJoined = this.session.seats.some(({ id, joined }) => id === player && joined);
    if (this.game.join && !hasJoined && !this.builtins.has(name)) return `${name} needs a player who has connected`;
    const wanted = name === 'player.rename' && memberOf(payload, 'name');
    const refused = typeof wanted === 'string' && refuseName(wanted, player, this.session.seats);
    const { error } = parsePayload(operation, payload);
    return refused || (error && explain(error, 'payload'));
  }

  /** A reason that `screen` gave, in words for a player, if it is not in such words already. */
  noticeOf({ player, name, payload }: Request, reason: string): string | undefined {
    const operation = this.operations.get(name);
    if (!this.maySend(player, name)) return 'Only the owner can do that';
    return operation && reason.startsWith('payload') ? noticeOf(operation, payload) : undefined;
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
    if (name.startsWith('player.')) this.seatChanges++;
    const reason = operation.apply(builtin ? this : this.session.state, given, this.contextOf(player));
    if (typeof reason === 'string') return reason;
    if (operation.resetsClock)
      Object.assign(this.session, { interruption: null, requested: Math.min(this.session.requested, 1) });
    return undefined;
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
