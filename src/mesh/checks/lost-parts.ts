/**
 * Finds the parts and hollows that fall between the samples of a grid. A cell far from the net should be all air or all
 * solid. Where bounds cannot prove that, it is cut into ever smaller cubes, until they can or a middle is the opposite.
 */
import type { Work } from '../../field/program/work.ts';
import { addScaled, length, vectorAt, type Vector3 } from '../../math/vector.ts';
import { cellsAround, refined, type Grid } from '../nets/grid.ts';
import { BLOCK, type Sampled } from '../nets/sample-grid.ts';
import type { Gauge } from './gauge.ts';

export interface LostPart {
  readonly point: Vector3;
  /** About how thick it is through that point, along each axis. */
  readonly chords: Vector3;
}

/** A part is looked for down to this many halvings of a cell. */
const DEPTH = 14;
/** Loose bounds leave countless cubes in doubt, so only this many go on: those whose values are nearest to zero. */
const FOLLOWED = { least: 16, most: 256, perQuad: 1 / 64 };
/** A part that was lost gets at least this many cells across. */
const CELLS_ACROSS = 4;
/** Away from a part, cells widen by this share of the distance. */
const GRADING = 0.5;

/** Noise makes dust within this many cells of its surface, or in more than this many places. */
const DUST = { cells: 4, parts: 64 };

/** Each cube is its middle, and then 1 if it should be air or −1 if it should be solid. */
type Cubes = Float64Array;

/** The cells that are in unproven blocks, and that touch no cell with a vertex of the net. */
function farCells({ grid, samples, ranges }: Sampled, vertices: Float32Array): Cubes {
  const { axes, size, origin, cellSize } = grid;
  const [nx, ny, nz] = size.map((samples) => samples | 0);
  const stepAt = (at: number): number => Math.floor((vertices[at] - origin[at % 3]) / cellSize);
  const crossed = new Int32Array(vertices.length / 3);
  for (let at = 0; at < vertices.length; at += 3)
    crossed[at / 3] = stepAt(at) + nx * (stepAt(at + 1) + ny * stepAt(at + 2));
  const isNear = cellsAround(size, crossed);
  const isProven = (block: number): boolean => !!ranges && (ranges[2 * block] > 0 || ranges[2 * block + 1] <= 0);
  let room = ranges ? 0 : samples.length;
  for (let block = 0; ranges && 2 * block < ranges.length; block++) if (!isProven(block)) room += BLOCK * BLOCK * BLOCK;
  const [cubes, [xs, ys, zs], half] = [new Float64Array(4 * room), axes, cellSize / 2];
  let end = 0;
  for (let z0 = 0, block = 0; z0 < nz - 1; z0 += BLOCK) {
    for (let y0 = 0; y0 < ny - 1; y0 += BLOCK) {
      for (let x0 = 0; x0 < nx - 1; x0 += BLOCK, block++) {
        if (isProven(block)) continue;
        for (let z = z0; z < z0 + BLOCK && z < nz - 1; z++) {
          for (let y = y0; y < y0 + BLOCK && y < ny - 1; y++) {
            for (let x = x0, at = x0 + nx * (y + ny * z); x < x0 + BLOCK && x < nx - 1; x++, at++) {
              if (isNear[at]) continue;
              cubes[end++] = xs[x] + half;
              cubes[end++] = ys[y] + half;
              cubes[end++] = zs[z] + half;
              cubes[end++] = samples[at] > 0 ? 1 : -1;
            }
          }
        }
      }
    }
  }
  return cubes.subarray(0, end);
}

/** Moves the cubes that bounds leave in doubt to the front, and gives them. */
function* unproven(gauge: Gauge, cubes: Cubes, side: number): Work<Cubes> {
  const boxes = new Float32Array(1.5 * cubes.length);
  for (let at = 0, box = 0; at < cubes.length; at += 4, box += 6) {
    for (let axis = 0; axis < 3; axis++) {
      boxes[box + axis] = cubes[at + axis] - side / 2;
      boxes[box + 3 + axis] = cubes[at + axis] + side / 2;
    }
  }
  const ranges = yield* gauge.ranges(boxes);
  let end = 0;
  for (let at = 0; at < cubes.length; at += 4) {
    // A film, where the field only touches zero, holds nothing.
    const isProven = cubes[at + 3] > 0 ? ranges[at / 2] >= 0 : ranges[at / 2 + 1] <= 0;
    for (let part = at; !isProven && part < at + 4; part++) cubes[end++] = cubes[part];
  }
  return cubes.subarray(0, end);
}

function middlesOf(cubes: Cubes): Float32Array {
  const middles = new Float32Array(0.75 * cubes.length);
  for (let at = 0; at < middles.length; at++) middles[at] = cubes[at + ((at / 3) | 0)];
  return middles;
}

/** Leaves out what hangs on the finest octaves of a noise. That is detail, of which a grid keeps only so much. */
function* withoutSpecks(gauge: Gauge, found: Cubes): Work<Cubes> {
  const values = yield* gauge.values(middlesOf(found));
  const smooth = yield* gauge.smoothValues(middlesOf(found));
  return found.filter((_, at) => Math.abs(smooth[at >> 2] - values[at >> 2]) < Math.abs(values[at >> 2]) / 4);
}

