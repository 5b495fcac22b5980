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
  /** Oldest first: when each was sent, and how many were then awaiting their acks, counting itself. */
  readonly #inFlight: { readonly at: number; readonly count: number }[] = [];
  #size: number = LIMITS.updatesInFlight;
  #least = { since: -Infinity, lately: Infinity, before: Infinity };

  constructor(period: number) {
    this.#period = period;
  }

  get isFull(): boolean {
    return this.#inFlight.length >= this.#size;
  }

  /** Gives the update's sequence number. */
  send(now: number): number {
    this.#inFlight.push({ at: now, count: this.#inFlight.length + 1 });
    return ++this.sequence;
  }

  /** An ack answers all the updates up to its own. */
  acknowledge(sequence: number, now: number): void {
    const sent = this.#inFlight.splice(0, Math.max(0, this.#inFlight.length - (this.sequence - sequence))).at(-1);
    if (!sent) return;
    const trip = now - sent.at;
    // A trip behind a long queue must never become the least, or the window would creep up on it.
    const isUnqueued = sent.count <= LIMITS.updatesInFlight;
    if (isUnqueued && now - this.#least.since > MEMORY)
      this.#least = { since: now, lately: trip, before: this.#least.lately };
    this.#least.lately = Math.min(this.#least.lately, trip);
    const least = Math.min(this.#least.lately, this.#least.before);
    const enough = Math.min(Math.round(least / this.#period) + LIMITS.updatesInFlight, LIMITS.mostUpdatesInFlight);
    // Only an update that filled the window shows whether the client can take that many.
    const change = trip > least + QUEUED ? -1 : +(trip < least + CLEAR && sent.count >= this.#size);
    this.#size = Math.max(Math.min(this.#size + change, enough), LIMITS.updatesInFlight);
  }
}
