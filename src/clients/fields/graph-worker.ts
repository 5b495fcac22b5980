/** Compiles and samples graphs on a worker, so that neither blocks rendering. */
import type { Field } from '../../contract/fields.ts';
import type { Json } from '../../contract/json.ts';
import { Graph } from '../../definition/graph.ts';
import { messageOf } from '../../input/error.ts';
import type { Lattice } from './lattice.ts';
import { sampleGraph } from './sample-graph.ts';

export interface Question {
  readonly name: string;
  readonly type: Field['type'];
  readonly lattice: Lattice;
  /** Omitted if it is unchanged since the last request with this name. */
  readonly source?: { readonly definition: Json; readonly edits?: Json };
}

export type Answer = { values: Float32Array<ArrayBuffer>; milliseconds: number } | { error: string };

const graphs = new Map<string, Graph>();

function answer({ name, type, lattice, source }: Question): Answer {
  const start = performance.now();
  try {
    const graph = source ? new Graph(source.definition, source.edits, graphs.get(name)) : graphs.get(name);
    graphs.set(name, graph as Graph);
    return { values: sampleGraph(graph as Graph, type, lattice), milliseconds: performance.now() - start };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

onmessage = ({ data }: MessageEvent<Question>) => {
  const reply = answer(data);
  postMessage(reply, { transfer: 'values' in reply ? [reply.values.buffer] : [] });
};