/** Steps out from a point in ever longer steps, both ways along each axis, until the field changes sign. */
function* measured(gauge: Gauge, found: Cubes, cellSize: number): Work<LostPart[]> {
  const steps = Array.from(
    { length: 2 * DEPTH + 4 },
    (_, step) => (cellSize * (step & 1 ? 6 : 4)) / (1 << (DEPTH + 2 - (step >> 1))),
  );
  const [middles, points] = [middlesOf(found), [] as number[]];
  const parts = Array.from({ length: found.length / 4 }, (_, part) => vectorAt(middles, part));
  for (const point of parts) {
    for (let way = 0; way < 6; way++) {
      for (const step of steps) points.push(...point.with(way >> 1, point[way >> 1] + (way & 1 ? step : -step)));
    }
  }
  const values = yield* gauge.values(Float32Array.from(points));
  const sized = parts.map((point, part): LostPart => {
    const reach = (way: number): number =>
      steps.find((_, step) => found[4 * part + 3] * values[(6 * part + way) * steps.length + step] > 0) ?? Infinity;
    return { point, chords: [reach(0) + reach(1), reach(2) + reach(3), reach(4) + reach(5)] };
  });
  return sized.filter(({ chords }, part) => {
    const [thinnest, middle] = chords.toSorted((a, b) => a - b);
    // What the shortest step leaves both ways is a film that rounding has made solid.
    if (thinnest <= 2 * steps[0]) return false;
    // Refining for a hairline gap that lies askew would only break it into bubbles, so it is left closed.
    return found[4 * part + 3] > 0 || middle > cellSize;
  });
}

/** What lies more than a cell of the first grid from every vertex of a net, which may come from a finer one. */
export function* findLostParts(gauge: Gauge, first: Sampled, vertices: Float32Array): Work<LostPart[]> {
  const followed = Math.min(FOLLOWED.most, Math.ceil(FOLLOWED.least + (FOLLOWED.perQuad * vertices.length) / 3));
  const found: number[] = [];
  let cubes = farCells(first, vertices);
  for (let depth = 0; depth <= DEPTH && cubes.length > 0 && found.length < 4 * FOLLOWED.most; depth++) {
    const side = first.grid.cellSize / (1 << depth);
    const left = yield* unproven(gauge, cubes, side);
    // How far each middle is on the side where it should be.
    const margins = (yield* gauge.values(middlesOf(left))).map((value, cube) => value * left[4 * cube + 3]);
    const sorted = margins.toSorted();
    const lostCount = sorted.findLastIndex((margin) => margin < 0) + 1;
    const [widest, stride] = [sorted[lostCount + followed] ?? Infinity, Math.ceil(lostCount / FOLLOWED.most)];
    const next: number[] = [];
    for (let cube = 0, lost = 0; cube < margins.length; cube++) {
      if (!(margins[cube] <= widest)) continue;
      const at = 4 * cube;
      if (margins[cube] < 0 && lost++ % stride === 0) found.push(...left.subarray(at, at + 4));
      for (let octant = 0; octant < 8 && margins[cube] >= 0 && next.length < 64 * followed; octant++) {
        for (let axis = 0; axis < 3; axis++) next.push(left[at + axis] + ((octant >> axis) & 1 ? side : -side) / 4);
        next.push(left[at + 3]);
      }
    }
    cubes = new Float64Array(next);
  }
  return yield* measured(gauge, yield* withoutSpecks(gauge, new Float64Array(found)), first.grid.cellSize);
}

/** Of what was lost in a field with noise, the parts that stand apart from its surface, unless they are so many as to be dust. */
export function withoutDust(parts: readonly LostPart[], { cellSize }: Grid, vertices: Float32Array): LostPart[] {
  if (parts.length > DUST.parts) return [];
  return parts.filter(({ point }) => {
    for (let vertex = 0; 3 * vertex < vertices.length; vertex++) {
      if (length(addScaled(vectorAt(vertices, vertex), point, -1)) < DUST.cells * cellSize) return false;
    }
    return true;
  });
}

/** A grid that is fine enough around each part to hold it. A part seen in several places is sized by the thickest. */
export function gridForParts(grid: Grid, parts: readonly LostPart[]): Grid {
  const thickness = ({ chords }: LostPart): number => Math.min(...chords);
  const isBeside = (a: LostPart, b: LostPart): boolean =>
    a.point.every(
      (coordinate, axis) => Math.abs(coordinate - b.point[axis]) <= Math.min(b.chords[axis], 2 * grid.cellSize),
    );
  const thickest = parts.filter((a) => !parts.some((b) => thickness(b) > thickness(a) && isBeside(a, b)));
  // The thinnest edges of a large part would ask for the most, and the rest of it may well be enough to hold them.
  const [ranked, kept] = [thickest.toSorted((a, b) => thickness(b) - thickness(a)), 16 + (thickest.length >> 1)];
  const chosen = ranked.slice(0, kept);
  return refined(grid, (axis, low, high) => {
    let width = Infinity;
    for (const { point, chords } of chosen) {
      const apart = Math.max(low - point[axis], point[axis] - high);
      width = Math.min(width, Math.max(chords[axis] / CELLS_ACROSS, GRADING * apart));
    }
    return width;
  });
}
