/** Gives every client its update, round after round, in slices that share the thread with the steps. */
import type { Authority } from '../simulation/authority.ts';

/** In milliseconds: how long publishing may keep operations waiting, where little else is being done, and at most. */
const SLICE = { least: 2, most: 100 };

export class Rounds<Client> {
  readonly #authority: Authority;
  readonly #period: number;
  readonly #begin: () => Client[];
  readonly #publish: (client: Client) => void;
  /** Those that still await the current round's update. */
  #waiting: Client[] = [];
  #dueAt = performance.now();
  /** The authority's count of its own time, as of the last slice. */
  #busy = 0;
  #cancel?: () => void;
  #isDisposed = false;

  /** `begin` gives the clients of a round. */
  constructor(authority: Authority, period: number, begin: () => Client[], publish: (client: Client) => void) {
    this.#authority = authority;
    this.#period = period;
    this.#begin = begin;
    this.#publish = publish;
    this.#awaitRound();
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#cancel?.();
  }

  /** Rounds keep to a timetable, so lateness does not add up. One that overruns delays the next, and the rate falls. */
  #awaitRound(): void {
    const now = performance.now();
    this.#dueAt = Math.max(this.#dueAt + this.#period, now - this.#period / 2);
    const start = (): void => {
      this.#waiting = this.#begin();
      this.#slice();
    };
    this.#cancel = clearTimeout.bind(null, setTimeout(start, Math.max(0, this.#dueAt - now)));
  }

  /** It takes as long as steps and operations have since the last, so that neither starves the other. */
  #slice(): void {
    const { busy } = this.#authority;
    const end = performance.now() + Math.min(Math.max(busy - this.#busy, SLICE.least), SLICE.most);
    this.#busy = busy;
    while (this.#waiting.length > 0 && performance.now() < end) this.#publish(this.#waiting.pop() as Client);
    // Whoever is told of a game's error may have disposed of the daemon.
    if (this.#isDisposed) return;
    if (this.#waiting.length === 0) this.#awaitRound();
    else
      this.#cancel = clearImmediate.bind(
        null,
        setImmediate(() => this.#slice()),
      );
  }
}
