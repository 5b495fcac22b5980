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
            { type: 'text', text: { item: '/score' }, style: 'muted' },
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
  width: 190,
  children: [
    { type: 'text', text: you('/level'), style: 'title' },
    { type: 'text', text: you('/stratum'), style: 'muted' },
    { type: 'text', text: 'Dig the glowing crystals. Each ball of crystal scores one.' },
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

const alongPointer = (operation: string): Action => ({ operation, payload: { direction: { pointer: 'direction' } } });
const towardPointer = (operation: string): Action => ({ operation, payload: { toward: { pointer: 'position' } } });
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
          onClick: alongPointer('dig'),
          onAltClick: alongPointer('fill'),
        },
        DEPTH,
        SCORES,
        toolbar('Drag to look, and click or tap to dig. W A S D fly; Space and Shift rise and sink.'),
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
          onClick: towardPointer('dig'),
          onAltClick: towardPointer('fill'),
        },
        DEPTH,
        SCORES,
        toolbar('Click or tap to dig that way. W and S fly, A and D turn; Space and Shift rise and sink.'),
      ],
    },
  },
};
