/** The title, and the dialogues that open over the space game's views. */
import type { Action, Value } from '../../../contract/actions.ts';
import type { SurfaceNode } from '../../../contract/surfaces.ts';
import { MINING, TRADE } from '../tuning.ts';
import { AS_LISTED, button, DIALOGUE, inPhase, item, muted, open, setRate, status, unless } from './nodes.ts';

const OWNER: Value = { document: 'players', path: '/you/owner' };
const CLOSE = button('Close', open(false));

function dialogue(name: string, title: Value, children: SurfaceNode[]): SurfaceNode {
  return { type: 'modal', title, when: { value: DIALOGUE, equals: name }, children };
}

const START: Action[] = [{ operation: 'newGame', payload: { seed: { local: 'seed' } } }, setRate(1), open(false)];

const NEW_GAME: SurfaceNode[] = [
  {
    type: 'row',
    when: { value: OWNER },
    children: [
      { type: 'input', local: 'seed', label: 'Seed' },
      { ...button('New game', START), when: { value: status('/isOver') } },
      { ...button('New game', open('confirm')), when: unless(status('/isOver')) },
    ],
  },
  { ...muted('Only the owner can start a new game.'), when: unless(OWNER) },
];

const CONFIRM = dialogue('confirm', 'End this run?', [
  { type: 'text', text: 'A new game ends the run for every player. Their ships, ore and credits are lost for good.' },
  { type: 'row', children: [button('Keep playing', open(false)), button('End it and start again', START)] },
]);

const LESSONS = {
  Flying:
    'Click or tap a thing for its orders, or empty space to fly there. Drag to look, and scroll or pinch to zoom. W A S D fly by hand, Space fires, and X stops.',
  Time: 'Space is wide, so speed the clock up while you travel. It stops by itself when something happens, and Resume goes on. The keys are 0 to 4, R to resume, and the full stop for one step.',
  Mining: `Press Mine ore, or choose a deposit in an asteroid belt. The ship mines until its hold is full. Each deposit holds ${MINING.ore} ore, and not every zone has a belt.`,
  Trading: `Dock at a station to sell ore for ${TRADE.orePrice} credits each, to repair, and to refit with a better hull, drive, gun or hold. An old part is traded in for half its price.`,
  Fighting:
    'Hostile ships are red. Your guns answer an attacker by themselves, and Attack circles it and fires flat out, until heat jams them. A kill pays a bounty and leaves cargo to collect. Firing on a peaceful ship turns its faction against you.',
};

const HELP = dialogue('help', 'How to play', [
  ...Object.entries(LESSONS).map(([title, text]): SurfaceNode => {
    return { type: 'column', title, children: [{ type: 'text', text }] };
  }),
  CLOSE,
]);

const TITLE: SurfaceNode = {
  type: 'column',
  anchor: 'left',
  panel: true,
  width: 380,
  when: inPhase('title'),
  children: [
    { type: 'text', text: 'Terrella Space', style: 'title' },
    { type: 'text', text: 'Mine, trade and fight your way across a galaxy. The golden wormholes mark the route.' },
    muted('Click or tap a thing for its orders, or empty space to fly there.'),
    ...NEW_GAME,
    { type: 'row', children: [button('How to play', open('help'))] },
  ],
};

const PART: SurfaceNode[] = [
  {
    ...button(item('/label'), AS_LISTED),
    width: 112,
    active: { value: item('/fitted') },
    disabled: { value: item('/refusal') },
  },
  {
    type: 'row',
    grow: true,
    children: [
      muted(item('/detail')),
      { type: 'text', text: item('/remark'), color: '#d9a066', style: 'muted', when: { value: item('/remark') } },
    ],
  },
  { type: 'text', text: item('/price'), width: 58 },
];

const REFIT = dialogue('refit', 'Refit', [
  muted('You have ', status('/credits'), ' cr. Each price allows for the part that it replaces.'),
  { ...muted('You are no longer docked.'), when: { ...inPhase('docked'), not: true } },
  {
    type: 'column',
    grow: true,
    each: { document: 'market', path: '/shelves' },
    children: [{ type: 'grid', columns: 3, title: item('/title'), each: item('/parts'), children: PART }],
  },
  CLOSE,
]);

const FATE: SurfaceNode = { type: 'text', text: [status('/fate'), '.'], when: { value: status('/fate') } };

/** While the others fly on, their clock and its buttons must stay in reach, so a lost ship is told of in a panel. */
const LOST_SHIP: SurfaceNode = {
  type: 'column',
  anchor: 'bottom-left',
  panel: true,
  width: 250,
  when: { value: status('/verdict'), and: [unless(status('/isOver'))] },
  children: [
    { type: 'text', text: status('/verdict'), style: 'title' },
    FATE,
    muted('The run goes on while another pilot has a ship.'),
  ],
};

const ENDING: SurfaceNode = {
  type: 'modal',
  title: status('/verdict'),
  when: { value: status('/verdict'), and: [{ value: status('/isOver') }, unless(DIALOGUE)] },
  children: [FATE, muted('The next game is a ', status('/next'), '.'), ...NEW_GAME],
};

function menu(layers: readonly SurfaceNode[]): SurfaceNode {
  const toggle: Action = { operation: 'attend', payloadFrom: { item: '/toggle' } };
  return dialogue('menu', 'Menu', [
    { type: 'row', children: layers },
    { type: 'text', text: 'Stop compressed time for', style: 'heading' },
    {
      type: 'row',
      each: { document: 'attention' },
      children: [{ ...button(item('/label'), toggle), active: { value: item('/stops') } }],
    },
    ...NEW_GAME,
    { type: 'row', children: [button('How to play', open('help')), CLOSE] },
  ]);
}

/** `layers` are the view's own switches. */
export function dialogues(layers: readonly SurfaceNode[]): SurfaceNode[] {
  return [TITLE, LOST_SHIP, ENDING, menu(layers), HELP, REFIT, CONFIRM];
}
