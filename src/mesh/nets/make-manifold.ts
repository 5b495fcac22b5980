/**
 * Where two sheets of surface pass through one cell, they share its vertex, and the net is pinched there.
 * Turning one sample to solid joins the sheets. The net of a grid with no such cell is a manifold.
 */
import type { Vector3 } from '../../math/vector.ts';
import { findCrossedCells } from './crossed-cells.ts';

/** Corners are numbered by three bits, x lowest. Each entry is one diagonal of a face, and then the other. */
const FACE_DIAGONALS = [
  [0b00001001, 0b00000110],
  [0b10010000, 0b01100000],
  [0b00100001, 0b00010010],
  [0b10000100, 0b01001000],
  [0b01000001, 0b00010100],
  [0b10000010, 0b00101000],
];
const CELL_DIAGONALS = [0b10000001, 0b01000010, 0b00100100, 0b00011000];

/** Given which corners are inside: those outside that could join the cell's sheets, or none if it has one sheet. */
function joiningCorners(inside: number): number {
  for (const [one, other] of FACE_DIAGONALS) {
    const onFace = inside & (one | other);
    if (onFace === one || onFace === other) return (one | other) ^ onFace;
  }
  return CELL_DIAGONALS.includes(inside) || CELL_DIAGONALS.includes(inside ^ 255) ? inside ^ 255 : 0;
}

/** Modifies `samples`. Samples only ever turn solid, so this terminates. A border that is all air stays air. */
export function makeManifold(samples: Float32Array, size: Vector3): void {
  const joining = Uint8Array.from({ length: 256 }, (_, inside) => joiningCorners(inside));
  const offsets = Int32Array.from(
    { length: 8 },
    (_, corner) => (corner & 1) + size[0] * (((corner >> 1) & 1) + size[1] * (corner >> 2)),
  );
  for (let changed = true; changed;) {
    changed = false;
    const { cells, count } = findCrossedCells(samples, size, 0);
    for (let cell = 0; cell < count; cell++) {
      const first = cells[2 * cell];
      let inside = 0;
      for (let corner = 0; corner < 8; corner++) inside |= +(samples[first + offsets[corner]] <= 0) << corner;
      if (joining[inside] === 0) continue;
      const candidates = offsets.filter((_, corner) => (joining[inside] >> corner) & 1);
      samples[first + candidates.reduce((a, b) => (samples[first + b] < samples[first + a] ? b : a))] = 0;
      changed = true;
    }
  }
}
