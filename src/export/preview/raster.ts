/** An orthographic software rasteriser with a depth buffer. */
import { clamp, cross, dot, normalized, type Matrix3, type Vector3 } from '../../math/vector.ts';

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
  /** For each pixel, the nearness of what it shows. */
  readonly nearness: Float32Array;
  /** For each pixel, where in `indices` its triangle starts, or −1. */
  readonly triangles: Int32Array;
}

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

export function project(positions: Float32Array, { axes, centre, width, pixels }: View): Float32Array {
  const perUnit = pixels / width;
  const projected = new Float32Array(positions.length);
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

/** Keeps the nearest of the triangles that face the viewer, or of those that face away. */
export function rasterize(
  projected: Float32Array,
  indices: Uint32Array,
  pixels: number,
  faces: 'front' | 'back',
): Raster {
  const nearness = new Float32Array(pixels * pixels).fill(-Infinity);
  const triangles = new Int32Array(pixels * pixels).fill(-1);
  for (let triangle = 0; triangle < indices.length; triangle += 3) {
    const a = 3 * indices[triangle];
    const b = 3 * indices[triangle + 1];
    const c = 3 * indices[triangle + 2];
    const ax = projected[a];
    const bx = projected[b];
    const cx = projected[c];
    const ay = projected[a + 1];
    const by = projected[b + 1];
    const cy = projected[c + 1];
    const area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay);
    if (faces === 'front' ? !(area < 0) : !(area > 0)) continue;

    // Convert to integers, which index arrays far faster than the doubles that rounding gives.
    const left = clamp(Math.ceil(Math.min(ax, bx, cx) - 0.5), 0, pixels) | 0;
    const right = clamp(Math.floor(Math.max(ax, bx, cx) - 0.5), -1, pixels - 1) | 0;
    const top = clamp(Math.ceil(Math.min(ay, by, cy) - 0.5), 0, pixels) | 0;
    const bottom = clamp(Math.floor(Math.max(ay, by, cy) - 0.5), -1, pixels - 1) | 0;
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
        const near =
          (ofA / area) * projected[a + 2] + (ofB / area) * projected[b + 2] + (ofC / area) * projected[c + 2];
        const pixel = row * pixels + column;
        if (near <= nearness[pixel]) continue;
        nearness[pixel] = near;
        triangles[pixel] = triangle;
      }
    }
  }
  return { projected, nearness, triangles };
}
