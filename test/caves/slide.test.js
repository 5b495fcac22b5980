import { caveWorld } from 'terrella/caves';
import { expect, test } from 'vitest';
import { slide } from '../../src/world/queries/slide.ts';

// A room with flat walls 3 m from its middle, dug out of a block of rock.
const MIDDLE = [40, -18, 0];
const room = caveWorld({ strata: ['maze'] }).edit([
  { brush: 'box', mode: 'fill', center: MIDDLE, size: [20, 20, 20] },
  { brush: 'box', center: MIDDLE, size: [6, 6, 6] },
]);
const RADIUS = 0.45;
const STOP = 3 - RADIUS;

test.each([
  ['moves freely in open air', [0, 0, 0], [1, -1, 2], [1, -1, 2]],
  ['stops at a wall, however long the step', [0, 0, 0], [50, 0, 0], [STOP, 0, 0]],
  ['slides along a wall', [0, 0, 0], [4, 0, 2], [STOP, 0, 2]],
  ['comes to rest in a corner', [0, 0, 0], [9, -7, 5], [STOP, -STOP, STOP]],
  ['is eased out of a wall that it overlaps', [2.8, 0, 0], [0, 0, 1], [STOP, 0, 1]],
  ['can leave rock that it is buried in', [5, 0, 0], [-4, 0, 0], [1, 0, 0]],
])('a sphere %s', (_, from, step, expected) => {
  const end = slide(
    room,
    from.map((value, axis) => MIDDLE[axis] + value),
    step,
    RADIUS,
  );
  expect(end).toEqual(expected.map((value, axis) => expect.closeTo(MIDDLE[axis] + value, 1)));
});
