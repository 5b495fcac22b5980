/** Keeps a simulation and its save in step: nothing is acknowledged that a restart would not bring back. */
import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { Receipt } from '../../contract/messages.ts';
import type { Seed } from '../../input/seed.ts';
import { nameOf, versionOf, type Game } from '../game/game.ts';
import type { Save } from '../storage/save.ts';
import type { Entry, Outcome, Snapshot } from '../storage/store.ts';
import { sha256 } from './hash.ts';
import { HeldControls } from './held-controls.ts';
import { checkOrigin, migrated } from './restore.ts';
import { newSession, type Session } from './session.ts';
import { playerId, Simulation, type Request } from './simulation.ts';

export interface Submission extends Request {
  readonly id: string;
  /** Set for the host's own operations, which skip `screen`. */
  readonly trusted?: boolean;
}

function receiptOf({ id, index, tick, reason, notice }: Outcome): Receipt {
  return { id, accepted: reason === undefined, tick, index, reason, ...(notice && { notice }) };
}

export class Ledger {
  readonly simulation: Simulation<Game>;
  readonly held: HeldControls;
  /** The index of the last entry in the log. */
  index: number;
  private readonly save: Save;
  private readonly onError: (error: unknown) => void;
  private tokens: readonly string[];
  /** A copy of what is on disk, so that a rollback needs no disk access. */
  private base: string;
  private sinceBase: Entry[] = [];

  constructor(game: Game, save: Save, seed: Seed | undefined, onError: (error: unknown) => void) {
    this.save = save;
    this.onError = onError;
    this.held = new HeldControls(game.surfaces);
    const stored = save.records();
    if (stored) checkOrigin(save, stored.origin, game, seed);
    const reflected = stored?.snapshot.index ?? 0;
    // The whole log is read, so that damage anywhere in it is found before anything is written.
    for (const entry of stored ? save.entriesAfter(0) : []) {
      this.held.note(entry);
      if (entry.index > reflected) this.sinceBase.push(entry);
    }
    this.tokens = stored?.tokens ?? [];
    this.index = this.sinceBase.at(-1)?.index ?? reflected;
    const version = versionOf(game);
    const isStored = stored?.snapshot.version === version;
    let origin = stored?.origin ?? { game: nameOf(game), seed: seed ?? 1, version };
    let session: Session;
    if (!stored) session = newSession(game, origin.seed);
    else if (isStored) session = JSON.parse(stored.snapshot.session) as Session;
    else {
      session = migrated(save, game, stored.snapshot, this.sinceBase.splice(0));
      const migration = { from: stored.snapshot.version, version, index: this.index, tick: session.tick };
      origin = { ...origin, migrations: [...(origin.migrations ?? []), migration] };
    }
    this.simulation = new Simulation(game, session);
    this.base = this.simulation.text();
    // If operations follow, leave them to the next snapshot. One taken now could fail on a state that they corrupted.
    for (const entry of this.sinceBase) this.simulation.repeat(entry);
    save.write({ origin, tokens: this.tokens, ...(!isStored && { snapshot: this.snapshotOf(this.base) }) });
  }

  private snapshotOf(session: string): Snapshot {
    return { version: versionOf(this.simulation.game), index: this.index, session };
  }

  snapshot(evenIfUnchanged: boolean): void {
    const session = this.simulation.text();
    if (session === this.base && this.sinceBase.length === 0 && !evenIfUnchanged) return;
    this.save.write({ snapshot: this.snapshotOf(session) });
    [this.base, this.sinceBase] = [session, []];
  }

  /** Rebuilds the state at `tick` from what is stored, and then these entries. */
  rewind(tick: number, unstored: readonly Entry[] = []): void {
    this.simulation.session = JSON.parse(this.base) as Session;
    for (const entry of [...this.sinceBase, ...unstored]) this.simulation.repeat(entry);
    this.simulation.stepTo(tick);
  }

  private run({ trusted, ...request }: Submission, earlier: readonly Entry[]): Entry {
    const { tick } = this.simulation.session;
    const stamp = { index: this.index + earlier.length + 1, tick };
    const unrun = (reason: string): Entry => ({ ...request, ...stamp, payload: undefined, ran: false, reason });
    try {
      const refused = trusted ? undefined : this.simulation.screen(request);
      if (refused) return { ...unrun(refused), notice: this.simulation.noticeOf(request, refused) };
      return { ...request, ...stamp, ran: true, reason: this.simulation.apply(request) };
    } catch (error) {
      this.onError(error);
      this.rewind(tick, earlier);
      if (trusted && request.name === 'player.leave')
        return this.run({ ...request, trusted, name: 'player.drop' }, earlier);
      return unrun(`the game failed on ${request.name}, which was undone`);
    }
  }

  /** Runs operations and stores them in one transaction. If that fails they are undone, and it throws. */
  commit(submissions: readonly Submission[]): Receipt[] {
    const { tick } = this.simulation.session;
    const entries: Entry[] = [];
    const fresh = new Map<string, Entry>();
    try {
      const receipts = submissions.map((submission) => {
        const key = `${submission.player} ${submission.id}`;
        const first = fresh.get(key) ?? this.save.find(submission.player, submission.id);
        if (first) return receiptOf(first);
        const entry = this.run(submission, entries);
        entries.push(entry);
        fresh.set(key, entry);
        return receiptOf(entry);
      });
      if (entries.length > 0) this.save.write({}, entries);
      for (const entry of entries) {
        this.held.note(entry);
        this.sinceBase.push(entry);
      }
      this.index += entries.length;
      return receipts;
    } catch (error) {
      this.rewind(tick);
      throw error;
    }
  }

  /** The receipt that an operation got when it was first sent, if the save still has it. */
  storedReceipt({ player, id }: Submission): Receipt | undefined {
    try {
      const entry = this.save.find(player, id);
      return entry && receiptOf(entry);
    } catch {
      return undefined;
    }
  }

  /** The tokens of at least this many players. Any that are new are stored first. */
  tokensFor(players: number): readonly string[] {
    if (players <= this.tokens.length) return this.tokens;
    const tokens = Array.from({ length: players }, (_, i) => this.tokens[i] ?? randomBytes(18).toString('base64url'));
    this.save.write({ tokens });
    return (this.tokens = tokens);
  }

  playerWith(token: string): string | undefined {
    const given = Buffer.from(sha256(token));
    const index = this.tokens.findIndex((known) => timingSafeEqual(Buffer.from(sha256(known)), given));
    return index < 0 ? undefined : playerId(index + 1);
  }
}
