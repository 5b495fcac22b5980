import type { Node, NodeType } from '../node.ts';

/** The version of definition files that this release writes. It reads every earlier one. */
export const FORMAT = 1;

/** What every saved definition starts with. The schema's path is the one seen from the top of a project. */
export const HEADER = { $schema: './node_modules/terrella/dist/definition.schema.json', format: FORMAT } as const;

export interface SavedNode {
  /** The name of a built-in node, or an index into `custom`. */
  readonly type: string | number;
  readonly parameters?: Readonly<Record<string, unknown>>;
  /** Places earlier in `nodes`. */
  readonly inputs?: readonly number[];
}

export interface SavedField {
  readonly $schema: string;
  readonly format: number;
  readonly kind: 'field';
  /** Each node once, however many others read it. The last is the field itself. */
  readonly nodes: readonly SavedNode[];
  /** The users' own kinds of node, each with its traced code. */
  readonly custom?: readonly object[];
}

/** An endless node's edits are a structure that only its own `toJSON` makes plain. */
function plainValues({ type, values }: Node): SavedNode['parameters'] {
  return type.packingExtent ? (JSON.parse(JSON.stringify(values)) as SavedNode['parameters']) : values;
}

export function saveField(root: Node): SavedField {
  const nodes: SavedNode[] = [];
  const places = new Map<Node, number>();
  const custom: NodeType[] = [];

  const nameOf = (type: NodeType): string | number => {
    if (!type.saved) return type.name;
    return custom.includes(type) ? custom.indexOf(type) : custom.push(type) - 1;
  };
  const visit = (node: Node): number => {
    if (!places.has(node)) {
      const inputs = node.inputs.map(visit);
      places.set(node, nodes.length);
      nodes.push({
        type: nameOf(node.type),
        ...(Object.keys(node.values).length > 0 && { parameters: plainValues(node) }),
        ...(inputs.length > 0 && { inputs }),
      });
    }
    return places.get(node) as number;
  };
  visit(root);
  return {
    ...HEADER,
    kind: 'field',
    nodes,
    ...(custom.length > 0 && { custom: custom.map(({ saved }) => saved ?? {}) }),
  };
}
