/** The panels and dialogues that lie over the space game's views. */
import type { Action, Condition, Value } from '../../../contract/actions.ts';
import type { SurfaceNode } from '../../../contract/surfaces.ts';
import { COLORS } from './palette.ts';

export const status = (path: string): Value => ({ document: 'status', path });
export const inPhase = (phase: string): Condition => ({ value: status('/phase'), equals: phase });
const IN_RUN: Condition = { ...inPhase('title'), not: true };

const clock = (path: string): Value => ({ document: 'clock', path });
const item = (path: string): Value => ({ item: path });
const muted = (...text: Value[]): SurfaceNode => ({ type: 'text', text, style: 'muted' });
const button = (label: Value, onPress: Action | Action[]): SurfaceNode => ({ type: 'button', label, onPress });
const AS_LISTED: Action = { operation: { item: '/operation' }, payloadFrom: { item: '/payload' } };

export const RATES = [0, 1, 4, 16, 128];
export const setRate = (rate: number): Action => ({ operation: 'simulation.rate', payload: { rate } });

function meter(label: string, name: string, color: string): SurfaceNode {
  return { type: 'meter', label, color, value: status(`/ship/${name}/now`), max: status(`/ship/${name}/most`) };
}

const WHEREABOUTS: SurfaceNode = {
  type: 'column',
  anchor: 'top-left',
  panel: true,
  width: 250,
  when: IN_RUN,
  children: [
    { type: 'text', text: status('/zone/name'), style: 'title' },
    {
      type: 'text',
      text: [status('/zone/owner'), ' · security ', status('/zone/security')],
      color: status('/zone/color'),
    },
    { type: 'text', text: status('/objective'), color: COLORS.route },
    { type: 'row', each: status('/guide'), children: [button(item('/label'), AS_LISTED)] },
  ],
};

const SHIP: SurfaceNode = {
  type: 'column',
  anchor: 'bottom-left',
  width: 250,
  when: { value: status('/ship') },
  children: [
    { type: 'column', panel: true, when: { value: status('/log') }, each: status('/log'), children: [muted(item(''))] },
    {
      type: 'column',
      panel: true,
      title: status('/ship/doing'),
      children: [
        meter('Hull', 'hull', COLORS.you),
        meter('Heat', 'heat', '#ff9447'),
        meter('Ore', 'cargo', COLORS.ore),
        { type: 'text', text: 'Weapons jammed', style: 'warning', when: { value: status('/ship/jammed') } },
        muted('Speed ', status('/ship/speed'), ' · ', status('/credits'), ' credits'),
      ],
    },
  ],
};

const CLOCK: SurfaceNode = {
  type: 'row',
  anchor: 'bottom-right',
  panel: true,
  when: IN_RUN,
  children: [
    ...RATES.map((rate): SurfaceNode => {
      const active = { value: clock('/requested'), equals: rate };
      return { type: 'button', label: rate === 0 ? 'Pause' : `${rate}×`, onPress: setRate(rate), active };
    }),
    {
      type: 'row',
      when: { value: clock('/interruption') },
      children: [
        { type: 'text', text: clock('/interruption/text'), style: 'warning' },
        button('Resume (R)', { operation: 'simulation.resume' }),
      ],
    },
    button('Menu', { toggle: 'menu' }),
  ],
};

function deals(path: string): SurfaceNode {
  return {
    type: 'grid',
    columns: 3,
    each: { document: 'market', path },
    children: [
      { type: 'button', label: item('/label'), onPress: AS_LISTED, disabled: { value: item('/refusal') } },
      muted(item('/detail')),
      { type: 'text', text: item('/price') },
    ],
  };
}

const MARKET: SurfaceNode = {
  type: 'column',
  anchor: 'top-right',
  panel: true,
  title: status('/station/name'),
  when: inPhase('docked'),
  children: [
    deals('/services'),
    {
      type: 'row',
      children: [button('Undock', { operation: 'undock' }), button('Refit…', { toggle: 'refit' })],
    },
    { ...deals('/parts'), when: { value: { local: 'refit' } } },
  ],
};

const SELECTION: SurfaceNode = { type: 'selection', anchor: 'right', width: 240 };

const NEW_GAME: SurfaceNode = {
  type: 'row',
  children: [
    { type: 'input', local: 'seed', label: 'Seed' },
    button('New game', [
      { operation: 'newGame', payload: { seed: { local: 'seed' } } },
      { set: 'menu', to: false },
    ]),
  ],
};

const HELP = [
  muted('Click a thing for its orders, or empty space to fly there. Drag to look, and scroll to zoom.'),
  muted('W A S D fly by hand, Space fires, X stops, and 0 to 4 set the clock.'),
];

const TITLE: SurfaceNode = {
  type: 'column',
  anchor: 'left',
  panel: true,
  width: 380,
  when: inPhase('title'),
  children: [
    { type: 'text', text: 'Terrella Space', style: 'title' },
    { type: 'text', text: 'Mine, trade and fight your way across a galaxy. The golden wormholes mark the route.' },
    ...HELP,
    NEW_GAME,
  ],
};

const ENDING: SurfaceNode = {
  type: 'modal',
  title: status('/verdict'),
  when: { value: status('/verdict') },
  children: [muted('The next game is a ', status('/next'), '.'), NEW_GAME],
};

function menu(layers: readonly SurfaceNode[]): SurfaceNode {
  const toggle: Action = { operation: 'attend', payloadFrom: { item: '/toggle' } };
  return {
    type: 'modal',
    title: 'Menu',
    when: { value: { local: 'menu' } },
    children: [
      ...HELP,
      { type: 'row', children: layers },
      { type: 'text', text: 'Stop compressed time for', style: 'heading' },
      {
        type: 'row',
        each: { document: 'attention' },
        children: [{ type: 'button', label: item('/label'), onPress: toggle, active: { value: item('/stops') } }],
      },
      NEW_GAME,
      button('Close', { toggle: 'menu' }),
    ],
  };
}

/** `layers` are the view's own switches. */
export function panels(layers: readonly SurfaceNode[]): SurfaceNode[] {
  return [WHEREABOUTS, SHIP, CLOCK, MARKET, SELECTION, TITLE, menu(layers), ENDING];
}
