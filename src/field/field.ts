import { InputError, refusal, type Path } from '../input/error.ts';
import { number, type Parameters, type Resolved } from '../input/parameter.ts';
import { isRecord, readRecord, withErrorContext } from '../input/record.ts';
import type { Box, Vector3 } from '../math/vector.ts';
import { FOOTPRINT, readBox, readOut, readTriples, SAMPLE_OPTIONS } from './arguments.ts';
import { checkColors, checkFinite } from './finite.ts';
import { inheritedTraits, LIMITS, nodeType, type NodeType, type Traits } from './node.ts';
import { BOUND, GRADIENT, SHADE, VALUE } from './program/kernel-specs.ts';
import { Program, type KernelSpec } from './program/program.ts';
import type { Hit, SweepHit } from './queries/hit.ts';
import { readRay, type RaycastOptions } from './queries/ray.ts';
import { raycast } from './queries/raycast.ts';
import { SWEEP_RADIUS, sweepSphere } from './queries/sweep.ts';
import { saveField, type SavedField } from './saving/save.ts';
import { paintedMaterials, PLAIN_MATERIALS } from './surface/materials.ts';

export interface BoundOptions {
  /** The spacing of your samples. Detail too fine for it is left out. Full detail unless given. */
  readonly footprint?: number;
}

export interface SampleOptions extends BoundOptions {
  /** Where to write the results, instead of a new array. */
  readonly out?: Float32Array;
}

export interface Shading {
  /** x, y, z for each point, of unit length. */
  readonly normals: Float32Array;
  /** Linear red, green and blue for each point. */
  readonly colors: Float32Array;
  /** For each point, an index into the field's `materials`. */
  readonly materials: Uint8Array;
}

export type Verdict = 'solid' | 'air' | 'mixed';

export function verdictOf(low: number, high: number): Verdict {
  return high <= 0 ? 'solid' : low > 0 ? 'air' : 'mixed';
}

/** A number stands for the field that has that value everywhere. */
export type FieldLike = Field | number;

/**
 * An immutable function from points to numbers. As a solid, it is inside wherever it is at most zero. It is like a
 * signed distance field (SDF), but its value need not be a distance.
 */
export class Field {
  /** @internal */
  readonly type: NodeType;
  /** @internal */
  readonly values: Resolved<Parameters>;
  /** @internal */
  readonly inputs: readonly Field[];
  /** @internal */
  readonly depth: number;
  /** @internal */
  readonly painted?: readonly string[];
  #program?: Program;
  #traits?: Traits;

  /** @internal */
  constructor(type: NodeType, values: Resolved<Parameters>, inputs: readonly Field[]) {
    this.type = type;
    this.values = values;
    this.inputs = inputs;
    this.painted = paintedMaterials(this);
    this.depth = 1 + inputs.reduce((deepest, input) => Math.max(deepest, input.depth), 0);
    if (this.depth > LIMITS.depth) throw new InputError(`the field is more than ${LIMITS.depth} nodes deep`);
    Object.freeze(this);
  }

  /** @internal */
  get program(): Program {
    return (this.#program ??= new Program(this));
  }

  /** @internal */
  get traits(): Traits {
    return (this.#traits ??= Object.assign(inheritedTraits(this.inputs), this.type.traits?.(this.values, this)));
  }

  /** The names that material numbers stand for, in `shade`, meshes and chunks. An unpainted surface is `rock`. */
  get materials(): readonly string[] {
    return this.painted ?? PLAIN_MATERIALS;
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

  /** The normal, colour and material at each of some points, which should lie on or near the surface. */
  shade(points: ArrayLike<number>, options?: BoundOptions): Shading {
    return withErrorContext('shade', () => {
      const triples = readTriples(points, 'points');
      const { footprint } = readRecord({ footprint: FOOTPRINT }, options);
      checkFinite(this.program.evaluate(VALUE, footprint, [triples])[0], triples);
      const [normals, colors, materials] = this.program.evaluate(SHADE, footprint, [triples]);
      return { normals, colors: checkColors(colors, triples), materials: new Uint8Array(materials) };
    });
  }

  /** Where a ray first meets the solid, if it does. One that starts inside hits at once. */
  raycast(origin: Vector3, direction: Vector3, options?: RaycastOptions): Hit | undefined {
    return withErrorContext('raycast', () => raycast(this.program, readRay(origin, direction, options)));
  }

  /** The same for a sphere, which stops just short of the solid so that it can move on from there. */
  sweepSphere(origin: Vector3, direction: Vector3, radius: number, options?: RaycastOptions): SweepHit | undefined {
    return withErrorContext('sweepSphere', () =>
      sweepSphere(this.program, readRay(origin, direction, options), SWEEP_RADIUS.read(radius, [], 'radius')),
    );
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

/** A field, or a number that stands for one. */
export function toField(given: unknown, path: Path): Field {
  if (given instanceof Field) return given;
  if (typeof given === 'number' && Math.abs(given) <= LIMITS.magnitude) {
    return new Field(CONSTANT, Object.freeze({ value: given + 0 }), []);
  }
  const hint = isRecord(given) && given.field instanceof Field ? ', such as its .field' : '';
  throw refusal(path, given, `a field${hint}, or a number within ±${LIMITS.magnitude}`);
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
    return new Field(
      type,
      readRecord(type.parameters, options),
      inputs.map((input, index) => toField(input, ['inputs', index])),
    );
  });
}

/** The same, for a call that gives any number of inputs and then perhaps its options. */
export function createFromArguments(type: NodeType, args: readonly unknown[]): Field {
  const last = args.at(-1);
  const isOptions = last === undefined || (isRecord(last) && Object.getPrototypeOf(last) === Object.prototype);
  return isOptions ? createField(type, last, args.slice(0, -1)) : createField(type, undefined, args);
}

/** The surface of a body's water, if it has any. */
export function seaOf(field: Field): Field | undefined {
  return field.traits.sea?.() as Field | undefined;
}
