/** Marching squares, with saddles decided by the mean of their corners. */

/** The floats in a segment: two endpoints in cell units, and then its level. */
export const SEGMENT = 5;

export function isolines(values: Float32Array, across: number, levels: readonly number[]): number[] {
  const [sorted, segments, ends] = [levels.toSorted((a, b) => a - b), [] as number[], new Float64Array(8)];
  for (let k = 0; (k + 1) * across < values.length; k++) {
    for (let i = 0, at = k * across; i + 1 < across; i++, at++) {
      // The corners in order around the cell, starting from its minimum corner.
      const a = values[at];
      const b = values[at + 1];
      const c = values[at + across + 1];
      const d = values[at + across];
      const low = Math.min(a, b, c, d);
      const high = Math.max(a, b, c, d);
      for (let index = 0; index < sorted.length && sorted[index] < high; index++) {
        const level = sorted[index];
        if (level < low) continue;
        let count = 0;
        const cross = (x: number, z: number): void => {
          ends[count++] = i + x;
          ends[count++] = k + z;
        };
        if (a > level !== b > level) cross((level - a) / (b - a), 0);
        if (b > level !== c > level) cross(1, (level - b) / (c - b));
        if (c > level !== d > level) cross((level - d) / (c - d), 1);
        if (d > level !== a > level) cross(0, (level - a) / (d - a));
        if (count === 8 && (a + b + c + d) / 4 > level !== a > level) {
          segments.push(ends[0], ends[1], ends[6], ends[7], level, ends[2], ends[3], ends[4], ends[5], level);
        } else {
          for (let end = 0; end < count; end += 4)
            segments.push(ends[end], ends[end + 1], ends[end + 2], ends[end + 3], level);
        }
      }
    }
  }
  return segments;
}
