import { InputError, refusal } from '../input/error.ts';
import { number, type Parameters, type Resolved } from '../input/parameter.ts';
import { withErrorContext, isRecord, readRecord } from '../input/record.ts';
import type { Box } from '../math/vector.ts';
import { FOOTPRINT, readBox, readOut, readTriples, SAMPLE_OPTIONS } from './arguments.ts';
import { LIMITS, nodeType, type NodeType } from './node.ts';
import { BOUND, GRADIENT, VALUE } from './program/kernel-specs.ts';
import { Program, type KernelSpec } from './program/program.ts';
import { saveField, type SavedField } from './saving/save.ts';

export interface BoundOptions {
  /** The spacing of your samples. Detail too fine for it is left out. Full detail unless given. */
  readonly footprint?: number;
}

export interface SampleOptions extends BoundOptions {
  /** Where to write the results, instead of a new array. */
  readonly out?: Float32Array;
}

export type Verdict = 'solid' | 'air' | 'mixed';

export function verdictOf(low: number, high: number): Verdict {
  return high <= 0 ? 'solid' : low > 0 ? 'air' : 'mixed';
}

/** A number stands for the field that has that value everywhere. */
export type FieldLike = Field | number;

/** An immutable function from points to numbers. As a solid, it is inside wherever it is at most zero. */
export class Field {
  /** @internal */
  readonly type: NodeType;
  /** @internal */
  readonly values: Resolved<Parameters>;
  /** @internal */
  readonly inputs: readonly Field[];
  /** @internal */
  readonly depth: number;
  #program?: Program;

  /** @internal */
  constructor(type: NodeType, values: Resolved<Parameters>, inputs: readonly Field[]) {
    this.type = type;
    this.values = values;
    this.inputs = inputs;
    this.depth = 1 + inputs.reduce((deepest, input) => Math.max(deepest, input.depth), 0);
    if (this.depth > LIMITS.depth) throw new InputError(`the field is more than ${LIMITS.depth} nodes deep`);
    Object.freeze(this);
  }

  /** @internal */
  get program(): Program {
    return (this.#program ??= new Program(this));
  }

  /** The value at each of some points, given as x, y, z triples. */
  sample(points: ArrayLike<number>, options?: SampleOptions): Float32Array {
    return withErrorContext('sample', () => this.#evaluate(VALUE, points, options));
  }

  /** For each point, the exact gradient and then the value: gx, gy, gz, value. */
  sampleGradient(points: ArrayLike<number>, options?: SampleOptions): Float32Array {
    return withErrorContext('sampleGradient', () => this.#evaluate(GRADIENT, points, options));
  }

  /** A proven range of every value that `sample` gives in the box at that footprint. It may be loose, or infinite. */
  bound(box: Box, options?: BoundOptions): [low: number, high: number] {
    return withErrorContext('bound', () => this.#enclose(box, options));
  }

  /** `solid` and `air` are proven for the whole box. Any doubt gives `mixed`. */
  classify(box: Box, options?: BoundOptions): Verdict {
    return withErrorContext('classify', () => verdictOf(...this.#enclose(box, options)));
  }

  /** The definition that `loadDefinition` turns back into this field. */
  toJSON(): SavedField {
    return saveField(this);
  }

  #enclose(box: unknown, options: unknown): [low: number, high: number] {
    const { min, max } = readBox(box, 'box');
    const { footprint } = readRecord({ footprint: FOOTPRINT }, options);
    const range = new Float32Array(2);
    this.program.run(BOUND, footprint, [Float32Array.of(...min, ...max)], [range]);
    return [range[0], range[1]];
  }

  #evaluate(spec: KernelSpec, points: unknown, options: unknown): Float32Array {
    const triples = readTriples(points, 'points');
    const { footprint, out } = readRecord(SAMPLE_OPTIONS, options);
    const results = readOut(out, (triples.length / 3) * spec.signature.outputs[0]);
    // Results are written a batch at a time, and could overwrite points that share their memory.
    this.program.run(spec, footprint, [results.buffer === triples.buffer ? triples.slice() : triples], [results]);
    return results;
  }
}

export const CONSTANT = nodeType({
  name: 'constant',
  meaning: 'The same value everywhere',
  parameters: { value: number({ meaning: 'The value', default: 0, min: -LIMITS.magnitude, max: LIMITS.magnitude }) },
  arity: [0, 0],
  layout: 'f32',
  pack: ({ value }) => value,
  kernel: (_, value) => value,
});

function toField(given: unknown, index: number): Field {
  if (given instanceof Field) return given;
  if (typeof given === 'number' && Math.abs(given) <= LIMITS.magnitude) {
    return new Field(CONSTANT, Object.freeze({ value: given + 0 }), []);
  }
  const hint = isRecord(given) && given.field instanceof Field ? ', such as its .field' : '';
  throw refusal(['inputs', index], given, `a field${hint}, or a number within ±${LIMITS.magnitude}`);
}

export function checkArity({ arity: [least, most] }: NodeType, count: number): void {
  if (count >= least && count <= most) return;
  const allowed = least === most ? `${least}` : `from ${least} to ${most}`;
  throw new InputError(`it was given ${count} input${count === 1 ? '' : 's'}; expected ${allowed}`);
}

/** A node of any type, from unchecked options and inputs. */
export function createField(type: NodeType, options: unknown, inputs: readonly unknown[] = []): Field {
  return withErrorContext(type.name, () => {
    checkArity(type, inputs.length);
    return new Field(type, readRecord(type.parameters, options), inputs.map(toField));
  });
}

/** The same, for a call that gives any number of inputs and then perhaps its options. */
export function createFromArguments(type: NodeType, args: readonly unknown[]): Field {
  const last = args.at(-1);
  const isOptions = last === undefined || (isRecord(last) && Object.getPrototypeOf(last) === Object.prototype);
  return isOptions ? createField(type, last, args.slice(0, -1)) : createField(type, undefined, args);
}
