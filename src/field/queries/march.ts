/** Ray marching, for a field that is close to a distance: its values alone say where a surface could lie. */
import { BOUND, VALUE } from '../program/kernel-specs.ts';
import type { Program } from '../program/program.ts';
import { probeIn, type Probe } from './probe.ts';
import { boxAlong, pointAlong, pointsAlong, type Ray } from './ray.ts';
import type { Stretch } from './stretches.ts';

/** A stretch is divided into a whole number of batches of this many steps. */
export const MARCH_BATCH = 63;
/** The parts into which a doubtful step is cut, and the most into which a run of steps is, if some may be clear. */
const PARTS = 7;
/** About how many points one call evaluates. Those beyond a hit are wasted. */
const POINTS_AT_ONCE = 60;

/**
 * A crest can rise through the ray between two samples that are both in the air. A step is looked into if a
 * slope this steep could do so, and so are its parts, down to `GRAZING_DEPTH` cuts.
 */
const STEEPEST = 4;
const GRAZING_DEPTH = 3;
/**
 * A ray that skims level ground would be cut all along it. So only this many cuts go so deep that they take the finest
 * feature below this many tolerances, where little but rounding is left to find.
 */
const FINEST_GRAZES = { cuts: 5000, tolerances: 10 };

/**
 * Bounds cost several samples each, so they are tried only once a march has taken this many, on runs of this many
 * steps.
 */
const BOUNDING = { afterPoints: 4000, leastSteps: 16 };

/** A run of steps, one step, or a part of one. It starts in the air, and may hold solid. */
interface Span extends Stretch {
  /** The values at its two ends. */
  readonly before: number;
  readonly after: number;
  /** The index of its first step, and how many it has. A part of a step counts as one. */
  readonly first: number;
  readonly steps: number;
  /** How many cuts below a step it is. */
  readonly depth: number;
  /** How many it is to be cut into. */
  readonly parts: number;
}

/**
 * Steps no longer than the finest feature. Where one lies does not depend on which were skipped, and so neither does a
 * hit.
 */
class Steps {
  readonly count: number;
  readonly #batches: number;

  constructor(
    private readonly stretch: Stretch,
    featureSize: number,
  ) {
    this.#batches = Math.max(1, Math.ceil((stretch.to - stretch.from) / (MARCH_BATCH * featureSize)));
    this.count = this.#batches * MARCH_BATCH;
  }

  startOf(step: number): number {
    const batch = Math.floor(step / MARCH_BATCH);
    return this.#boundary(batch) + (step - batch * MARCH_BATCH) * this.lengthOf(step);
  }

  lengthOf(step: number): number {
    const batch = Math.floor(step / MARCH_BATCH);
    return (this.#boundary(batch + 1) - this.#boundary(batch)) / MARCH_BATCH;
  }

  #boundary(batch: number): number {
    const { from, to } = this.stretch;
    return from + ((to - from) * batch) / this.#batches;
  }
}

/** The step with which a part of a run starts. */
function stepOf({ first, steps, parts }: Span, part: number): number {
  return first + Math.floor((steps * part) / parts);
}

function addCuts(span: Span, all: Steps, distances: number[]): void {
  const { from, to, steps, parts } = span;
  for (let part = 1; part < parts; part++)
    distances.push(steps > 1 ? all.startOf(stepOf(span, part)) : from + part * ((to - from) / parts));
}

/** For one march, whose finest cuts it counts: whether a graze may be cut again at some depth. */
function startGrazing(featureSize: number, tolerance: number): (depth: number) => boolean {
  let [coarse, left] = [0, FINEST_GRAZES.cuts];
  for (
    let part = featureSize / PARTS;
    part >= FINEST_GRAZES.tolerances * tolerance && coarse < GRAZING_DEPTH;
    part /= PARTS
  )
    coarse++;
  return (depth) => depth < coarse || (depth < GRAZING_DEPTH && left-- > 0);
}

/**
 * Leaves out the long runs that bounds prove to be air. They see what is near, where `fall` allows for the worst
 * anywhere.
 */
