/** Which samples of a tile need values, given what is proven of its bricks, and what stands in for the rest. */
import { lowestBit } from '../../math/bits.ts';
import { BRICK, brickCounts, type Proof } from './proof.ts';
import type { BareTile, Blocks, Tile } from './tile.ts';

/** The samples of every brick that is in doubt. */
export function doubtfulBricks({ block }: Tile, { counts, solid, air }: Proof): Blocks {
  const nx = counts[0];
  const ny = counts[1];
  const bricks: Blocks = [];
  for (let row = 0; row < air.length; row++) {
    const y = block[1] + BRICK * (row % ny);
    const z = block[2] + BRICK * ((row / ny) | 0);
    for (let bits = ~(solid[row] | air[row]) & ~(-1 << nx); bits !== 0; bits &= bits - 1) {
      const x = block[0] + BRICK * lowestBit(bits);
      const last = BRICK - 1;
      bricks.push(x, y, z, Math.min(x + last, block[3]), Math.min(y + last, block[4]), Math.min(z + last, block[5]));
    }
  }
  return bricks;
}

/** For the brick that lies a step of −1, 0 or 1 along each axis, x varying fastest: a bit for each sample beside it. */
const BESIDE = Int32Array.from({ length: 27 }, (_, step) => {
  let bits = 0;
  for (let sample = 0; sample < 27; sample++) {
    const isOn = (stride: number): boolean => [1, ((sample / stride) | 0) % 3].includes(((step / stride) | 0) % 3);
    if (isOn(1) && isOn(3) && isOn(9)) bits |= 1 << sample;
  }
  return bits;
});

/** Adds the samples of the brick at `step` from another that touch any in `bits`, or rather the box around them. */
function addBeside(fringe: Blocks, bricks: Blocks, brick: number, step: number, bits: number): void {
  for (let end = 0; end < 6; end++) {
    const axis = end % 3;
    const stride = axis === 0 ? 1 : axis === 1 ? 3 : 9;
    const way = ((step / stride) | 0) % 3;
    const least = bricks[brick + axis];
    const greatest = bricks[brick + axis + 3];
    // A side of the brick is out of reach when every sample in `bits` lies on the far one.
    const isSpared = (bits & ~BESIDE[13 + (end < 3 ? stride : -stride)]) === 0;
    if (way !== 1) fringe.push(way === 0 ? least - 1 : greatest + 1);
    else fringe.push(end < 3 ? least + +isSpared : isSpared ? Math.min(least + 1, greatest) : greatest);
  }
}

/**
 * The samples of proven bricks that touch a computed sample of the other sign, and so are corners of a crossed cell.
 */
export function fringeOf(
  { block, grid }: Tile,
  { counts, solid, air }: Proof,
  bricks: Blocks,
  samples: Float32Array,
): Blocks {
  const nx = grid.size[0];
  const ny = grid.size[1];
  const fringe: Blocks = [];
  for (let brick = 0; brick < bricks.length; brick += 6) {
    const x0 = bricks[brick];
    const y0 = bricks[brick + 1];
    const z0 = bricks[brick + 2];
    let inside = 0;
    let present = 0;
    for (let z = z0; z <= bricks[brick + 5]; z++) {
      for (let y = y0; y <= bricks[brick + 4]; y++) {
        const start = nx * (y + ny * z);
        for (let x = x0, bit = 3 * (y - y0) + 9 * (z - z0); x <= bricks[brick + 3]; x++, bit++) {
          inside |= +(samples[start + x] <= 0) << bit;
          present |= 1 << bit;
        }
      }
    }
    const i = ((x0 - block[0]) / BRICK) | 0;
    const j = ((y0 - block[1]) / BRICK) | 0;
    const k = ((z0 - block[2]) / BRICK) | 0;
    for (let z = Math.max(k - 1, 0); z <= k + 1 && z < counts[2]; z++) {
      for (let y = Math.max(j - 1, 0); y <= j + 1 && y < counts[1]; y++) {
        const airs = inside === 0 ? 0 : ((air[y + counts[1] * z] << 1) >> i) & 7;
        const solids = inside === present ? 0 : ((solid[y + counts[1] * z] << 1) >> i) & 7;
        for (let near = airs | solids; near !== 0; near &= near - 1) {
          const step = ((near & -near) >> 1) + 3 * (y - j + 1) + 9 * (z - k + 1);
          const bits = BESIDE[step] & (airs & near & -near ? inside : present & ~inside);
          if (bits !== 0) addBeside(fringe, bricks, brick, step, bits);
        }
      }
    }
  }
  return fringe;
}

/** Writes a value to the samples of the bricks whose bits are set in `rows`, but for those that were computed. */
export function markBricks(
  { block, grid }: BareTile,
  rows: Int32Array,
  value: number,
  samples: Float32Array,
  asked: Uint8Array,
): void {
  const nx = grid.size[0];
  const ny = grid.size[1];
  const across = brickCounts(block)[1];
  for (let row = 0; row < rows.length; row++) {
    const y0 = block[1] + BRICK * (row % across);
    const z0 = block[2] + BRICK * ((row / across) | 0);
    for (let bits = rows[row]; bits !== 0;) {
      // Adding the lowest bit carries through one run of them.
      const past = bits + (bits & -bits);
      const x0 = block[0] + BRICK * lowestBit(bits);
      const x1 = Math.min(block[0] + BRICK * lowestBit(past) - 1, block[3]);
      bits &= past;
      for (let z = z0; z < z0 + BRICK && z <= block[5]; z++) {
        for (let y = y0; y < y0 + BRICK && y <= block[4]; y++) {
          const start = nx * (y + ny * z);
          for (let at = start + x0; at <= start + x1; at++) if (asked[at] === 0) samples[at] = value;
        }
      }
    }
  }
}
