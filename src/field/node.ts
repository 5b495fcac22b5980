/** What a kind of node is made of. A field is a graph of nodes, each of some type, with values for its parameters. */
import type { Parameters, Resolved } from '../input/parameter.ts';
import type { Layout, Packed, Uniforms } from '../kernel/uniforms.ts';
import type { Scalar } from '../kernel/values.ts';
import type { Vec3 } from '../kernel/vec3.ts';

/** An input of a node, as its kernel sees it: a function from a point to a value. */
export type Sampler = (point: Vec3) => Scalar;

/** The ground in one direction of a body that is a height over the unit sphere. */
export type Ground = {
  readonly height: Scalar;
  /** Linear RGB. */
  readonly color: Vec3;
  /** A place in the list of materials. */
  readonly material: Scalar;
};

export interface NodeType<Declared extends Parameters = Parameters, Of extends Layout = Layout> {
  readonly name: string;
  readonly meaning: string;
  readonly parameters: Declared;
  /** The least and the most inputs that it takes. */
  readonly arity: readonly [least: number, most: number];
  readonly layout: Of;
  /** Present on a user's own node: all that is needed to build it again without their code. */
  readonly saved?: object;

  /** Tells apart the parameter values that need different code. Only those may be read while tracing. */
  variant?(values: Resolved<Declared>): string;
  /** How much larger its inputs appear, which shrinks the footprint that they are sampled at. */
  magnification?(values: Resolved<Declared>): number;
  pack(values: Resolved<Declared>, footprint: number): Packed<Of>;
  kernel(point: Vec3, uniforms: Uniforms<Of>, inputs: readonly Sampler[], values: Resolved<Declared>): Scalar;
  /** Present on radial bodies, whose surface can be found without a search. */
  ground?(direction: Vec3, uniforms: Uniforms<Of>, inputs: readonly Sampler[], values: Resolved<Declared>): Ground;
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
  /** The size of a length, an offset or a constant. */
  magnitude: 1e9,
};
