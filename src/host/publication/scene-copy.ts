/** A scene at one moment, ready to send whole or in the part that is near a player. */
import { encodeFrame } from '../../contract/frame.ts';
import type { Asset } from '../game/asset.ts';
import type { Scene, SceneRow, Vicinity } from '../game/game.ts';
import { RowsCopy } from './rows-copy.ts';

/** What a client is sent of a scene's rows. */
export interface Showing {
  readonly rows: RowsCopy;
  readonly frame: Uint8Array;
  readonly assets: readonly Asset[];
}

/** Where each of a row's numbers lies among those that are kept for it. */
const [POSITION, HEADING, VELOCITY, RADIUS, IS_MOVING, STRIDE] = [0, 3, 5, 8, 9, 10];

/** The rows may hold the state's own arrays, which the next step changes. */
function numbersOf(rows: readonly SceneRow[]): Float64Array {
  const numbers = new Float64Array(STRIDE * rows.length);
  for (let index = 0, at = 0; index < rows.length; index++, at += STRIDE) {
    const { position, velocity, heading, pitch, radius } = rows[index];
    for (let axis = 0; position && axis < 3; axis++) numbers[at + POSITION + axis] = position[axis] ?? 0;
    for (let axis = 0; velocity && axis < 3; axis++) numbers[at + VELOCITY + axis] = velocity[axis] ?? 0;
    numbers[at + HEADING] = heading ?? 0;
    numbers[at + HEADING + 1] = pitch ?? 0;
    numbers[at + RADIUS] = radius ?? 1;
    numbers[at + IS_MOVING] = velocity ? 1 : 0;
  }
  return numbers;
}

export class SceneCopy {
  readonly rows: RowsCopy;
  readonly #name: string;
  readonly #tick: number;
  readonly #scene: Scene;
  readonly #ids: readonly number[];
  readonly #numbers: Float64Array;
  #whole?: Showing;

  constructor(name: string, tick: number, scene: Scene, previous: RowsCopy | undefined) {
    this.#name = name;
    this.#tick = tick;
    this.#scene = { assets: scene.assets, rows: scene.rows?.slice() };
    this.#numbers = numbersOf(scene.rows ?? []);
    this.rows = RowsCopy.of(scene.rows ?? [], previous);
    this.#ids = (scene.rows ?? []).map(({ id }) => id);
  }

  get whole(): Showing {
    return (this.#whole ??= this.#show([...this.#ids.keys()], this.rows));
  }

  /** `previous` is the part that the same player was given last. */
  near({ position: [x, y, z], distance }: Vicinity, previous: RowsCopy | undefined): Showing {
    const [numbers, indices] = [this.#numbers, [] as number[]];
    for (let index = 0, at = 0; at < numbers.length; index++, at += STRIDE) {
      const dx = numbers[at + POSITION] - x;
      const dy = numbers[at + POSITION + 1] - y;
      const dz = numbers[at + POSITION + 2] - z;
      const reach = distance + numbers[at + RADIUS];
      if (dx * dx + dy * dy + dz * dz <= reach * reach) indices.push(index);
    }
    return this.#show(
      indices,
      this.rows.select(
        indices.map((index) => this.#ids[index]),
        previous,
      ),
    );
  }

  #show(indices: readonly number[], rows: RowsCopy): Showing {
    const [numbers, { rows: all = [], assets: listed }] = [this.#numbers, this.#scene];
    const moving = indices.filter((index) => numbers[STRIDE * index + IS_MOVING]);
    const column = (start: number, width: number): Float32Array => {
      const values = new Float32Array(width * moving.length);
      for (let row = 0, end = 0; row < moving.length; row++)
        for (let part = 0; part < width; part++) values[end++] = numbers[STRIDE * moving[row] + start + part];
      return values;
    };
    const assets = new Set(listed);
    for (const index of indices) if (all[index].asset) assets.add(all[index].asset);
    const frame = encodeFrame({
      scene: this.#name,
      tick: this.#tick,
      ids: new Uint32Array(moving.map((index) => this.#ids[index])),
      positions: column(POSITION, 3),
      headings: column(HEADING, 2),
      velocities: column(VELOCITY, 3),
    });
    return { rows, frame, assets: [...assets] };
  }
}
