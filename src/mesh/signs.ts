/** Packs a grid of samples into one bit each, which is all that finding the surface needs. */
import { refusal } from '../input/error.ts';
import { abs } from '../kernel/functions.ts';
import { compile, type Kernel } from '../kernel/kernel.ts';
import { packUniforms, readUniforms } from '../kernel/uniforms.ts';
import { trace, type Scalar } from '../kernel/values.ts';

let kernel: Kernel | undefined;

function signKernel(): Kernel {
  const routine = trace('signs', ['f32'], (args) => {
    const sample = args[0] as Scalar;
    return [sample.le(readUniforms('f32', 0)), abs(sample).lt(Infinity).not()];
  });
  return compile(routine, { inputs: [1], outputs: [1, 1] });
}

/** A bit for each sample, set where it is inside. Two spare words let `bitsFrom` read past the end. */
export function insideBits(samples: Float32Array, iso: number): Int32Array {
  const inside = new Int32Array(Math.ceil(samples.length / 32) + 2);
  const broken = new Int32Array(inside.length);
  (kernel ??= signKernel())(packUniforms(['f32'], [iso]), [samples], [inside, broken]);
  for (let word = 0; word < broken.length; word++) {
    if (broken[word] === 0) continue;
    const sample = 32 * word + lowestBit(broken[word]);
    throw refusal(['samples', sample], samples[sample], 'a number that is finite in float32');
  }
  return inside;
}

/** The 32 bits that start at any bit. */
export function bitsFrom(words: Int32Array, first: number): number {
  const word = first >>> 5;
  // Shifting twice keeps a shift by 32, which JavaScript takes as 0, from arising.
  return (words[word] >>> first) | ((words[word + 1] << 1) << ~first);
}

export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}
