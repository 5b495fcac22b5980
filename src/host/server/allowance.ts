/** A token bucket: it fills at a steady rate up to its `burst`, and each request takes one. */
export class Allowance {
  readonly #burst: number;
  readonly #aMillisecond: number;
  #left: number;
  #grace = { left: 0, until: 0 };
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

  /** Allows for what was sent during a stall of so many milliseconds, which will now arrive all at once. */
  excuse(stall: number): void {
    const now = performance.now();
    const unused = now < this.#grace.until ? this.#grace.left : 0;
    this.#grace = { left: unused + stall * this.#aMillisecond, until: now + stall };
  }

  /** Gives what is left. */
  spend(): number {
    if (this.#grace.left >= 1 && performance.now() < this.#grace.until) {
      this.#grace.left--;
      return this.left;
    }
    return (this.#left = this.left - 1);
  }
}
