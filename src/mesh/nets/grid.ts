/** A rectilinear grid. It starts with cubes for cells, and any slab of them can be halved where the solid is thin. */
import { InputError } from '../../input/error.ts';
import { addScaled, scaled, type Box, type Vector3 } from '../../math/vector.ts';
import { longestSide } from './enclose.ts';

/** Where the samples lie along x, y and z. */
export type Axes = readonly (readonly number[])[];

export interface Grid {
  readonly size: Vector3;
  readonly axes: Axes;
  /** The first sample, and the side of the cubes that it started with. */
  readonly origin: Vector3;
  readonly cellSize: number;
}

/** Cells of air around the solid, as around a planet's sphere. */
export const MARGIN = 1.5;
/** Float32 cannot mesh a cell that is less than this share of its distance from the origin. */
const FINEST_CELL = 1e-5;

export function evenGrid(size: Vector3, origin: Vector3, cellSize: number): Grid {
  const axes = size.map((count, axis) => {
    const coordinates: number[] = [];
    for (let step = 0; step < count; step++) coordinates.push(origin[axis] + step * cellSize);
    return coordinates;
  });
  return { size, axes, origin, cellSize };
}

export function centreOf({ min, max }: Box): Vector3 {
  return scaled(addScaled(min, max, 1), 0.5);
}

export function gridAround(bounds: Box, samples: number): Grid {
  const cellSize = longestSide(bounds) / (samples - 1 - 2 * MARGIN);
  const farthest = Math.max(...[...bounds.min, ...bounds.max].map(Math.abs));
  if (!(cellSize > FINEST_CELL * farthest && cellSize > 1e-9)) {
    throw new InputError(
      `the solid is too small for float32 where it lies, ${farthest} from the origin; move or enlarge it`,
    );
  }
  const [x, y, z] = bounds.min.map((low, axis) =>
    Math.min(samples, Math.ceil((bounds.max[axis] - low) / cellSize + 2 * MARGIN) + 1),
  );
  return evenGrid([x, y, z], addScaled(centreOf(bounds), [x - 1, y - 1, z - 1], -cellSize / 2), cellSize);
}

export const sampleCount = ({ size }: Grid): number => size[0] * size[1] * size[2];

/** Halves every slab, and then every half, that is wider than `widthFor` it. */
export function refined(grid: Grid, widthFor: (axis: number, low: number, high: number) => number): Grid {
  const axes = grid.axes.map((coarse, axis) => {
    const fine = [coarse[0]];
    const addSlab = (low: number, high: number): void => {
      const finest = FINEST_CELL * Math.max(-low, high, grid.cellSize);
      if (high - low <= Math.max(finest, widthFor(axis, low, high))) return void fine.push(high);
      addSlab(low, (low + high) / 2);
      addSlab((low + high) / 2, high);
    };
    for (let slab = 1; slab < coarse.length; slab++) addSlab(coarse[slab - 1], coarse[slab]);
    return fine;
  });
  return { ...grid, axes, size: [axes[0].length, axes[1].length, axes[2].length] };
}

/** The index of the slab that holds a coordinate, or of the nearest one. */
export function slabAt(cuts: readonly number[], coordinate: number): number {
  let [low, high] = [0, cuts.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (coordinate < cuts[middle]) high = middle;
    else low = middle;
  }
  return low;
}

/** Takes points and directions from a net that was made as if every cell were a cube to where the cells really lie. */
export function stretchOnto({ axes, origin, cellSize }: Grid, points: Float32Array, directions: Float32Array): void {
  for (let at = 0; at < points.length; at++) {
    const cuts = axes[at % 3];
    const place = (points[at] - origin[at % 3]) / cellSize;
    const slab = Math.max(0, Math.min(cuts.length - 2, Math.floor(place)));
    const width = cuts[slab + 1] - cuts[slab];
    points[at] = cuts[slab] + (place - slab) * width;
    directions[at] *= width / cellSize;
  }
}

/** For each point, how long a cell is there along its direction. */
export function cellLengths({ axes, cellSize }: Grid, points: Float32Array, directions: Float32Array): Float32Array {
  const lengths = new Float32Array(points.length / 3);
  for (let point = 0; point < lengths.length; point++) {
    let [squared, squaredCells] = [0, 0];
    for (let axis = 0; axis < 3; axis++) {
      const slab = slabAt(axes[axis], points[3 * point + axis]);
      const part = directions[3 * point + axis];
      const cells = part / (axes[axis][slab + 1] - axes[axis][slab]);
      squared += part * part;
      squaredCells += cells * cells;
    }
    lengths[point] = Math.sqrt(squared / squaredCells) || cellSize;
  }
  return lengths;
}

/** Cells are numbered by their first samples. Gives 1 for each of some cells and for every cell that touches one. */
export function cellsAround(size: Vector3, cells: Int32Array): Uint8Array {
  const row = size[0] | 0;
  const slice = row * (size[1] | 0);
  const marks = new Uint8Array(slice * size[2]);
  // A mark that wraps around a side lands on a last sample, which starts no cell.
  for (const cell of cells) {
    for (let z = cell - slice; z <= cell + slice; z += slice) {
      for (let y = z - row; y <= z + row; y += row) marks[y - 1] = marks[y] = marks[y + 1] = 1;
    }
  }
  return marks;
}
