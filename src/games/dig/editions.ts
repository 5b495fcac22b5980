/** The rules that differ between versions. The first are kept for the logs of the saves that were played under them. */
import { addScaled, type Vector3 } from '../../math/vector.ts';
import { editLogOf } from '../../world/edits/node.ts';
import { slide } from '../../world/queries/slide.ts';
import { startingPoses, type Pose } from './flight.ts';
import { worldsOf, type DigState } from './state.ts';
import { gapBetween, type Edition } from './tool.ts';
import { FLYER, TOOL } from './tuning.ts';

/** In metres: how far under a surface its rock is tested. */
const SKIN = 0.02;

/** Finding them takes as long as a hundred steps. */
const starts = new WeakMap<object, readonly Pose[]>();

function isInRock(state: DigState, position: Vector3): boolean {
  return worldsOf(state).edited.field.sample(position)[0] < FLYER.radius / 2;
}

export const CURRENT: Edition = {
  inTheWay: ({ flyers }, players) => players.map(({ id }) => flyers[id]),
  isOriginal(state, { position, normal }) {
    const inside = addScaled(position, normal, -SKIN);
    const nearby = editLogOf(worldsOf(state).edited.field).editsIn({ min: inside, max: inside });
    const wasDug = nearby.some(
      (edit) => edit.mode === 'dig' && edit.brush === 'sphere' && gapBetween(edit.center, inside) < edit.radius - SKIN,
    );
    return !wasDug && worldsOf(state).untouched.field.sample(inside)[0] < SKIN;
  },
  startOf(state, row) {
    const { untouched } = worldsOf(state);
    const poses = starts.get(untouched) ?? startingPoses(untouched);
    starts.set(untouched, poses);
    const pose = { ...poses[(row - 1) % poses.length] };
    // A start that has been filled in is dug out again.
    if (isInRock(state, pose.position))
      state.edits.push({ brush: 'sphere', mode: 'dig', center: pose.position, radius: TOOL.radius });
    return pose;
  },
  move: (state, start, step) => worldsOf(state).collider.move(start, step, FLYER.radius),
  welcome(state, flyer) {
    if (isInRock(state, flyer.position)) Object.assign(flyer, CURRENT.startOf(state, flyer.row));
  },
};

export const FIRST: Edition = {
  inTheWay: ({ flyers }) => Object.values(flyers),
  isOriginal: ({ edits }, _, center) =>
    !edits.some((edit) => edit.mode === 'fill' && gapBetween(edit.center, center) < 1.1 * TOOL.radius),
  startOf(state, row) {
    const poses = startingPoses(worldsOf(state).edited);
    return poses[(row - 1) % poses.length];
  },
  move: (state, start, step) => slide(worldsOf(state).edited, start, step, FLYER.radius),
};
