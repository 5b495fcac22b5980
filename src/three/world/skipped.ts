/** Outlines the chunks that were never sampled, because their bounds proved them all rock or all air. */
import { BufferGeometry, Float32BufferAttribute, LineBasicMaterial, LineSegments, type Object3D } from 'three';
import type { Chunk } from '../../mesh/chunk/chunk.ts';
import { chunkBox } from '../../mesh/chunk/place.ts';
import { release } from '../release.ts';

const [ROCK, AIR] = [
  [1, 0.3, 0.05],
  [0.1, 0.6, 1],
];
/** Of a chunk's width, so that neighbours' edges can be told apart. */
const INSET = 0.02;

/** Both ends of each of a cube's edges. Bit n of a corner is its side along axis n. */
const ENDS = [0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7];

export class Outlines {
  /** It shows through rock, where most skipped chunks are. */
  readonly #material = new LineBasicMaterial({
    vertexColors: true,
    transparent: true,
    opacity: 0.45,
    depthTest: false,
  });
  #lines?: LineSegments;
  #chunks: readonly Chunk[] = [];

  show(chunks: readonly Chunk[], voxel: number, parent: Object3D): void {
    if (chunks.length === this.#chunks.length && chunks.every((chunk, at) => chunk === this.#chunks[at])) return;
    this.#clear();
    this.#chunks = chunks;
    if (chunks.length === 0) return;
    const positions = chunks.flatMap((chunk) => {
      const { min, max } = chunkBox(chunk, voxel);
      const inset = INSET * (max[0] - min[0]);
      return ENDS.flatMap((corner) => min.map((low, axis) => ((corner >> axis) & 1 ? max[axis] - inset : low + inset)));
    });
    const colors = chunks.flatMap(({ verdict }) => ENDS.flatMap(() => (verdict === 'solid' ? ROCK : AIR)));
    const geometry = new BufferGeometry()
      .setAttribute('position', new Float32BufferAttribute(positions, 3))
      .setAttribute('color', new Float32BufferAttribute(colors, 3));
    this.#lines = new LineSegments(geometry, this.#material);
    this.#lines.name = 'terrella skipped chunks';
    this.#lines.layers = parent.layers;
    parent.add(this.#lines);
  }

  dispose(): void {
    this.#clear();
    this.#material.dispose();
  }

  #clear(): void {
    if (this.#lines) release(this.#lines);
    this.#lines = undefined;
  }
}
