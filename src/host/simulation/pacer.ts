/** A fixed-timestep loop: turns wall time into steps, and measures the rate actually achieved. */
import { STEPS_A_SECOND } from '../../contract/limits.ts';

/** In milliseconds: how long steps may keep messages waiting, and how far behind they may fall before time is dropped. */
const SLICE = 8;
const MOST_BEHIND = 250;
const WINDOW = 1000;

export interface Paced {
  rate(): number;
  step(): void;
}

export class Pacer {
  private readonly paced: Paced;
  private readonly now: () => number;
  private rate = 0;
  private last: number;
  private owed = 0;
  private window = { start: 0, steps: 0, dropped: false };
  /** The achieved rate. Absent while the simulation keeps up. */
  private measured?: number;

  constructor(paced: Paced, now: () => number = () => performance.now()) {
    this.paced = paced;
    this.now = now;
    this.last = now();
  }

  get effective(): number {
    const rate = this.paced.rate();
    return rate === this.rate ? Math.min(rate, this.measured ?? rate) : rate;
  }

  /** Takes the steps that are due, and returns the milliseconds until the next is. */
  advance(): number {
    const start = this.now();
    const rate = this.paced.rate();
    if (rate !== this.rate) {
      [this.rate, this.last, this.owed, this.measured] = [rate, start, 0, undefined];
      this.window = { start, steps: 0, dropped: false };
    }
    if (rate === 0) return Infinity;
    const stepsAMillisecond = (rate * STEPS_A_SECOND) / 1000;
    const due = this.owed + (start - this.last) * stepsAMillisecond;
    this.owed = Math.min(due, 1 + MOST_BEHIND * stepsAMillisecond);
    this.window.dropped ||= this.owed < due;
    this.last = start;
    while (this.owed >= 1 && this.paced.rate() === rate && this.now() - start < SLICE) {
      this.paced.step();
      this.owed--;
      this.window.steps++;
    }
    this.measure(this.now());
    return Math.max(0, (1 - this.owed) / stepsAMillisecond);
  }

  private measure(now: number): void {
    const { start, steps, dropped } = this.window;
    const held = Math.round((steps * 100_000) / ((now - start) * STEPS_A_SECOND)) / 100;
    const isOver = now - start >= WINDOW;
    // Report the first shortfall at once, without waiting for the window to end.
    if (isOver || (dropped && this.measured === undefined)) this.measured = dropped ? held : undefined;
    if (isOver) this.window = { start: now, steps: 0, dropped: false };
  }
}
