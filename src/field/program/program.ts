/**
 * Turns a graph of nodes into kernels and uniforms. Kernels depend only on the graph's shape, and are
 * cached by it, so a new seed or radius compiles nothing.
 */
import { InputError } from '../../input/error.ts';
import { compile, type Kernel } from '../../kernel/backends/compile.ts';
import type { Routine } from '../../kernel/ir/ir.ts';
import { layoutSize, packUniforms, readUniforms, type Layout, type Uniforms } from '../../kernel/language/uniforms.ts';
import { currentBuilder, idOf, scalar, trace, type Scalar } from '../../kernel/language/values.ts';
import { vec3, type Vec3 } from '../../kernel/language/vec3.ts';
import { hull, type Box } from '../../math/vector.ts';
import { LIMITS, type SurfaceAttributes, type Ground, type Node, type Sampler } from '../node.ts';
import { runByRegion, type Batch } from './regions.ts';

/** A node at one scale. The same node under two scales keeps different octaves, so it needs two sets of uniforms. */
interface Instance {
  readonly node: Node;
  readonly layout: Layout;
  readonly magnification: number;
  readonly inputs: readonly number[];
}

/** A graph inside a trace. */
export interface Traced {
  readonly value: Sampler;
  /** Only for a radial body. */
  readonly ground: (direction: Vec3) => Ground;
  /** Nothing for a field with no colours of its own. */
  readonly coat: (point: Vec3, normal: Vec3) => SurfaceAttributes | undefined;
  /** The two stages of `value`. A field that has no such stages passes one zero between them. */
  readonly column: (x: Scalar, z: Scalar) => Scalar[];
  readonly valueIn: (point: Vec3, column: readonly Scalar[]) => Scalar;
}

/** One use of a graph, such as its value or its gradient. */
export interface KernelSpec extends Batch {
  /** How a worker is told which one to run. */
  readonly name: string;
  routine(program: Program): Routine;
}

/** How many shapes keep their kernels. The one used longest ago goes first. */
const CACHED_SHAPES = 256;
const kernelsByShape = new Map<string, Map<KernelSpec, Kernel>>();

function kernelsOf(shape: string): Map<KernelSpec, Kernel> {
  const kernels = kernelsByShape.get(shape) ?? new Map<KernelSpec, Kernel>();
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
    const layout = typeof node.type.layout === 'function' ? node.type.layout(node.values) : node.type.layout;
    return instances.push({ node, layout, magnification, inputs }) - 1;
  };
  visit(root, 1, new Map());
  return instances;
}

/** Sharing can double the work of a trace with every level, so each reading of a node is counted before it is traced. */
function readingBudget(): (node: Node) => void {
  let [readings, instructions] = [0, 0];
  return ({ type }) => {
    if (++readings > LIMITS.readings)
      throw new InputError(`the field is too large: its nodes are read at more than ${LIMITS.readings} points`);
    if ((instructions += type.instructions ?? 0) > LIMITS.ownInstructions)
      throw new InputError(
        `the field is too large: your own nodes add more than ${LIMITS.ownInstructions} instructions to it`,
      );
  };
}

const NOWHERE: Box = { min: [0, 0, 0], max: [0, 0, 0] };

export class Program {
  /** Whether some node packs only what is near a region. */
  readonly isEndless: boolean;
  readonly hasColumns: boolean;
  /** The same for any two graphs that can share their kernels. */
  readonly shape: string;
  /** How many numbers `Traced.column` gives. */
  readonly columnCount: number;
  private readonly holdsEndless: boolean[] = [];
  private readonly instances: readonly Instance[];
  private readonly kernels: Map<KernelSpec, Kernel>;
  private packed?: { footprint: number; region: Box; words: Int32Array };

  constructor(root: Node) {
    this.instances = listInstances(root);
    let shape = '';
    for (const { node, inputs } of this.instances) {
      shape += `${node.type.name}<${node.type.variant?.(node.values) ?? ''}>${inputs.join()};`;
      this.holdsEndless.push(!!node.type.packingExtent || inputs.some((input) => this.holdsEndless[input]));
    }
    this.isEndless = this.holdsEndless[this.instances.length - 1];
    this.hasColumns = !!root.type.columns;
    this.columnCount = root.type.columns?.count(root.values) ?? 1;
    this.shape = shape;
    this.kernels = kernelsOf(shape);
  }

