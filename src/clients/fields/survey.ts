/** Resamples one field as its region moves, throttled to a fraction of the CPU's time. */
import type { Box } from '../../math/vector.ts';
import { latticeOver, type Samples } from './lattice.ts';
import { isSameReading, type Reading } from './sample.ts';
import type { Surveyor } from './surveyor.ts';

/** In milliseconds: the least time between samplings, and how long a field must rest before it is sampled in full. */
const [INTERVAL, REST] = [30, 300];
/** A sampling on the page's own thread is followed by a pause this many times as long. */
const PAUSE = 12;
/** While a graph keeps changing, its lattice is thinned until a sampling takes between these many milliseconds. */
const [QUICK, SLOW] = [20, 70];
const [THINNING, FEWEST_CELLS] = [1.5, 40];

export class Survey {
  samples?: Samples;
  readonly #surveyor: Surveyor;
  readonly #name: string;
  #asked?: { readonly reading: Reading; readonly latticeKey: string; readonly cells: number };
  #changedAt = 0;
  #dueAt = 0;
  /** The resolution that fits the time budget while a graph keeps changing. */
  #cells = 96;
  #hasAnswered = false;

  constructor(surveyor: Surveyor, name: string) {
    this.#surveyor = surveyor;
    this.#name = name;
  }

  /** True until the first samples have arrived. */
  get isBusy(): boolean {
    return !this.#hasAnswered;
  }

  /** Call this on every rendered frame. New samples appear in a later one. */
  update(reading: Reading, region: Box, mostCells: number, now: number): void {
    if (now < this.#dueAt) return;
    const [asked, isGraph] = [this.#asked, reading.field.source.kind === 'graph'];
    const latticeKey = JSON.stringify(latticeOver(reading.field, region, mostCells));
    const isSame = asked && asked.latticeKey === latticeKey && isSameReading(asked.reading, reading);
    if (isSame && (asked.cells === mostCells || now < this.#changedAt + REST)) return;
    if (!isSame) this.#changedAt = now;
    const cells = isSame || !isGraph ? mostCells : Math.min(this.#cells, mostCells);
    const lattice = latticeOver(reading.field, region, cells);
    this.#asked = { reading, latticeKey, cells };
    this.#dueAt = Infinity;
    void Promise.resolve(lattice && this.#surveyor.sample(this.#name, reading, lattice)).then((samples) => {
      const cost = samples?.milliseconds ?? 0;
      const factor = cost > SLOW ? 1 / THINNING : cost < QUICK ? THINNING : 1;
      // The first sampling includes compilation, so its time does not predict the next.
      if (samples && this.samples && !isSame) this.#cells = Math.max(cells * factor, FEWEST_CELLS);
      [this.samples, this.#hasAnswered] = [samples, true];
      this.#dueAt = now + Math.max(INTERVAL, isGraph ? 0 : PAUSE * cost);
    });
  }
}
