/**
 * Turns a graph of nodes into kernels and uniforms. Kernels depend only on the graph's shape, and are
 * cached by it, so a new seed or radius compiles nothing.
 */
import { InputError } from '../input/error.ts';
import type { Routine } from '../kernel/ir.ts';
import { compile, type Kernel, type Signature } from '../kernel/kernel.ts';
import { layoutSize, packUniforms, readUniforms, type Layout, type Uniforms } from '../kernel/uniforms.ts';
import { currentBuilder, idOf, trace, type Scalar } from '../kernel/values.ts';
import { vec3, type Vec3 } from '../kernel/vec3.ts';
import { LIMITS, type Ground, type Node, type Sampler } from './node.ts';

/** A node at one scale. The same node under two scales keeps different octaves, so it needs two sets of uniforms. */
interface Instance {
  readonly node: Node;
  readonly magnification: number;
  readonly inputs: readonly number[];
}

/** A graph inside a trace. */
export interface Traced {
  readonly value: Sampler;
  /** Only for a radial body. */
  readonly ground: (direction: Vec3) => Ground;
}

/** One use of a graph, such as its value or its gradient. */
export interface Entry {
  /** How a worker is told which one to run. */
  readonly name: string;
  readonly signature: Signature;
  routine(program: Program): Routine;
}

/** How many shapes keep their kernels. The one used longest ago goes first. */
const CACHED_SHAPES = 256;
const kernelsByShape = new Map<string, Map<Entry, Kernel>>();

function kernelsOf(shape: string): Map<Entry, Kernel> {
  const kernels = kernelsByShape.get(shape) ?? new Map<Entry, Kernel>();
  kernelsByShape.delete(shape);
  kernelsByShape.set(shape, kernels);
  if (kernelsByShape.size > CACHED_SHAPES) kernelsByShape.delete(kernelsByShape.keys().next().value as string);
  return kernels;
}

/** Inputs come before the nodes that read them, and the root last. */
function listInstances(root: Node): Instance[] {
  const instances: Instance[] = [];
  const visit = (node: Node, magnification: number, seen: Map<Node, number>): number => {
    const known = seen.get(node);
    if (known !== undefined) return known;
    const factor = node.type.magnification?.(node.values);
    const seenBelow = factor === undefined ? seen : new Map<Node, number>();
    const inputs = node.inputs.map((input) => visit(input, magnification * (factor ?? 1), seenBelow));
    if (instances.length >= LIMITS.nodes) throw new InputError(`the field has more than ${LIMITS.nodes} nodes`);
    seen.set(node, instances.length);
    return instances.push({ node, magnification, inputs }) - 1;
  };
  visit(root, 1, new Map());
  return instances;
}

export class Program {
  private readonly instances: readonly Instance[];
  private readonly kernels: Map<Entry, Kernel>;
  private packed?: { footprint: number; words: Int32Array };

  constructor(root: Node) {
    this.instances = listInstances(root);
    let shape = '';
    for (const { node, inputs } of this.instances) {
      shape += `${node.type.name}<${node.type.variant?.(node.values) ?? ''}>${inputs.join()};`;
    }
    this.kernels = kernelsOf(shape);
  }

  /** Evaluates `entry` at every point of `inputs`. */
  run(entry: Entry, footprint: number, inputs: readonly Float32Array[], outputs: readonly Float32Array[]): void {
    let kernel = this.kernels.get(entry);
    if (!kernel) this.kernels.set(entry, (kernel = compile(entry.routine(this), entry.signature)));
    kernel(this.uniforms(footprint), inputs, outputs);
  }

  uniforms(footprint: number): Int32Array {
    if (this.packed?.footprint !== footprint) {
      const layouts = this.instances.map(({ node }) => node.type.layout);
      const values = this.instances.map(({ node, magnification }) =>
        node.type.pack(node.values, footprint && footprint / magnification),
      );
      this.packed = { footprint, words: packUniforms(layouts, values) };
    }
    return this.packed.words;
  }

  /** Traces a routine of one point, and perhaps some more floats, that may evaluate the graph. */
  trace(name: string, write: (point: Vec3, graph: Traced, more: Scalar[]) => Scalar[], moreCount = 0): Routine {
    const { instances } = this;
    let end = 0;
    const offsets = instances.map(({ node }) => (end += layoutSize(node.type.layout)) - layoutSize(node.type.layout));
    const argumentsOf = (place: number): [Uniforms<Layout>, Sampler[], Node['values']] => {
      const { node, inputs } = instances[place];
      return [readUniforms(node.type.layout, offsets[place]), inputs.map(samplerOf), node.values];
    };

    // A shared node is evaluated once for each point that it is asked about.
    const known = new Map<string, Scalar>();
    const samplerOf =
      (place: number): Sampler =>
      (point) => {
        const key = `${place} ${point.components.map(idOf).join()}`;
        const earlier = known.get(key);
        if (earlier?.builder === currentBuilder() && earlier.builder.isVisible(earlier.id)) return earlier;
        const value = instances[place].node.type.kernel(point, ...argumentsOf(place));
        known.set(key, value);
        return value;
      };

    const root = instances.length - 1;
    const ground = (direction: Vec3): Ground => {
      const { type } = instances[root].node;
      if (!type.ground) throw new Error(`"${type.name}" is not a radial body`);
      return type.ground(direction, ...argumentsOf(root));
    };
    return trace(name, Array<'f32'>(3 + moreCount).fill('f32'), (args) =>
      write(vec3(...(args as Vec3['components'])), { value: samplerOf(root), ground }, args.slice(3) as Scalar[]),
    );
  }
}
