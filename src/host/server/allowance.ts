/** A token bucket: it fills at a steady rate up to its `burst`, and each request takes one. */
export class Allowance {
  readonly #burst: number;
  readonly #aMillisecond: number;
  #left: number;
  #countedAt = performance.now();

  constructor(aSecond: number, burst: number) {
    this.#aMillisecond = aSecond / 1000;
    this.#left = this.#burst = burst;
  }

  /** Negative if it is overdrawn. */
  get left(): number {
    const now = performance.now();
    this.#left = Math.min(this.#burst, this.#left + (now - this.#countedAt) * this.#aMillisecond);
    this.#countedAt = now;
    return this.#left;
  }

  /** Gives what is left. */
  spend(): number {
    return (this.#left = this.left - 1);
  }
}
