import type { Raster } from './raster.ts';

/**
 * Reads a mesh's per-vertex values at one pixel of a raster after another. It is asked millions of times, so it writes
 * into arrays: a float that a function returns is allocated, unless the call is inlined.
 */
export class Cursor {
  /** Where in `indices` the triangle at the pixel starts. */
  triangle = -1;
  private a = 0;
  private b = 0;
  private c = 0;
  private readonly shares = new Float64Array(3);
  private readonly projected: Float32Array;
  private readonly indices: Uint32Array;
  private readonly pixels: number;
  private readonly triangles: Int32Array;

  constructor({ projected, indices, pixels, triangles }: Raster) {
    this.projected = projected;
    this.indices = indices;
    this.pixels = pixels;
    this.triangles = triangles;
  }

  /** Goes to a pixel's centre. False if no triangle covers it. */
  moveTo(column: number, row: number): boolean {
    const triangle = (this.triangle = this.triangles[row * this.pixels + column]);
    if (triangle < 0) return false;
    const { projected, indices, shares } = this;
    const a = 3 * (this.a = indices[triangle] | 0);
    const b = 3 * (this.b = indices[triangle + 1] | 0);
    const c = 3 * (this.c = indices[triangle + 2] | 0);
    const ax = projected[a] - (column + 0.5);
    const bx = projected[b] - (column + 0.5);
    const cx = projected[c] - (column + 0.5);
    const ay = projected[a + 1] - (row + 0.5);
    const by = projected[b + 1] - (row + 0.5);
    const cy = projected[c + 1] - (row + 0.5);
    const ofA = bx * cy - cx * by;
    const ofB = cx * ay - ax * cy;
    const ofC = ax * by - bx * ay;
    const perArea = 1 / (ofA + ofB + ofC);
    shares[0] = ofA * perArea;
    shares[1] = ofB * perArea;
    shares[2] = ofC * perArea;
    return true;
  }

  /**
   * Writes up to three components of an attribute at that pixel to `out`. `width` is how many each vertex has, and
   * `values` starts at the vertex numbered `first`.
   */
  blend(values: Float32Array, out: Float64Array, width = 3, first = 0): void {
    const { shares } = this;
    const a = width * (this.a - first);
    const b = width * (this.b - first);
    const c = width * (this.c - first);
    const ofA = shares[0];
    const ofB = shares[1];
    const ofC = shares[2];
    out[0] = ofA * values[a] + ofB * values[b] + ofC * values[c];
    out[1] = ofA * values[a + 1] + ofB * values[b + 1] + ofC * values[c + 1];
    if (width > 2) out[2] = ofA * values[a + 2] + ofB * values[b + 2] + ofC * values[c + 2];
  }
}
