/** What meshing needs of a body: where to lay points, and how a point reaches the surface. */
import { within, type Span, type Work } from '../../field/program/work.ts';
import { copyAt, gather } from '../triples.ts';
import { PATCH_SIZES, type Patches } from './patches.ts';

/** Points on the surface. */
export interface Samples {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly colors: Float32Array;
  readonly materials: Float32Array;
}

export type Paint = Pick<Samples, 'colors' | 'materials'>;

export interface Located extends Samples {
  /** For each point, 1 if it found no surface within reach. None can be lost on a radial body. */
  readonly lost?: Float32Array;
}

export interface Surface {
  /** For a radial body its one channel is a direction. Any other has a start and the line to search along. */
  readonly patches: Patches;
  readonly isRadial: boolean;
  /** The colours and materials at some points. Present if they can change from one side of a crease to the other. */
  readonly paint?: (points: Float32Array, normals: Float32Array, span: Span) => Work<Paint>;
  /** Takes points, as channels like those of `patches`, to the surface as it is at patch size `level`. */
  locate(channels: readonly Float32Array[], level: number, span: Span): Work<Located>;
}

export function emptySamples(count: number): Samples {
  const [positions, normals, colors] = [0, 1, 2].map(() => new Float32Array(3 * count));
  return { positions, normals, colors, materials: new Float32Array(count) };
}

export function copySample(from: Samples, source: number, to: Samples, target: number): void {
  copyAt(from.positions, source, to.positions, target);
  copyAt(from.normals, source, to.normals, target);
  copyAt(from.colors, source, to.colors, target);
  to.materials[target] = from.materials[source];
}

/** The levels that occur, as bits. The loop is kept out of the generator, where V8 would not optimise it in time. */
function levelsIn(levels: Uint8Array): number {
  let present = 0;
  for (let point = 0; point < levels.length; point++) present |= levels[point];
  return present;
}

/** Locates points that may each have a level of their own. */
export function* locateAll(
  surface: Surface,
  channels: readonly Float32Array[],
  levels: Uint8Array,
  span: Span,
): Work<Located> {
  const present = levelsIn(levels);
  if (present === levels[0]) return yield* surface.locate(channels, present, span);

  const samples = emptySamples(levels.length);
  const lost = new Float32Array(levels.length);
  let done = 0;
  for (const level of PATCH_SIZES.filter((size) => present & size)) {
    const points: number[] = [];
    for (let point = 0; point < levels.length; point++) if (levels[point] === level) points.push(point);
    const share = within(span, done / levels.length, (done += points.length) / levels.length);
    const starts = channels.map((channel) => gather(channel, points));
    const located = yield* surface.locate(starts, level, share);
    points.forEach((point, index) => {
      copySample(located, index, samples, point);
      lost[point] = located.lost?.[index] ?? 0;
    });
  }
  return { ...samples, lost };
}
