/** Particles (motes) advected by a vector field, each drawn as a streak. */
import { Random } from '../../math/random.ts';
import { clamp } from '../../math/vector.ts';
import { blendInto, scalarsOf, type Samples } from './lattice.ts';

/** In seconds: a mote's lifetime, and how much of its travel its streak shows. */
const [LIFE, TRAIL] = [3, 0.8];
/** The shortest and longest streak, in cells of the lattice. */
const [SHORTEST, LONGEST] = [0.25, 1.6];
const MOST_MOTES = 20_000;

export class Particles {
  /** The head and then the tail of each streak. */
  readonly ends: Float32Array;
  /** From 0 to 1. A mote fades in and out, and does not show where the field is still. */
  readonly alphas: Float32Array;
  readonly #positions: Float64Array;
  readonly #ages: Float32Array;
  readonly #random = new Random(1, 'particles');
  #fastest?: { readonly samples: Samples; readonly speed: number };

  constructor(wanted: number) {
    const count = clamp(wanted, 0, MOST_MOTES);
    this.ends = new Float32Array(6 * count);
    this.alphas = new Float32Array(count);
    this.#positions = new Float64Array(3 * count).fill(NaN);
    this.#ages = new Float32Array(count);
  }

  advance(samples: Samples, seconds: number): void {
    if (samples.width !== 3) return void this.alphas.fill(0);
    if (this.#fastest?.samples !== samples) {
      this.#fastest = { samples, speed: scalarsOf(samples).reduce((a, b) => Math.max(a, b), 0) };
    }
    const [{ origin, step, size, rise = step }, positions, ages] = [samples, this.#positions, this.#ages];
    const [steps, inCells, velocity] = [[step, rise, step], new Float64Array(3), new Float32Array(3)];
    for (let mote = 0; mote < ages.length; mote++) {
      let isInside = true;
      for (let axis = 0; axis < 3; axis++) {
        if (size[axis] === 1) positions[3 * mote + axis] = origin[axis];
        inCells[axis] = (positions[3 * mote + axis] - origin[axis]) / steps[axis];
        isInside &&= inCells[axis] >= 0 && inCells[axis] <= size[axis] - 1;
      }
      ages[mote] += seconds;
      if (!isInside || ages[mote] > LIFE) {
        // Motes that leave the view all respawn at once, so randomise their ages.
        ages[mote] = isInside ? ages[mote] % LIFE : this.#random.between(0, LIFE);
        for (let axis = 0; axis < 3; axis++) {
          inCells[axis] = this.#random.between(0, size[axis] - 1);
          positions[3 * mote + axis] = origin[axis] + inCells[axis] * steps[axis];
        }
      }
      blendInto(samples, inCells, velocity.fill(0), 0);
      const speed = Math.sqrt(velocity[0] * velocity[0] + velocity[1] * velocity[1] + velocity[2] * velocity[2]);
      const trail = speed && clamp(TRAIL * speed, SHORTEST * step, LONGEST * step) / speed;
      for (let axis = 0; axis < 3; axis++) {
        this.ends[6 * mote + axis] = positions[3 * mote + axis] += velocity[axis] * seconds;
        this.ends[6 * mote + 3 + axis] = positions[3 * mote + axis] - velocity[axis] * trail;
      }
      const age = ages[mote] / LIFE;
      this.alphas[mote] = speed && Math.min(6 * age * (1 - age), 1) * Math.sqrt(speed / this.#fastest.speed);
    }
  }
}
