/**
 * Runs a routine as machine code, straight on the caller's arrays. The code works on whole vectors and trusts the
 * lengths that it is given, so they are checked here, and the points left over go through a padded copy.
 */
import { resultTypes, type Routine } from '../../ir/ir.ts';
import { flattenForLanes } from '../../passes/compact.ts';
import type { Kernel, Output, Signature } from '../backend.ts';
import { emitX86 } from '../x86/emit.ts';
import type { InstructionSet } from '../x86/instruction-set.ts';
import { mapCode, type Mapping } from './pages.ts';
import { system, type Pointer } from './system.ts';

const ALIGNMENT = 64;

/**
 * A kernel of up to this many instructions runs two vectors at a time, which hides their latency. A larger one has
 * independent work enough, and would only take twice as long to compile.
 */
const MOST_INTERLEAVED = 1000;

/** Scratch space for all of this thread's kernels. It holds nothing from one call to the next. */
interface Scratch {
  readonly address: bigint;
  readonly floats: Float32Array;
  readonly words: Int32Array;
}

let scratch: Scratch | undefined;

function reserve(byteLength: number): Scratch {
  if (scratch && scratch.words.byteLength >= byteLength) return scratch;
  const length = Math.max(byteLength / 2, 1 << 14);
  const buffer = new ArrayBuffer(4 * length + ALIGNMENT);
  const start = system().addressOf(new Uint8Array(buffer));
  const skipped = Number(-start & BigInt(ALIGNMENT - 1));
  return (scratch = {
    address: start + BigInt(skipped),
    floats: new Float32Array(buffer, skipped, length),
    words: new Int32Array(buffer, skipped, length),
  });
}

export function nativeKernel(routine: Routine, signature: Signature, set: InstructionSet): Kernel {
  const flat = flattenForLanes(routine);
  const vectors = Number(process.env.WAYS ?? (flat.body.length <= MOST_INTERLEAVED ? 2 : 1));
  const groupSize = vectors * set.lanes;
  const { bytes, frameBytes } = emitX86(flat, signature, set, vectors);
  const types = resultTypes(routine);
  let results = 0;
  /** The words that each array has for a point, inputs first. A bit is 1/32 of one. */
  const widths = [
    ...signature.inputs,
    ...signature.outputs.map((width) => (types[(results += width) - 1] === 'bool' ? 1 / 32 : width)),
  ];
  const inputCount = signature.inputs.length;
  /** The fewest points that fill whole vectors and whole words. */
  const unit = types.includes('bool') ? Math.max(32, groupSize) : groupSize;
  /** Where each array's padded copy starts in the scratch space, in words. */
  let end = frameBytes / 4;
  const starts = widths.map((width) => (end += Math.ceil(width) * unit) - Math.ceil(width) * unit);

  let mapping: Mapping | undefined = mapCode(bytes);
  const run = system().functionAt(mapping.address, [
    'void *',
    'size_t',
    'void *',
    'size_t',
    ...widths.map(() => 'void *'),
  ]);
  let padded: { readonly space: Scratch; readonly addresses: bigint[] } | undefined;

  const call = (space: Scratch, count: number, uniforms: Int32Array, arrays: readonly Pointer[]): void => {
    if (run(space.address, count / groupSize, uniforms, uniforms.byteLength >> 2, ...arrays) !== 0)
      throw new RangeError(`the kernel "${routine.name}" was about to read outside its uniforms`);
  };

  const runPadded = (space: Scratch, first: number, count: number, uniforms: Int32Array, arrays: Output[]): void => {
    const { floats, words } = space;
    if (padded?.space !== space)
      padded = { space, addresses: starts.map((start) => space.address + BigInt(4 * start)) };
    for (let array = 0; array < inputCount; array++) {
      const [input, width, start] = [arrays[array], widths[array], starts[array]];
      for (let word = 0; word < count * width; word++) floats[start + word] = input[first * width + word];
      // The spare lanes repeat the last point, so that they take no branch that it does not.
      for (let word = start + count * width; word < start + unit * width; word++) words[word] = words[word - width];
    }
    call(space, unit, uniforms, padded.addresses);
    for (let array = inputCount; array < arrays.length; array++) {
      const [output, width, start] = [arrays[array], widths[array], starts[array]];
      if (width < 1) output[first * width] = words[start] & ~(-1 << count);
      else for (let word = 0; word < count * width; word++) output[first * width + word] = floats[start + word];
    }
  };

  const kernel: Kernel = (uniforms, inputs, outputs) => {
    if (!mapping) throw new Error(`the kernel "${routine.name}" has been disposed of`);
    const arrays = [...inputs, ...outputs];
    const total = Math.floor(inputs[0].length / widths[0]);
    for (let array = 0; array < widths.length; array++) {
      if (arrays[array].byteLength >= 4 * Math.ceil(total * widths[array])) continue;
      throw new RangeError(`array ${array} of the kernel "${routine.name}" is too short for ${total} points`);
    }
    const space = reserve(4 * end);
    const whole = total - (total % unit);
    if (whole > 0) call(space, whole, uniforms, arrays);
    if (whole < total) runPadded(space, whole, total - whole, uniforms, arrays);
  };
  kernel.dispose = () => {
    mapping?.unmap();
    mapping = undefined;
  };
  return kernel;
}
