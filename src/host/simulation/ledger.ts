/** Keeps a simulation and its save in step: nothing is acknowledged that a restart would not bring back. */
import type { Receipt } from '../../contract/messages.ts';
import type { Seed } from '../../input/seed.ts';
import { nameOf, versionOf, type Game } from '../game/game.ts';
import type { Save } from '../storage/save.ts';
import type { Entry, Outcome, Snapshot } from '../storage/store.ts';
import { HeldControls } from './held-controls.ts';
import { Keyring } from './keyring.ts';
import { checkOrigin, migrated } from './restore.ts';
import { newSession, type Session } from './session.ts';
import { Simulation, type Request } from './simulation.ts';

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
  readonly keyring: Keyring;
  /** The milliseconds that it took to do again what followed the snapshot. */
  readonly restoreTime: number;
  /** The index of the last entry in the log. */
  index: number;
  private readonly save: Save;
  private readonly onError: (error: unknown) => void;
  /** A copy of what is on disk, so that a rollback needs no disk access. */
  private base: string;
  private sinceBase: Entry[] = [];
  /** The latest tick that a restart would reach without the log. */
  private savedTick: number;

  constructor(game: Game, save: Save, seed: Seed | undefined, onError: (error: unknown) => void) {
    this.save = save;
    this.onError = onError;
    const stored = save.records();
    if (stored) checkOrigin(save, stored.origin, game, seed);
    this.held = new HeldControls(game.surfaces, stored?.snapshot.held);
    this.keyring = new Keyring(save, stored);
    const reflected = stored?.snapshot.index ?? 0;
    for (const entry of stored ? save.recentEntries(stored) : []) {
      if (entry.index > reflected || !stored?.snapshot.held) this.held.note(entry);
      if (entry.index > reflected) this.sinceBase.push(entry);
    }
    this.index = this.sinceBase.at(-1)?.index ?? reflected;
    const version = versionOf(game);
    const isStored = stored?.snapshot.version === version;
    let origin = stored?.origin ?? { game: nameOf(game), seed: seed ?? 1, version };
    let session: Session;
    if (!stored) session = newSession(game, origin.seed);
    else if (isStored) session = JSON.parse(stored.snapshot.session) as Session;
    else {
      session = migrated(save, game, stored, this.sinceBase.splice(0));
      const migration = { from: stored.snapshot.version, version, index: this.index, tick: session.tick };
      origin = { ...origin, migrations: [...(origin.migrations ?? []), migration] };
    }
    this.simulation = new Simulation(game, session);
    this.base = this.simulation.text();
    const start = performance.now();
    // If operations follow, leave them to the next snapshot. One taken now could fail on a state that they corrupted.
    for (const entry of this.sinceBase) this.simulation.repeat(entry);
    if (isStored) this.simulation.stepTo(stored.reached ?? 0);
    [this.savedTick, this.restoreTime] = [this.simulation.session.tick, performance.now() - start];
    const fresh = !isStored && { snapshot: this.snapshotOf(this.base), reached: this.savedTick };
    save.write({ origin, tokens: stored?.tokens ?? [], ...fresh });
  }

  /** The length of the last snapshot, and the entries of the log that follow it. */
  get backlog(): { readonly bytes: number; readonly entries: number } {
    return { bytes: this.base.length, entries: this.sinceBase.length };
  }

  private snapshotOf(session: string): Snapshot {
    return { version: versionOf(this.simulation.game), index: this.index, session, held: this.held.releases };
  }

  snapshot(evenIfUnchanged: boolean): void {
    const session = this.simulation.text();
    if (session === this.base && this.sinceBase.length === 0 && !evenIfUnchanged) return;
    this.save.write({ snapshot: this.snapshotOf(session) });
    [this.base, this.sinceBase, this.savedTick] = [session, [], this.simulation.session.tick];
  }

  /** Keeps the steps so far at the cost of a number, since a restart can take them again. */
  noteTick(): void {
    const { tick } = this.simulation.session;
    if (tick > this.savedTick) this.save.write({ reached: tick });
    this.savedTick = tick;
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
}
