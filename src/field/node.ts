/** What a kind of node is made of. A field is a graph of nodes, each of some type, with values for its parameters. */
import type { Parameters, Resolved } from '../input/parameter.ts';
import type { Layout, Packed, Uniforms } from '../kernel/language/uniforms.ts';
import type { Scalar } from '../kernel/language/values.ts';
import type { Vec3 } from '../kernel/language/vec3.ts';
import type { Box } from '../math/vector.ts';

/** An input of a node, as its kernel sees it: a function from a point to a value. */
export type Sampler = (point: Vec3) => Scalar;

/** What a surface looks like, and is made of. */
export type SurfaceAttributes = {
  /** Linear RGB. */
  readonly color: Vec3;
  /** An index into the list of materials. */
  readonly material: Scalar;
  /** An index into `COVERS`. Absent where there is none. */
  readonly cover?: Scalar;
};

/** The ground in one direction of a body that is a height over the unit sphere. */
export type Ground = SurfaceAttributes & { readonly height: Scalar };

/** A kernel in two stages, so that a grid computes what depends on x and z alone once for each column of samples. */
export interface Columns<Values, Read> {
  /** How many numbers pass from one stage to the other. At least one. */
  count(values: Values): number;
  /** Where grids may keep columns for one another. Any two regions that get the same store have the same columns. */
  store(values: Values, region: Box): Map<string, Float32Array>;
  column(x: Scalar, z: Scalar, uniforms: Read, values: Values): Scalar[];
  value(point: Vec3, column: readonly Scalar[], uniforms: Read, values: Values): Scalar;
}

export interface NodeType<Declared extends Parameters = Parameters, Of extends Layout = Layout> {
  readonly name: string;
  readonly meaning: string;
  readonly parameters: Declared;
  /** The least and the most inputs that it takes. */
  readonly arity: readonly [least: number, most: number];
  /** As a function, it may depend only on what `variant` tells apart. */
  readonly layout: Of | Layouts<Resolved<Declared>, Of>['of'];
  /** Present on a user's own node: all that is needed to build it again without their code. */
  readonly saved?: object;
  /** Present on a user's own node: how long its code is. */
  readonly instructions?: number;

  /** Tells apart the parameter values that need different code. Only those may be read while tracing. */
  variant?(values: Resolved<Declared>): string;
  /** How much larger its inputs appear, which shrinks the footprint that they are sampled at. */
  magnification?(values: Resolved<Declared>): number;
  /** Where its inputs are read when it is read in a box; nothing if that cannot be told. Absent if it is the same box. */
  inputBounds?(values: Resolved<Declared>, region: Box): Box | undefined;
  /**
   * Present on an endless node, which packs only the primitives near the region where it is read. The choice of
   * region changes no value. This tells how wide a region is, as far as the cost of packing it goes.
   */
  packingExtent?(values: Resolved<Declared>, region: Box): number;
  pack(values: Resolved<Declared>, footprint: number, region: Box): Packed<Of>;
  kernel(point: Vec3, uniforms: Uniforms<Of>, inputs: readonly Sampler[], values: Resolved<Declared>): Scalar;
  /** Present on radial bodies, whose surface can be found without a search. */
  ground?(direction: Vec3, uniforms: Uniforms<Of>, inputs: readonly Sampler[], values: Resolved<Declared>): Ground;
  /** Present on a node whose surface has colours of its own. */
  coat?(point: Vec3, normal: Vec3, uniforms: Uniforms<Of>, values: Resolved<Declared>): SurfaceAttributes;
  /** The same values as `kernel`, bit for bit. */
  readonly columns?: Columns<Resolved<Declared>, Uniforms<Of>>;
}

// Declared as a method, so that a type with narrower values still counts as a `NodeType`.
interface Layouts<Values, Of> {
  of(values: Values): Of;
}

export interface Node {
  readonly type: NodeType;
  readonly values: Resolved<Parameters>;
  readonly inputs: readonly Node[];
}

/** Checks a node type's parts against each other. */
export function nodeType<const Declared extends Parameters, const Of extends Layout>(
  type: NodeType<Declared, Of>,
): NodeType {
  return type;
}

export const LIMITS = {
  /** Nodes in a graph. One that is shared between different scales counts once for each. */
  nodes: 4096,
  depth: 256,
  /** Of nodes, in one kernel. A shared node counts once for each point at which it is read. */
  readings: 16_384,
  /** Of users' own nodes, in one kernel, counted in the same way. */
  ownInstructions: 100_000,
  /** The size of a length, an offset or a constant. */
  magnitude: 1e9,
};
