/** Finds the cells of a grid that the surface passes through, 32 cells to a word. */
import { refusal } from '../../input/error.ts';
import { lazyKernel } from '../../kernel/backends/compile.ts';
import { abs } from '../../kernel/language/functions.ts';
import { packUniforms, readUniforms } from '../../kernel/language/uniforms.ts';
import { trace, type Scalar } from '../../kernel/language/values.ts';
import { lowestBit } from '../../math/bits.ts';
import type { Vector3 } from '../../math/vector.ts';
import { scratch } from '../scratch.ts';

export interface CrossedCells {
  /**
   * Two numbers for each cell: the index of its first sample, and its flags. Scratch space, valid until the next
   * search.
   */
  readonly cells: Int32Array;
  readonly count: number;
  readonly quadCount: number;
}

/** A cell's flags have a bit for each axis along which its first corner starts a quad's edge, and then this one. */
export const FIRST_CORNER_INSIDE = 3;

const insideSpace = scratch(1 << 16);
const brokenSpace = scratch(1 << 16);
const cellSpace = scratch(1 << 18);

const findSigns = lazyKernel({ inputs: [1], outputs: [1, 1] }, () =>
  trace('signs', ['f32'], (args) => {
    const sample = args[0] as Scalar;
    return [sample.le(readUniforms('f32', 0)), abs(sample).lt(Infinity).not()];
  }),
);

/** A bit for each sample, set where it is inside. Two spare words let `bitsFrom` read past the end. */
function insideBits(samples: Float32Array, iso: number): Int32Array {
  const words = Math.ceil(samples.length / 32);
  const inside = insideSpace(words + 2);
  const broken = brokenSpace(words);
  findSigns(packUniforms(['f32'], [iso]), [samples], [inside, broken]);
  for (let word = 0; word < words; word++) {
    if (broken[word] === 0) continue;
    const sample = 32 * word + lowestBit(broken[word]);
    throw refusal(['samples', sample], samples[sample], 'a number that is finite in float32');
  }
  return inside;
}

/** The 32 bits that start at any bit. */
function bitsFrom(words: Int32Array, first: number): number {
  // Shift in two steps, since JavaScript treats a shift by 32 as a shift by 0.
  return (words[first >> 5] >>> first) | ((words[(first >> 5) + 1] << 1) << ~first);
}

/** Each row's words overlap by a bit, since 32 samples bound 31 cells. */
const CELLS_PER_WORD = 31;

/** The cells come in ascending order. */
export function findCrossedCells(samples: Float32Array, size: Vector3, iso: number): CrossedCells {
  const inside = insideBits(samples, iso);
  const nx = size[0] | 0;
  const ny = size[1] | 0;
  const nz = size[2] | 0;
  let cells = cellSpace(0);
  let end = 0;
  let quadCount = 0;
  for (let z = 0; z < nz - 1; z++) {
    for (let y = 0; y < ny - 1; y++) {
      for (let x = 0; x < nx - 1; x += CELLS_PER_WORD) {
        const first = x + nx * (y + ny * z);
        const here = bitsFrom(inside, first);
        const alongY = here ^ bitsFrom(inside, first + nx);
        const alongZ = here ^ bitsFrom(inside, first + nx * ny);
        const across = alongY | alongZ | (here ^ bitsFrom(inside, first + nx + nx * ny));
        const alongX = here ^ (here >> 1);
        let crossed = (alongX | across | (across >> 1)) & ~(-1 << Math.min(nx - 1 - x, CELLS_PER_WORD));
        if (crossed === 0) continue;

        if (end + 2 * CELLS_PER_WORD > cells.length) {
          const larger = new Int32Array(2 * cells.length);
          larger.set(cells);
          cells = larger;
        }
        // An edge on the grid's border lacks some of its four cells, and gets no quad.
        const pastBorder = x > 0 ? -1 : -2;
        const quadsX = y > 0 && z > 0 ? alongX : 0;
        const quadsY = z > 0 ? alongY & pastBorder : 0;
        const quadsZ = y > 0 ? alongZ & pastBorder : 0;
        for (; crossed !== 0; crossed &= crossed - 1) {
          const bit = lowestBit(crossed);
          const hasX = (quadsX >> bit) & 1;
          const hasY = (quadsY >> bit) & 1;
          const hasZ = (quadsZ >> bit) & 1;
          quadCount += hasX + hasY + hasZ;
          cells[end++] = first + bit;
          cells[end++] = hasX | (hasY << 1) | (hasZ << 2) | (((here >> bit) & 1) << FIRST_CORNER_INSIDE);
        }
      }
    }
  }
  return { cells, count: end / 2, quadCount };
}