function unproven(probe: Probe, ray: Pick<Ray, 'origin' | 'direction'>, spans: Span[]): Span[] {
  const runs = spans.filter(({ steps }) => steps >= BOUNDING.leastSteps);
  const boxes = runs.map(({ from, to }) => boxAlong(ray, from, to));
  const [ranges] = probe(BOUND, Float32Array.from(boxes.flatMap(({ min, max }) => [...min, ...max])));
  const clear = new Set(runs.filter((_, index) => ranges[2 * index] > 0));
  return spans.filter((span) => !clear.has(span));
}

/** The least distance within a stretch at which the ray is inside, to within `tolerance`, if there is one. */
export function march(
  program: Program,
  ray: Pick<Ray, 'origin' | 'direction'>,
  stretch: Stretch,
  tolerance: number,
): number | undefined {
  const { featureSize, fall } = program.root.traits;
  const [all, mayCut] = [new Steps(stretch, featureSize), startGrazing(featureSize, tolerance)];
  const probe = probeIn(program, boxAlong(ray, stretch.from, stretch.to));
  const valuesAt = (distances: readonly number[]): Float32Array => probe(VALUE, pointsAlong(ray, distances))[0];

  /** None if the run is clear, and otherwise about as many as it takes for each to be. */
  const partsOfRun = (from: number, to: number, before: number, after: number, steps: number): number => {
    if (!fall) return Math.min(steps, MARCH_BATCH);
    if (after <= 0) return Math.min(steps, PARTS);
    const excess = (2 * fall(pointAlong(ray, from), pointAlong(ray, to))) / (before + after);
    return excess < 1 ? 0 : Math.min(steps, excess < PARTS ? Math.floor(excess) + 1 : PARTS);
  };

  const end = all.startOf(all.count);
  const [before, after] = valuesAt([stretch.from, end]);
  if (before <= 0) return stretch.from;
  const whole = { from: stretch.from, to: end, before, after, first: 0, steps: all.count, depth: 0 };
  /** The nearest is last. */
  const pending: Span[] = [{ ...whole, parts: fall ? PARTS : Math.min(all.count, MARCH_BATCH) }];
  let hit: number | undefined;

  /**
   * The parts of some spans that are not clear, in order. Nothing beyond the first that ends inside matters any more.
   */
  const doubtfulParts = (spans: readonly Span[], distances: readonly number[], values: Float32Array): Span[] => {
    const doubtful: Span[] = [];
    let at = 0;
    for (const span of spans) {
      const depth = span.steps > 1 ? 0 : span.depth + 1;
      let { from, before, first } = span;
      for (let part = 1; part <= span.parts; part++) {
        const to = part < span.parts ? distances[at] : span.to;
        const after = part < span.parts ? values[at++] : span.after;
        const steps = depth > 0 ? 1 : stepOf(span, part) - first;
        let parts = 0;
        if (steps > 1) parts = partsOfRun(from, to, before, after, steps);
        else {
          const stride = depth > 0 ? (span.to - span.from) / PARTS : all.lengthOf(first);
          if (after <= 0 && stride <= tolerance) hit = to;
          else if (after <= 0 || (before + after < STEEPEST * stride && mayCut(depth))) parts = PARTS;
        }
        if (parts > 0) doubtful.push({ from, to, before, after, first, steps, depth, parts });
        if (after <= 0) {
          pending.length = 0;
          return doubtful;
        }
        from = to;
        before = after;
        first += steps;
      }
    }
    return doubtful;
  };

  for (let taken = 0; pending.length > 0;) {
    const [spans, distances]: [Span[], number[]] = [[], []];
    while (pending.length > 0 && distances.length < POINTS_AT_ONCE) {
      spans.push(pending.pop() as Span);
      addCuts(spans[spans.length - 1], all, distances);
    }
    const doubtful = doubtfulParts(spans, distances, valuesAt(distances)).reverse();
    taken += distances.length;
    pending.push(...(taken > BOUNDING.afterPoints ? unproven(probe, ray, doubtful) : doubtful));
  }
  return hit;
}
