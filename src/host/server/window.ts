/**
 * How many updates may await their acks. A distant client needs enough to fill the line, and a slow one would only
 * queue them. As in TCP Vegas (Brakmo and Peterson 1995), a round trip that grows beyond its least tells the two apart.
 */
import { LIMITS } from '../../contract/limits.ts';

/** In milliseconds: the least round trip is that of the last one to two of these, so that it follows a new route. */
const MEMORY = 5000;
/** In milliseconds above the least round trip: the window grows below the first, and shrinks above the second. */
const [CLEAR, QUEUED] = [40, 100];

export class SendWindow {
  /** Of the last update that was sent. */
  sequence = 0;
  /** In milliseconds: the time between two updates. */
  readonly #period: number;
  /** When each update that awaits its ack was sent, oldest first. */
  readonly #sentAt: number[] = [];
  #size: number = LIMITS.updatesInFlight;
  #least = { since: -Infinity, lately: Infinity, before: Infinity };

  constructor(period: number) {
    this.#period = period;
  }

  get isFull(): boolean {
    return this.#sentAt.length >= this.#size;
  }

  /** Gives the update's sequence number. */
  send(now: number): number {
    this.#sentAt.push(now);
    return ++this.sequence;
  }

  /** An ack answers all the updates up to its own. */
  acknowledge(sequence: number, now: number): void {
    const sentAt = this.#sentAt.splice(0, Math.max(0, this.#sentAt.length - (this.sequence - sequence))).at(-1);
    if (sentAt === undefined) return;
    const trip = now - sentAt;
    if (now - this.#least.since > MEMORY) this.#least = { since: now, lately: trip, before: this.#least.lately };
    this.#least.lately = Math.min(this.#least.lately, trip);
    const least = Math.min(this.#least.lately, this.#least.before);
    const enough = Math.min(Math.round(least / this.#period) + LIMITS.updatesInFlight, LIMITS.mostUpdatesInFlight);
    const change = trip < least + CLEAR ? 1 : trip > least + QUEUED ? -1 : 0;
    this.#size = Math.max(Math.min(this.#size + change, enough), LIMITS.updatesInFlight);
  }
}
