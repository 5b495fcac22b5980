/** Working memory for machine code, aligned for the widest vectors. */
import { system } from './system.ts';

const ALIGNMENT = 64;

export interface Scratch {
  readonly address: bigint;
  readonly floats: Float32Array;
  readonly words: Int32Array;
}

/** The address is good for as long as the arrays are kept. */
export function newScratch(wordCount: number): Scratch {
  const buffer = new ArrayBuffer(4 * wordCount + ALIGNMENT);
  const start = system().addressOf(new Uint8Array(buffer));
  const skipped = Number(-start & BigInt(ALIGNMENT - 1));
  return {
    address: start + BigInt(skipped),
    floats: new Float32Array(buffer, skipped, wordCount),
    words: new Int32Array(buffer, skipped, wordCount),
  };
}

let shared: Scratch | undefined;

/** The one that all of this thread's kernels use in turn. It holds nothing from one call to the next. */
export function sharedScratch(wordCount: number): Scratch {
  if (!shared || shared.words.length < wordCount) shared = newScratch(Math.max(2 * wordCount, 1 << 14));
  return shared;
}
