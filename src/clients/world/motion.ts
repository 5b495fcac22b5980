/** Interpolates moving rows between frames. It never extrapolates beyond the latest frame. */
import type { Frame } from '../../contract/frame.ts';
import { STEPS_A_SECOND } from '../../contract/limits.ts';
import type { Vector3 } from '../../contract/values.ts';
import { addScaled, clamp, length, vectorAt } from '../../math/vector.ts';

export interface Pose {
  readonly position: Vector3;
  readonly heading: number;
  readonly pitch: number;
}

interface Keyframe extends Pose {
  readonly tick: number;
  readonly speed: number;
}

/**
 * Each frame's ticks are played back over twice the gap between frames, clamped to these limits in milliseconds. Frames
 * alternate between one step and two, and the overlap smooths that out.
 */
const SPANS = [100, 500] as const;
/** After a longer gap between frames, in milliseconds, playback skips to the latest one. */
const LONGEST_GAP = 2000;
/** A row has teleported if it moves by this many times what its speed and its radius account for. */
const TELEPORT_FACTOR = 4;

/** The turn from one angle to another, the short way round. */
export function turnBetween(from: number, to: number): number {
  const turns = (to - from) / (2 * Math.PI);
  return (turns - Math.round(turns)) * 2 * Math.PI;
}

function hasTeleported(from: Keyframe, to: Keyframe, radius: number): boolean {
  const reach = (Math.max(from.speed, to.speed) * (to.tick - from.tick)) / STEPS_A_SECOND;
  return length(addScaled(to.position, from.position, -1)) > TELEPORT_FACTOR * (reach + radius);
}

export class Motion {
  #tracks = new Map<number, Keyframe[]>();
  #advances: { readonly ticks: number; readonly start: number; readonly span: number }[] = [];
  #tick = 0;
  #arrival = -Infinity;

  /** Times are in milliseconds. */
  add(frame: Frame, now: number, radiusOf: (id: number) => number = () => 1): void {
    const [{ tick }, gap] = [frame, now - this.#arrival];
    this.#advances = this.#advances.filter(({ start, span }) => start + span > now);
    if (tick < this.#tick || gap > LONGEST_GAP) [this.#tracks, this.#advances] = [new Map<number, Keyframe[]>(), []];
    else this.#advances.push({ ticks: tick - this.#tick, start: now, span: clamp(2 * gap, ...SPANS) });
    [this.#tick, this.#arrival] = [tick, now];

    const [playhead, old] = [this.playhead(now), this.#tracks];
    this.#tracks = new Map();
    frame.ids.forEach((id, i) => {
      const [heading, pitch] = [frame.headings[2 * i], frame.headings[2 * i + 1]];
      const speed = length(vectorAt(frame.velocities, i));
      const next = { tick, position: vectorAt(frame.positions, i), heading, pitch, speed };
      const track = old.get(id) ?? [];
      const last = track.at(-1);
      if (last && hasTeleported(last, next, radiusOf(id))) track.length = 0;
      else if (last?.tick === tick) track.pop();
      track.push(next);
      while (track.length > 1 && track[1].tick <= playhead) track.shift();
      this.#tracks.set(id, track);
    });
  }

  /** The tick to show, with its fraction. */
  playhead(now: number): number {
    let tick = this.#tick;
    for (const { ticks, start, span } of this.#advances) tick -= ticks * clamp(1 - (now - start) / span, 0, 1);
    return tick;
  }

  /** Returns undefined for a row that is not in the latest frame. */
  poseAt(id: number, tick: number): Pose | undefined {
    const track = this.#tracks.get(id);
    const index = track?.findIndex((keyframe) => keyframe.tick > tick) ?? -1;
    if (!track || index <= 0) return track?.at(index);
    const [from, to] = [track[index - 1], track[index]];
    const share = (tick - from.tick) / (to.tick - from.tick);
    return {
      position: addScaled(from.position, addScaled(to.position, from.position, -1), share),
      heading: from.heading + share * turnBetween(from.heading, to.heading),
      pitch: from.pitch + share * (to.pitch - from.pitch),
    };
  }
}
