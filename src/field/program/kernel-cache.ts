/** Keeps the kernels of the shapes of graph that were made most lately, and frees the rest. */
import type { Kernel } from '../../kernel/backends/backend.ts';

/** What all graphs of one shape share. */
export interface Compiled {
  /** By the spec that each was made from. */
  readonly kernels: Map<object, Kernel>;
  columnCount?: number;
  /** Once this is set its kernels are gone, and a graph that still needs them asks for its shape again. */
  isEvicted?: boolean;
}

/** How many shapes keep their kernels. The least recently used (LRU) goes first. */
const CACHED_SHAPES = 256;
const compiledByShape = new Map<string, Compiled>();

export function compiledFor(shape: string): Compiled {
  const compiled = compiledByShape.get(shape) ?? { kernels: new Map() };
  compiledByShape.delete(shape);
  compiledByShape.set(shape, compiled);
  if (compiledByShape.size > CACHED_SHAPES) {
    const [[oldShape, old]] = compiledByShape;
    compiledByShape.delete(oldShape);
    old.isEvicted = true;
    for (const kernel of old.kernels.values()) kernel.dispose?.();
  }
  return compiled;
}
