/** An orthographic software rasteriser with a depth buffer. */
import { clamp, cross, dot, normalized, type Matrix3, type Vector3 } from '../../math/vector.ts';
import { allocate, type Memory } from './memory.ts';

/** A square window on the scene. Its axes point right, up, and at the viewer. */
export interface View {
  readonly axes: Matrix3;
  /** The middle of the window, along the first two axes. */
  readonly centre: readonly [right: number, up: number];
  readonly width: number;
  readonly pixels: number;
}

export interface Raster {
  /** For each vertex: its pixel column and row, and its nearness (depth, increasing towards the viewer) in pixels. */
  readonly projected: Float32Array;
  readonly indices: Uint32Array;
  /** Its width and height. */
  readonly pixels: number;
  /** For each pixel, the nearness of what it shows. */
  readonly nearness: Float32Array;
  /** For each pixel, where in `indices` its triangle starts, or −1. */
  readonly triangles: Int32Array;
}

/** Of that many rows, the first that is to be drawn and the one after the last. */
export type Band = (rows: number) => [first: number, end: number];

/** The corners of this many triangles are drawn in one call. */
const RUN = 3 * 1024;

/** Axes for a viewer who looks back along `towards`, with +Y upwards. */
export function viewAxes(towards: Vector3): Matrix3 {
  const back = normalized(towards);
  const right = normalized(cross(Math.abs(back[1]) > 0.9999 ? [0, 0, -back[1]] : [0, 1, 0], back));
  return [right, cross(back, right), back];
}

/** The smallest window that shows every point, widened by `margin` times. */
export function viewAround(positions: Float32Array, axes: Matrix3, pixels: number, margin: number): View {
  const [across, up] = [axes[0], axes[1]].map(([x, y, z]) => {
    let least = Infinity;
    let greatest = -Infinity;
    for (let at = 0; at < positions.length; at += 3) {
      const along = x * positions[at] + y * positions[at + 1] + z * positions[at + 2];
      least = Math.min(least, along);
      greatest = Math.max(greatest, along);
    }
    return { middle: (least + greatest) / 2, size: greatest - least };
  });
  return { axes, centre: [across.middle, up.middle], width: margin * Math.max(across.size, up.size), pixels };
}

export function viewAt(target: Vector3, axes: Matrix3, pixels: number, width: number): View {
  return { axes, centre: [dot(target, axes[0]), dot(target, axes[1])], width, pixels };
}

export function project(positions: Float32Array, { axes, centre, width, pixels }: View, memory: Memory): Float32Array {
  const perUnit = pixels / width;
  const projected = allocate(memory, Float32Array, positions.length);
  axes.forEach(([x, y, z], axis) => {
    // Rows count downwards.
    const factor = axis === 1 ? -perUnit : perUnit;
    const shift = axis === 2 ? 0 : pixels / 2 - factor * centre[axis];
    for (let at = 0; at < positions.length; at += 3) {
      projected[at + axis] = factor * (x * positions[at] + y * positions[at + 1] + z * positions[at + 2]) + shift;
    }
  });
  return projected;
}

/** A raster that is yet to be drawn. */
export function blankRaster(projected: Float32Array, indices: Uint32Array, pixels: number, memory: Memory): Raster {
  const nearness = allocate(memory, Float32Array, pixels * pixels);
  return { projected, indices, pixels, nearness, triangles: allocate(memory, Int32Array, pixels * pixels) };
}

export interface Rasterizing {
  /** Without `triangles`, only the nearness is kept. */
  readonly raster: Omit<Raster, 'triangles'> & Partial<Raster>;
  /** Whether to draw the triangles that face the viewer, or those that face away. */
  readonly faces: 'front' | 'back';
}

/** Keeps the nearest triangle at each pixel. */
export function rasterizeBand({ raster, faces }: Rasterizing, band: Band): void {
  const { projected, indices, pixels, nearness, triangles } = raster;
  const [first, end] = band(pixels);
  nearness.fill(-Infinity, first * pixels, end * pixels);
  triangles?.fill(-1, first * pixels, end * pixels);
  const side = faces === 'front' ? -1 : 1;
  // In runs, so that V8 optimises the function between calls, and not once for its loop and again for itself.
  for (let start = 0; start < indices.length; start += RUN)
    drawTriangles(
      projected,
      indices.subarray(start, start + RUN),
      start,
      side,
      pixels,
      first | 0,
      end | 0,
      nearness,
      triangles,
    );
}

function drawTriangles(
  projected: Float32Array,
  corners: Uint32Array,
  start: number,
  side: number,
  pixels: number,
  firstRow: number,
  endRow: number,
  nearness: Float32Array,
  triangles: Int32Array | undefined,
): void {
  for (let triangle = 0; triangle < corners.length; triangle += 3) {
    const a = 3 * (corners[triangle] | 0);
    const b = 3 * (corners[triangle + 1] | 0);
    const c = 3 * (corners[triangle + 2] | 0);
    const ay = projected[a + 1];
    const by = projected[b + 1];
    const cy = projected[c + 1];
    if ((ay < firstRow && by < firstRow && cy < firstRow) || (ay > endRow && by > endRow && cy > endRow)) continue;
    const ax = projected[a];
    const bx = projected[b];
    const cx = projected[c];
    const area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay);
    if (!(side * area > 0)) continue;

    // Convert to integers, which index arrays far faster than the doubles that rounding gives.
    const left = clamp(Math.ceil(Math.min(ax, bx, cx) - 0.5), 0, pixels) | 0;
    const right = clamp(Math.floor(Math.max(ax, bx, cx) - 0.5), -1, pixels - 1) | 0;
    const top = clamp(Math.ceil(Math.min(ay, by, cy) - 0.5), firstRow, endRow) | 0;
    const bottom = clamp(Math.floor(Math.max(ay, by, cy) - 0.5), -1, endRow - 1) | 0;
    const nearA = projected[a + 2];
    const nearB = projected[b + 2];
    const nearC = projected[c + 2];
    for (let row = top; row <= bottom; row++) {
      const downToA = ay - (row + 0.5);
      const downToB = by - (row + 0.5);
      const downToC = cy - (row + 0.5);
      for (let column = left, hasEntered = false; column <= right; column++) {
        const x = column + 0.5;
        // Two triangles compute the same products for the edge that they share, so no pixel falls between them.
        const ofA = (bx - x) * downToC - (cx - x) * downToB;
        const ofB = (cx - x) * downToA - (ax - x) * downToC;
        const ofC = (ax - x) * downToB - (bx - x) * downToA;
        // Combine the three tests into one branch, since each alone would be unpredictable.
        if (+(ofA * area < 0) | +(ofB * area < 0) | +(ofC * area < 0)) {
          if (hasEntered) break;
          continue;
        }
        hasEntered = true;
        const near = (ofA / area) * nearA + (ofB / area) * nearB + (ofC / area) * nearC;
        const pixel = row * pixels + column;
        if (near <= nearness[pixel]) continue;
        nearness[pixel] = near;
        if (triangles) triangles[pixel] = start + triangle;
      }
    }
  }
}
