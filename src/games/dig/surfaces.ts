import type { Action, Value } from '../../contract/actions.ts';
import type { Surface, SurfaceNode } from '../../contract/surfaces.ts';

const you = (path: string): Value => ({ document: 'you', path });
const DARK = '#05070d';

const SCORES: SurfaceNode = {
  type: 'column',
  anchor: 'top-right',
  panel: true,
  title: 'Crew',
  width: 230,
  children: [
    {
      type: 'column',
      each: { document: 'crew' },
      children: [
        {
          type: 'row',
          children: [
            { type: 'text', text: { item: '/name' }, color: { item: '/color' }, grow: true },
            {
              type: 'text',
              text: [{ item: '/crystals' }, ' crystals, ', { item: '/holes' }, ' holes'],
              style: 'muted',
            },
          ],
        },
      ],
    },
    {
      type: 'input',
      local: 'name',
      label: 'Your name',
      onSubmit: { operation: 'player.rename', payload: { name: { local: 'name' } } },
    },
  ],
};

const DEPTH: SurfaceNode = {
  type: 'column',
  anchor: 'top-left',
  panel: true,
  children: [
    { type: 'text', text: [you('/depth'), ' m down'], style: 'title' },
    { type: 'text', text: you('/stratum'), style: 'muted' },
  ],
};

function toolbar(hint: string): SurfaceNode {
  const button = (label: string, operation: string): SurfaceNode => ({ type: 'button', label, onPress: { operation } });
  const buttons = [button('Dig (E)', 'dig'), button('Fill (Q)', 'fill'), button('Back to the start', 'recall')];
  return {
    type: 'row',
    anchor: 'bottom',
    panel: true,
    children: [...buttons, { type: 'text', text: hint, style: 'muted' }],
  };
}

const use = (operation: string): Action => ({ operation, payload: { direction: { look: 'direction' } } });
const KEYS = [
  { key: 'KeyE', onPress: { operation: 'dig' } },
  { key: 'KeyQ', onPress: { operation: 'fill' } },
];
const forward = { held: ['KeyW', 'ArrowUp'], against: ['KeyS', 'ArrowDown'] };
const sideways = { held: ['KeyD', 'ArrowRight'], against: ['KeyA', 'ArrowLeft'] };
const up = { held: ['Space'], against: ['ShiftLeft', 'KeyC'] };

export const SURFACES: Record<string, Surface> = {
  flight: {
    title: 'Flight',
    keys: KEYS,
    controls: [
      { operation: 'fly', payload: { forward, right: sideways, up, yaw: { look: 'yaw' }, pitch: { look: 'pitch' } } },
    ],
    root: {
      type: 'stack',
      children: [
        {
          type: 'world',
          scene: 'cave',
          projection: 'perspective',
          cameras: [{ mode: 'first-person', follow: you('/row'), distance: 0 }],
          visualisers: [{ type: 'surface', field: 'rock', distance: 64 }],
          background: DARK,
          fog: 64,
          ambient: { color: '#7f8fc4', intensity: 0.5 },
          onClick: use('dig'),
          onAltClick: use('fill'),
        },
        DEPTH,
        SCORES,
        toolbar('W A S D to fly, Space and Shift to rise and sink, drag to look, click to dig'),
      ],
    },
  },
  map: {
    title: 'Map',
    keys: KEYS,
    controls: [{ operation: 'fly', payload: { forward, turn: sideways, up, pitch: 0 } }],
    root: {
      type: 'stack',
      children: [
        {
          type: 'world',
          scene: 'cave',
          projection: 'map',
          cameras: [{ follow: you('/row'), distance: 24, range: [6, 80] }],
          visualisers: [
            {
              type: 'slice',
              field: 'rock',
              ramp: [
                [-4, '#0b0d14'],
                [-0.15, '#39324a'],
                [0, '#b9a6e8'],
                [0.15, '#27405c'],
                [5, '#3c6486'],
              ],
            },
          ],
          background: DARK,
        },
        DEPTH,
        SCORES,
        toolbar('W and S to fly, A and D to turn, Space and Shift to rise and sink'),
      ],
    },
  },
};
