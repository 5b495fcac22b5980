import { caveWorld, type CaveWorld } from '../../caves/world.ts';
import type { Seed } from '../../input/seed.ts';
import type { Vector3 } from '../../math/vector.ts';
import type { Edit } from '../../world/edits/brushes.ts';
import { Collider } from './collision.ts';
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
  readonly edits: Extract<Edit, { brush: 'sphere' }>[];
  /** By player. */
  readonly flyers: Record<string, Flyer>;
}

/** The world before and after a state's edits. */
export interface Worlds {
  readonly untouched: CaveWorld;
  edited: CaveWorld;
  readonly collider: Collider;
  /** How many of the edits it has taken up. */
  count: number;
}

const worlds = new WeakMap<DigState, Worlds>();

/** They are derived from the state, and are not saved. */
export function worldsOf(state: DigState): Readonly<Worlds> {
  let known = worlds.get(state);
  if (!known) {
    const untouched = caveWorld({ seed: state.seed, strata: STRATA });
    worlds.set(state, (known = { untouched, edited: untouched, collider: new Collider(untouched.field), count: 0 }));
  }
  if (known.count < state.edits.length) {
    const added = state.edits.slice(known.count);
    known.edited = known.edited.edit(added);
    known.collider.change(known.edited.field, added);
    known.count = state.edits.length;
  }
  return known;
}
