/** Runs a ledger in wall time: it takes steps as they fall due, commits operations between them, and stops on a fault. */
import { randomUUID } from 'node:crypto';
import type { Clock } from '../../contract/documents.ts';
import { STEPS_A_SECOND } from '../../contract/limits.ts';
import type { Receipt } from '../../contract/messages.ts';
import { messageOf } from '../../input/error.ts';
import { checkpointFor } from './checkpoints.ts';
import type { Ledger, Submission } from './ledger.ts';
import { Pacer } from './pacer.ts';
import { newSeat } from './simulation.ts';

/** In milliseconds. */
const RETRY_AFTER = 5000;
const LONGEST_SLEEP = 1000;

export interface Listeners {
  onInterrupt(): void;
  onError(error: unknown): void;
}

export class Authority {
  readonly ledger: Ledger;
  /** The milliseconds that it has taken so far. */
  busy = 0;
  private readonly listeners: Listeners;
  private readonly pacer: Pacer;
  private waiting: { submission: Submission; answer: (receipt: Receipt) => void }[] = [];
  /** Cleared by the next write that succeeds. */
  private storageFault?: string;
  /** Cleared by the next operation, which may have repaired the state. */
  private gameFault?: string;
  private cancel?: () => void;
  private isDue = false;
  private isStopped = false;
  /** When the last snapshot was taken and how long it took, and the time that steps and operations have taken since. */
  private snapshotted = { at: performance.now(), cost: 0, work: 0, hasFailed: false };
  private savedAt = performance.now();

  constructor(ledger: Ledger, listeners: Listeners) {
    this.ledger = ledger;
    this.listeners = listeners;
    this.snapshotted.work = ledger.restoreTime;
    const rate = (): number => ((this.storageFault ?? this.gameFault) ? 0 : ledger.simulation.rate);
    this.pacer = new Pacer({ rate, step: () => this.step() });
    // Log a leave for every player who was present when the previous daemon died.
    for (const { id, present } of ledger.simulation.session.seats) if (present) void this.setPresent(id, false);
    this.wakeIn(0);
  }

  /** Resolves once the operation is durable, or has been undone. */
  submit(submission: Submission): Promise<Receipt> {
    if (this.isStopped) return Promise.reject(new Error('the daemon has been closed'));
    this.wakeIn(0);
    return new Promise((answer) => this.waiting.push({ submission, answer }));
  }

  /** Resolves to undefined once the daemon has stopped. */
  async setPresent(player: string, isPresent: boolean): Promise<Receipt | undefined> {
    if (!isPresent) this.letGo(player);
    const name = isPresent ? 'player.join' : 'player.leave';
    return this.isStopped ? undefined : this.submit({ player, id: randomUUID(), name, trusted: true });
  }

  /** Sends, for a player, what their client would on the release of every key: for some operations, or for all. */
  letGo(player: string, names?: ReadonlySet<string>): void {
    if (this.isStopped) return;
    // What the player sent last may still be waiting.
    if (this.waiting.some(({ submission }) => submission.player === player && !submission.trusted)) this.commit();
    for (const request of this.ledger.held.releasesOf(player))
      if (names?.has(request.name) ?? true) void this.submit({ ...request, id: randomUUID() });
  }

  /** Gives a seat back the name that it began with. */
  async forgetName(player: string): Promise<void> {
    const [seat, { name }] = [this.ledger.simulation.session.seats.find(({ id }) => id === player), newSeat(player)];
    if (this.isStopped || !seat || seat.name === name) return;
    await this.submit({ player, id: randomUUID(), name: 'player.rename', payload: { name }, trusted: true });
  }

  clockFor(player: string): Clock {
    const { tick, requested, interruption: fact } = this.ledger.simulation.session;
    const text = (fact?.player ?? player) === player ? fact?.text : undefined;
    return {
      tick,
      time: tick / STEPS_A_SECOND,
      requested,
      effective: this.pacer.effective,
      interruption: fact && { cause: fact.kind, text, tick: fact.tick, time: fact.tick / STEPS_A_SECOND },
      fault: this.storageFault ?? this.gameFault ?? null,
    };
  }

  /** Commits what waits, and takes a last snapshot. */
  stop(): void {
    this.isStopped = true;
    this.cancel?.();
    this.commit();
    this.snapshot();
  }

  private wakeIn(milliseconds: number): void {
    if (this.isDue || this.isStopped) return;
    this.cancel?.();
    this.isDue = milliseconds === 0;
    // An immediate runs after every socket has been read, so operations that came together share a write.
    if (this.isDue) this.cancel = clearImmediate.bind(null, setImmediate(this.turn));
    else this.cancel = clearTimeout.bind(null, setTimeout(this.turn, Math.min(milliseconds, LONGEST_SLEEP)));
  }

  private readonly turn = (): void => {
    this.isDue = false;
    const start = performance.now();
    this.commit();
    this.snapshotted.work += performance.now() - start;
    this.checkpoint();
    const stepping = performance.now();
    const wait = this.pacer.advance();
    const end = performance.now();
    this.snapshotted.work += end - stepping;
    this.busy += end - start;
    this.wakeIn(wait);
  };

  private step(): void {
    const { simulation } = this.ledger;
    const { tick } = simulation.session;
    try {
      simulation.step();
    } catch (error) {
      this.listeners.onError(error);
      this.gameFault = `the game failed in step ${tick + 1}, which was undone`;
      this.ledger.rewind(tick);
    }
    if (simulation.session.interruption) this.listeners.onInterrupt();
  }

  private store(write: () => void): void {
    try {
      write();
    } catch (error) {
      if (this.storageFault === undefined) this.listeners.onError(error);
      this.storageFault = messageOf(error);
    }
  }

  private commit(): void {
    const { ledger, waiting } = this;
    if (waiting.length === 0) return;
    this.waiting = [];
    let receipts: Receipt[] = [];
    this.store(() => {
      const before = ledger.index;
      receipts = ledger.commit(waiting.map(({ submission }) => submission));
      if (ledger.index > before) this.storageFault = this.gameFault = undefined;
    });
    const { tick } = ledger.simulation.session;
    waiting.forEach(({ submission, answer }, i) => {
      answer(
        receipts[i] ??
          ledger.storedReceipt(submission) ?? { id: submission.id, accepted: false, tick, reason: this.storageFault },
      );
    });
  }

  private checkpoint(): void {
    const [{ ledger }, { at, cost, work, hasFailed }, now] = [this, this.snapshotted, performance.now()];
    const sinceSaved = now - this.savedAt;
    // Only a snapshot can show that the state is fit to save again.
    if (hasFailed || this.storageFault !== undefined) return sinceSaved < RETRY_AFTER ? undefined : this.snapshot();
    const isAttended = ledger.simulation.session.seats.some(({ present }) => present);
    const due = checkpointFor({ ...ledger.backlog, cost, work, sinceSnapshot: now - at, sinceSaved, isAttended });
    if (due === 'snapshot') this.snapshot();
    if (due !== 'tick') return;
    this.savedAt = now;
    this.store(() => ledger.noteTick());
  }

  private snapshot(): void {
    const at = (this.savedAt = performance.now());
    this.store(() => {
      this.ledger.snapshot(this.storageFault !== undefined);
      this.storageFault = undefined;
    });
    this.snapshotted = { at, cost: performance.now() - at, work: 0, hasFailed: this.storageFault !== undefined };
  }
}
