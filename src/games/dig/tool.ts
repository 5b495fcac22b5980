import type { CaveHit } from '../../caves/world.ts';
import type { Player } from '../../host/game/game.ts';
import { directionOf } from '../../math/look.ts';
import { addScaled, length, type Vector3 } from '../../math/vector.ts';
import type { Pose } from './flight.ts';
import { worldsOf, type DigState, type Flyer } from './state.ts';
import { FLYER, TOOL } from './tuning.ts';

/** The rules that differ between versions of the game. */
export interface Edition {
  /** The flyers that a fill must not bury. `players` are those who are connected. */
  inTheWay(state: DigState, players: readonly Player[]): Flyer[];
  /** Whether a dig, which is about to be made at `center`, meets rock that has always been there. */
  isOriginal(state: DigState, hit: CaveHit, center: Vector3): boolean;
  /** Where a flyer starts, and is recalled to. */
  startOf(state: DigState, row: number): Pose;
  /** Where a flyer ends after a step, sliding along any rock. */
  move(state: DigState, start: Vector3, step: Vector3): Vector3;
  /** Is called when a player comes back. */
  welcome?(state: DigState, flyer: Flyer): void;
}

export interface Use {
  readonly mode: 'dig' | 'fill';
  readonly direction?: Vector3;
  readonly tick: number;
  readonly players: readonly Player[];
}

export const gapBetween = (a: Vector3, b: Vector3): number => length(addScaled(a, b, -1));

/** The daemon casts the ray itself, so no client can reach further, or through a wall. Returns why it fails, if it does. */
export function useTool(
  edition: Edition,
  state: DigState,
  flyer: Flyer,
  { mode, direction = directionOf(flyer), tick, players }: Use,
): string | void {
  if (tick < flyer.readyAt) return 'the tool is still cooling';
  if (state.edits.length >= TOOL.mostEdits) return `this world holds no more than ${TOOL.mostEdits} edits`;
  const hit = worldsOf(state).edited.raycast(flyer.position, direction, { maxDistance: TOOL.reach });
  if (!hit) return `there is no rock within ${TOOL.reach} m that way`;
  // Centimetres keep the published list short.
  const [x, y, z] = hit.position.map((metres) => Math.round(metres * 100) / 100);
  const center: Vector3 = [x, y, z];
  const isBuried = ({ position }: Flyer): boolean => gapBetween(position, center) < TOOL.radius + 2 * FLYER.radius;
  if (mode === 'fill' && [flyer, ...edition.inTheWay(state, players)].some(isBuried)) return 'that would bury a player';
  if (mode === 'dig') flyer.holes++;
  // Rock that someone has put back is worth nothing.
  if (mode === 'dig' && hit.material === 'crystal' && edition.isOriginal(state, hit, center)) flyer.crystals++;
  state.edits.push({ brush: 'sphere', mode, center, radius: TOOL.radius });
  flyer.readyAt = tick + TOOL.cooldown;
}
