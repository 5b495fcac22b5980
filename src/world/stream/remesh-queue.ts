/**
 * Changes to a field that do not show yet. The shown chunks that one change reaches are a batch, and are swapped
 * together. A batch keeps the version of the field that it began with, so a run of edits cannot put it off for ever.
 */
import { overlaps, type Box } from '../../math/vector.ts';
import type { ChunkRunner } from './jobs.ts';
import type { Slot } from './octree.ts';

interface Change {
  readonly boxes: Box[];
  readonly leaves: Map<string, Slot>;
}

export interface RemeshBatch extends Change {
  readonly id: number;
  readonly runner: ChunkRunner;
}

export class RemeshQueue {
  /** No two share a leaf. */
  readonly begun = new Set<RemeshBatch>();
  /** No two of these share a leaf either, but each may with some that have begun. */
  readonly #waiting = new Set<Change>();
  readonly #waitingByLeaf = new Map<string, Change>();
  #count = 0;

  get isEmpty(): boolean {
    return this.begun.size + this.#waiting.size === 0;
  }

  add(box: Box, leaves: readonly Slot[]): void {
    if (leaves.length === 0) return;
    const joined = [...new Set(leaves.flatMap(({ key }) => this.#waitingByLeaf.get(key) ?? []))];
    const [change = { boxes: [], leaves: new Map() }, ...rest]: Change[] = joined.sort(
      (a, b) => b.boxes.length - a.boxes.length,
    );
    for (const other of rest) this.#waiting.delete(other);
    for (const each of [box, ...rest.flatMap(({ boxes }) => boxes)]) change.boxes.push(each);
    for (const leaf of [...leaves, ...rest.flatMap((other) => [...other.leaves.values()])]) {
      change.leaves.set(leaf.key, leaf);
      this.#waitingByLeaf.set(leaf.key, change);
    }
    this.#waiting.add(change);
  }

  /** Begins every change that waits for no other. */
  begin(runner: ChunkRunner): void {
    if (this.#waiting.size === 0) return;
    const busy = new Set([...this.begun].flatMap(({ leaves }) => [...leaves.keys()]));
    for (const change of this.#waiting) {
      if ([...change.leaves.keys()].some((key) => busy.has(key))) continue;
      this.#waiting.delete(change);
      for (const key of change.leaves.keys()) this.#waitingByLeaf.delete(key);
      this.begun.add({ ...change, id: ++this.#count, runner });
    }
  }

  /** Whether a new mesh of this region would differ from the shown ones beside it. */
  reaches(region: Box): boolean {
    return [...this.begun, ...this.#waiting].some(({ boxes }) => boxes.some((box) => overlaps(box, region)));
  }
}