  /**
   * Evaluates `spec` at every point of `inputs`. If they all lie in a small `region`, saying so spares an endless
   * field the sorting of them, and calls that pass the same object share one packing.
   */
  run(
    spec: KernelSpec,
    footprint: number,
    inputs: readonly Float32Array[],
    outputs: readonly Float32Array[],
    region?: Box,
  ): void {
    const kernel = this.kernels.get(spec) ?? compile(spec.routine(this), spec.signature);
    this.kernels.set(spec, kernel);
    if (region || !this.isEndless) return kernel(this.uniforms(footprint, region), inputs, outputs);
    runByRegion(spec, inputs, outputs, {
      packingExtent: (box) => this.packingExtent(box),
      run: (box, some, results) => kernel(this.uniforms(footprint, box), some, results),
    });
  }

  uniforms(footprint: number, region: Box = NOWHERE): Int32Array {
    if (this.packed?.footprint !== footprint || (this.isEndless && this.packed.region !== region)) {
      const regions = this.isEndless ? this.regions(region) : [];
      const layouts = this.instances.map(({ layout }) => layout);
      const values = this.instances.map(({ node, magnification }, index) =>
        node.type.pack(node.values, footprint && footprint / magnification, regions[index] ?? NOWHERE),
      );
      this.packed = { footprint, region, words: packUniforms(layouts, values) };
    }
    return this.packed.words;
  }

  packingExtent(region: Box): number {
    return this.regions(region).reduce((widest, box, index) => {
      const { type, values } = this.instances[index].node;
      return Math.max(widest, (box && type.packingExtent?.(values, box)) ?? 0);
    }, 0);
  }

  /** Where each instance that holds an endless node is read, when the root is read in `region`. */
  private regions(region: Box): (Box | undefined)[] {
    const regions = this.instances.map((_, index) => (index === this.instances.length - 1 ? region : undefined));
    for (let index = regions.length - 1; index >= 0; index--) {
      const [{ node, inputs }, outer] = [this.instances[index], regions[index]];
      for (const input of outer ? inputs.filter((at) => this.holdsEndless[at]) : []) {
        const inner = node.type.inputBounds ? node.type.inputBounds(node.values, outer as Box) : outer;
        if (!inner)
          throw new InputError(`a cave world cannot be an input of "${node.type.name}", which may read it anywhere`);
        regions[input] = hull(regions[input] ?? inner, inner);
      }
    }
    return regions;
  }

  /** Traces a routine of one point, and perhaps some more floats, that may evaluate the graph. */
  trace(name: string, write: (point: Vec3, graph: Traced, more: Scalar[]) => Scalar[], moreCount = 0): Routine {
    const { instances } = this;
    let end = 0;
    const offsets = instances.map(({ layout }) => (end += layoutSize(layout)) - layoutSize(layout));
    const argumentsOf = (index: number): [Uniforms<Layout>, Sampler[], Node['values']] => {
      const { node, layout, inputs } = instances[index];
      return [readUniforms(layout, offsets[index]), inputs.map(samplerOf), node.values];
    };

    // A shared node is evaluated once for each point that it is asked about.
    const known = new Map<string, Scalar>();
    const charge = readingBudget();
    const samplerOf =
      (index: number): Sampler =>
      (point) => {
        const key = `${index} ${point.components.map(idOf).join()}`;
        const earlier = known.get(key);
        if (earlier?.builder === currentBuilder() && earlier.builder.isVisible(earlier.id)) return earlier;
        charge(instances[index].node);
        const value = instances[index].node.type.kernel(point, ...argumentsOf(index));
        known.set(key, value);
        return value;
      };

    const root = instances.length - 1;
    const { type, values } = instances[root].node;
    const uniforms = (): Uniforms<Layout> => argumentsOf(root)[0];
    const graph: Traced = {
      value: samplerOf(root),
      ground(direction) {
        if (!type.ground) throw new Error(`"${type.name}" is not a radial body`);
        return type.ground(direction, ...argumentsOf(root));
      },
      coat: (point, normal) => type.coat?.(point, normal, uniforms(), values),
      column: (x, z) => type.columns?.column(x, z, uniforms(), values) ?? [scalar(0)],
      valueIn: (point, column) => type.columns?.value(point, column, uniforms(), values) ?? graph.value(point),
    };
    return trace(name, Array<'f32'>(3 + moreCount).fill('f32'), (args) =>
      write(vec3(...(args as Vec3['components'])), graph, args.slice(3) as Scalar[]),
    );
  }
}
