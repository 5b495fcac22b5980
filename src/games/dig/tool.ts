import { directionOf } from '../../math/look.ts';
import { addScaled, length, type Vector3 } from '../../math/vector.ts';
import { worldsOf, type DigState, type Flyer } from './state.ts';
import { FLYER, TOOL } from './tuning.ts';

export interface Use {
  readonly mode: 'dig' | 'fill';
  readonly direction?: Vector3;
  readonly tick: number;
}

/** The daemon casts the ray itself, so no client can reach further, or through a wall. Returns why it fails, if it does. */
export function useTool(
  state: DigState,
  flyer: Flyer,
  { mode, direction = directionOf(flyer), tick }: Use,
): string | void {
  if (tick < flyer.readyAt) return 'the tool is still cooling';
  if (state.edits.length >= TOOL.mostEdits) return `this world holds no more than ${TOOL.mostEdits} edits`;
  const hit = worldsOf(state).edited.raycast(flyer.position, direction, { maxDistance: TOOL.reach });
  if (!hit) return `there is no rock within ${TOOL.reach} m that way`;
  // Centimetres keep the published list short.
  const [x, y, z] = hit.position.map((metres) => Math.round(metres * 100) / 100);
  const center: Vector3 = [x, y, z];
  const isBuried = ({ position }: Flyer): boolean =>
    length(addScaled(position, center, -1)) < TOOL.radius + 2 * FLYER.radius;
  if (mode === 'fill' && Object.values(state.flyers).some(isBuried)) return 'that would bury a player';
  state.edits.push({ brush: 'sphere', mode, center, radius: TOOL.radius });
  flyer.readyAt = tick + TOOL.cooldown;
  if (mode === 'fill') return;
  flyer.holes++;
  // Rock that someone has put back is worth nothing.
  const isFirst = !state.edits.some((edit) => edit.mode === 'fill' && 'center' in edit && isNear(edit.center, center));
  if (hit.material === 'crystal' && isFirst) flyer.crystals++;
}

function isNear(a: Vector3, b: Vector3): boolean {
  return length(addScaled(a, b, -1)) < 1.1 * TOOL.radius;
}
