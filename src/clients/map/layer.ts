/** One visualiser on a map. */
import type { Visualiser } from '../../contract/world.ts';
import type { Box } from '../../math/vector.ts';
import { isolines, SEGMENT } from '../fields/isolines.ts';
import { scalarsOf, type Samples } from '../fields/lattice.ts';
import { paint } from '../fields/paint.ts';
import { Particles } from '../fields/particles.ts';
import type { Reading } from '../fields/sample.ts';
import { Survey } from '../fields/survey.ts';
import type { Surveyor } from '../fields/surveyor.ts';
import { make } from '../surface/dom.ts';
import { PATH, type Moment } from '../world/projection.ts';

export type Drawn = Exclude<Visualiser, { type: 'probe' }>;

/** CSS pixels to a cell, and the most cells across a square view. */
const [CELL, MOST_CELLS, PARTICLE_CELLS] = [3, 300, 56];
/** Streaks are stroked in batches, one for each of this many opacities. */
const SHADES = 4;

export class Layer {
  readonly survey: Survey;
  readonly #visualiser: Drawn;
  readonly #particles?: Particles;
  readonly #bitmap = make('canvas');
  #lines = new Path2D();
  #drawn?: Samples;

  constructor(visualiser: Drawn, surveyor: Surveyor) {
    this.#visualiser = visualiser;
    this.survey = new Survey(surveyor, visualiser.field);
    if (visualiser.type === 'particles') this.#particles = new Particles(visualiser.count);
  }

  /** The context is in world units. `pixel` is the size of a CSS pixel in those units. */
  draw(context: CanvasRenderingContext2D, reading: Reading, region: Box, pixel: number, moment: Moment): void {
    const cells = Math.min(Math.ceil(Math.sqrt(moment.width * moment.height) / CELL), MOST_CELLS);
    this.survey.update(reading, region, this.#particles ? PARTICLE_CELLS : cells, moment.now);
    const [{ samples }, visualiser, { min, max }] = [this.survey, this.#visualiser, reading.field.domain];
    if (!samples) return;
    if (samples !== this.#drawn) this.#prepare((this.#drawn = samples));

    context.save();
    const [left, top] = [0, 2].map((axis) => Math.max(min[axis], region.min[axis]));
    const [right, foot] = [0, 2].map((axis) => Math.min(max[axis], region.max[axis]));
    context.beginPath();
    context.rect(left, top, right - left, foot - top);
    context.clip();
    context.globalAlpha = visualiser.opacity ?? 1;
    context.strokeStyle = 'color' in visualiser ? visualiser.color : PATH.color;
    if (this.#particles) {
      this.#particles.advance(samples, moment.seconds);
      context.lineWidth = 1.3 * pixel;
      strokeStreaks(context, this.#particles);
    } else {
      context.transform(samples.step, 0, 0, samples.step, samples.origin[0], samples.origin[2]);
      context.lineWidth = pixel / samples.step;
      if (visualiser.type === 'isolines' || visualiser.type === 'surface') context.stroke(this.#lines);
      else context.drawImage(this.#bitmap, -0.5, -0.5);
    }
    context.restore();
  }

  #prepare(samples: Samples): void {
    const [visualiser, [width, , height]] = [this.#visualiser, samples.size];
    if (visualiser.type === 'isolines' || visualiser.type === 'surface') {
      const segments = isolines(scalarsOf(samples), width, 'levels' in visualiser ? visualiser.levels : [0]);
      this.#lines = new Path2D();
      for (let at = 0; at < segments.length; at += SEGMENT) {
        this.#lines.moveTo(segments[at], segments[at + 1]);
        this.#lines.lineTo(segments[at + 2], segments[at + 3]);
      }
    } else if (visualiser.type !== 'particles') {
      const context = Object.assign(this.#bitmap, { width, height }).getContext('2d');
      context?.putImageData(new ImageData(paint(samples, visualiser), width), 0, 0);
    }
  }
}

function strokeStreaks(context: CanvasRenderingContext2D, { ends, alphas }: Particles): void {
  const opacity = context.globalAlpha;
  for (let shade = 1; shade <= SHADES; shade++) {
    context.beginPath();
    for (let mote = 0; mote < alphas.length; mote++) {
      if (Math.round(alphas[mote] * SHADES) !== shade) continue;
      context.moveTo(ends[6 * mote], ends[6 * mote + 2]);
      context.lineTo(ends[6 * mote + 3], ends[6 * mote + 5]);
    }
    context.globalAlpha = (opacity * shade) / SHADES;
    context.stroke();
  }
}
