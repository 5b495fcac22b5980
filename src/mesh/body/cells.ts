/**
 * A cell is four points, counter-clockwise, and is drawn as two triangles that meet between its first and
 * third. One whose last two points are the same is a single triangle.
 */

export function squaredDistance(points: Float32Array, a: number, b: number): number {
  const x = points[3 * a] - points[3 * b];
  const y = points[3 * a + 1] - points[3 * b + 1];
  const z = points[3 * a + 2] - points[3 * b + 2];
  return x * x + y * y + z * z;
}

export class CellList {
  readonly corners: Uint32Array;
  private readonly positions: Float32Array;
  private end = 0;

  constructor(count: number, positions: Float32Array) {
    this.corners = new Uint32Array(4 * count);
    this.positions = positions;
  }

  /** It is split along its shorter diagonal. */
  addQuad(a: number, b: number, c: number, d: number): void {
    if (squaredDistance(this.positions, a, c) <= squaredDistance(this.positions, b, d)) this.add(a, b, c, d);
    else this.add(b, c, d, a);
  }

  addTriangle(a: number, b: number, c: number): void {
    this.add(a, b, c, c);
  }

  private add(a: number, b: number, c: number, d: number): void {
    this.corners[this.end++] = a;
    this.corners[this.end++] = b;
    this.corners[this.end++] = c;
    this.corners[this.end++] = d;
  }
}

/** Three points for each triangle. A cell whose entry in `turned` is 1 is split along its other diagonal. */
export function triangulate(cells: Uint32Array, turned?: Uint8Array): Uint32Array {
  let count = cells.length / 2;
  for (let at = 0; at < cells.length; at += 4) if (cells[at + 2] === cells[at + 3]) count--;
  const indices = new Uint32Array(3 * count);
  for (let at = 0, end = 0; at < cells.length; at += 4) {
    const turn = turned ? turned[at >> 2] : 0;
    indices[end++] = cells[at + turn];
    indices[end++] = cells[at + turn + 1];
    indices[end++] = cells[at + turn + 2];
    if (cells[at + 2] === cells[at + 3]) continue;
    indices[end++] = cells[at + turn];
    indices[end++] = cells[at + turn + 2];
    indices[end++] = cells[at + ((turn + 3) & 3)];
  }
  return indices;
}

/** Writes twice the area vector of a triangle to `out`. */
export function areaVector(points: Float32Array, a: number, b: number, c: number, out: Float64Array): Float64Array {
  const ux = points[3 * b] - points[3 * a];
  const uy = points[3 * b + 1] - points[3 * a + 1];
  const uz = points[3 * b + 2] - points[3 * a + 2];
  const vx = points[3 * c] - points[3 * a];
  const vy = points[3 * c + 1] - points[3 * a + 1];
  const vz = points[3 * c + 2] - points[3 * a + 2];
  out[0] = uy * vz - uz * vy;
  out[1] = uz * vx - ux * vz;
  out[2] = ux * vy - uy * vx;
  return out;
}
