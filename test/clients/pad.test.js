import { expect, test } from 'vitest';
import { padOf } from '../../src/clients/surface/pad-layout.ts';
import { dig } from '../../src/games/dig/game.ts';
import { space } from '../support/space.js';

const root = { type: 'text', text: '' };
const summary = (surface) => {
  const { sticks, buttons } = padOf({ root, ...surface });
  return [...sticks.map(([up]) => `stick ${up}`), ...buttons.map(({ code, label }) => `${label} ${code}`)];
};
const axis = (held, against) => ({ held: [held], against: [against] });
const steering = (payload) => ({ controls: [{ operation: 'go', payload }] });

test.each([
  ['space', space.surfaces.flight, ['stick KeyW', 'Fire Space']],
  ['dig', dig.surfaces.flight, ['stick KeyW', 'Up Space', 'Down ShiftLeft']],
  ['a page with no keys', {}, []],
  ['a lone key', steering({ forward: { held: ['KeyW'] } }), ['Forward KeyW']],
  [
    'two sticks',
    steering({ x: axis('KeyD', 'KeyA'), aim: axis('ArrowUp', 'ArrowDown') }),
    ['stick KeyW', 'stick ArrowUp'],
  ],
  ['other keys', steering({ rollRate: axis('KeyE', 'KeyQ') }), ['Roll rate + KeyE', 'Roll rate − KeyQ']],
  ['a whole payload', { controls: [{ operation: 'honk', payloadFrom: { held: ['KeyH'] } }] }, ['Honk KeyH']],
  [
    'moves by the press',
    {
      keys: ['ArrowLeft', 'ArrowRight', 'Digit1'].map((key) => ({
        key,
        onPress: { operation: 'move', payload: { key } },
      })),
    },
    ['stick ArrowUp', 'Move Digit1'],
  ],
])('the on-screen controls of %s', (_, surface, expected) => {
  expect(summary(surface)).toEqual(expected);
});
