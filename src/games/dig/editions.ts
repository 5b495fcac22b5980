/** The rules that differ between versions. The first are kept for the logs of the saves that were played under them. */
import { addScaled, type Vector3 } from '../../math/vector.ts';
import { startingPose } from './flight.ts';
import { worldsOf, type DigState } from './state.ts';
import { gapBetween, type Edition } from './tool.ts';
import { FLYER, TOOL } from './tuning.ts';

/** In metres: how far under a surface its rock is tested. */
const SKIN = 0.02;

function isInRock(state: DigState, position: Vector3): boolean {
  return worldsOf(state).edited.field.sample(position)[0] < FLYER.radius / 2;
}

export const CURRENT: Edition = {
  inTheWay: ({ flyers }, players) => players.map(({ id }) => flyers[id]),
  isOriginal(state, { position, normal }) {
    const inside = addScaled(position, normal, -SKIN);
    const wasDug = state.edits.some(
      (edit) => edit.mode === 'dig' && edit.brush === 'sphere' && gapBetween(edit.center, inside) < edit.radius - SKIN,
    );
    return !wasDug && worldsOf(state).untouched.field.sample(inside)[0] < SKIN;
  },
  startOf(state, row) {
    const pose = startingPose(worldsOf(state).untouched, row);
    // A start that has been filled in is dug out again.
    if (isInRock(state, pose.position))
      state.edits.push({ brush: 'sphere', mode: 'dig', center: pose.position, radius: TOOL.radius });
    return pose;
  },
  welcome(state, flyer) {
    if (isInRock(state, flyer.position)) Object.assign(flyer, CURRENT.startOf(state, flyer.row));
  },
};

export const FIRST: Edition = {
  inTheWay: ({ flyers }) => Object.values(flyers),
  isOriginal: ({ edits }, _, center) =>
    !edits.some(
      (edit) => edit.mode === 'fill' && 'center' in edit && gapBetween(edit.center, center) < 1.1 * TOOL.radius,
    ),
  startOf: (state, row) => startingPose(worldsOf(state).edited, row),
};
