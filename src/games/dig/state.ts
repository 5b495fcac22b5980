import { caveWorld, type CaveWorld } from '../../caves/world.ts';
import type { Seed } from '../../input/seed.ts';
import type { Vector3 } from '../../math/vector.ts';
import type { Edit } from '../../world/edits/brushes.ts';
import { STRATA } from './tuning.ts';

/** Each from −1 to 1. */
export interface Controls {
  forward: number;
  right: number;
  up: number;
  turn: number;
}

export interface Flyer {
  readonly row: number;
  position: Vector3;
  velocity: Vector3;
  yaw: number;
  pitch: number;
  controls: Controls;
  /** The tick from which its tool works again. */
  readyAt: number;
  holes: number;
  crystals: number;
}

export interface DigState {
  readonly seed: Seed;
  /** Only ever appended to. */
  readonly edits: Edit[];
  /** By player. */
  readonly flyers: Record<string, Flyer>;
}

const worlds = new WeakMap<DigState, { readonly untouched: CaveWorld; edited: CaveWorld; count: number }>();

/** The world before and after the state's edits. It is derived from the state, and is not saved. */
export function worldsOf(state: DigState): { readonly untouched: CaveWorld; readonly edited: CaveWorld } {
  let known = worlds.get(state);
  if (!known) {
    const untouched = caveWorld({ seed: state.seed, strata: STRATA });
    worlds.set(state, (known = { untouched, edited: untouched, count: 0 }));
  }
  if (known.count < state.edits.length) {
    known.edited = known.edited.edit(state.edits.slice(known.count));
    known.count = state.edits.length;
  }
  return known;
}
