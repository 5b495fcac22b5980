import type { Raster } from './raster.ts';

/** Reads a mesh's per-vertex values at one pixel of a raster after another. */
export interface Cursor {
  /** Goes to a pixel's centre. False if no triangle covers it. */
  readonly moveTo: (column: number, row: number) => boolean;
  /**
   * One interpolated component of an attribute at that pixel. `width` is its components per vertex, three by default.
   */
  readonly blend: (values: Float32Array, part: number, width?: number) => number;
}

export function rasterCursor({ projected, triangles }: Raster, indices: Uint32Array, pixels: number): Cursor {
  const corners = new Int32Array(3);
  const shares = new Float64Array(3);
  return {
    moveTo(column, row) {
      const triangle = triangles[row * pixels + column];
      if (triangle < 0) return false;
      for (let corner = 0; corner < 3; corner++) corners[corner] = indices[triangle + corner];
      const x = column + 0.5;
      const y = row + 0.5;
      for (let corner = 0; corner < 3; corner++) {
        const b = 3 * corners[(corner + 1) % 3];
        const c = 3 * corners[(corner + 2) % 3];
        shares[corner] = (projected[b] - x) * (projected[c + 1] - y) - (projected[c] - x) * (projected[b + 1] - y);
      }
      const perArea = 1 / (shares[0] + shares[1] + shares[2]);
      for (let corner = 0; corner < 3; corner++) shares[corner] *= perArea;
      return true;
    },
    blend: (values, part, width = 3) =>
      shares[0] * values[width * corners[0] + part] +
      shares[1] * values[width * corners[1] + part] +
      shares[2] * values[width * corners[2] + part],
  };
}
