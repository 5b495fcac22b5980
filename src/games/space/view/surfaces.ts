/** The space game's three surfaces: one zone in 3D and as a map, and the chart of the galaxy. */
import type { Condition } from '../../../contract/actions.ts';
import type { Surface, SurfaceNode, WorldView } from '../../../contract/surfaces.ts';
import type { Visualiser } from '../../../contract/world.ts';
import { dialogues } from './dialogues.ts';
import { DIALOGUE, inPhase, RESUME, setRate, status, STEP, STOP, unless } from './nodes.ts';
import { COLORS } from './palette.ts';
import { PANELS, RATES } from './panels.ts';

/** A visualiser that the menu can switch. */
interface Layer {
  readonly label: string;
  readonly isOn: boolean;
  readonly visualiser: Visualiser;
}

const ALIVE: Condition = { value: status('/ship') };
/** Neither a dialogue nor the title nor the ending lies over the view. */
const IN_VIEW = [unless(DIALOGUE), unless(status('/isOver'))];
const PLAYING: Condition = { value: true, and: IN_VIEW };
const FLYING: Condition = { ...ALIVE, and: IN_VIEW };
const LANDED: Condition = { value: status('/station') };
const OWN_SHIP = status('/ship/row');

const NEBULA: Visualiser = { type: 'tint', field: 'nebula' };
const GRAVITY: Visualiser = { type: 'isolines', field: 'gravity', levels: [0.3, 1, 2, 4, 7, 10], color: '#5fa8ff' };
const FLOW: Visualiser = { type: 'particles', field: 'flow', count: 900, color: '#b8d0ff', opacity: 0.55 };
const WEB: Visualiser = {
  type: 'tint',
  field: 'web',
  ramp: [
    [0, '#4fe0a01c'],
    [0.05, '#4fe0a00a'],
    [0.2, '#4fe0a000'],
  ],
};

function layers(on: readonly Visualiser[]): Layer[] {
  const all = { Nebula: NEBULA, 'Web of life': WEB, Gravity: { ...GRAVITY, opacity: 0.42 }, Currents: FLOW };
  return Object.entries(all).map(([label, visualiser]) => {
    return { label, visualiser, isOn: on.some(({ field }) => field === visualiser.field) };
  });
}

function surface(title: string, view: Omit<WorldView, 'type'>, switched: readonly Layer[] = []): Surface {
  const local = ({ visualiser }: Layer): string => `${title}.${visualiser.field}`;
  const shown = switched.map((layer) => ({ ...layer.visualiser, when: { value: { local: local(layer) } } }));
  const switches = switched.map((layer): SurfaceNode => ({
    type: 'input',
    kind: 'toggle',
    local: local(layer),
    label: layer.label,
    initial: layer.isOn,
  }));
  const visualisers = [...shown, ...(view.visualisers ?? [])];
  const world: WorldView = { type: 'world', background: COLORS.night, backdrop: status('/sky'), ...view, visualisers };
  const helm = {
    thrust: { held: ['KeyW', 'ArrowUp'], against: ['KeyS', 'ArrowDown'] },
    turn: { held: ['KeyD', 'ArrowRight'], against: ['KeyA', 'ArrowLeft'] },
    fire: { held: ['Space'] },
  };
  return {
    title,
    root: { type: 'stack', children: [world, ...PANELS, ...dialogues(switches)] },
    controls: [{ operation: 'helm', payload: helm, when: FLYING }],
    keys: [
      { key: 'KeyX', when: FLYING, onPress: STOP },
      { key: 'KeyR', when: PLAYING, onPress: RESUME },
      { key: 'Period', when: PLAYING, onPress: STEP },
      ...RATES.map((rate, index) => ({ key: `Digit${index}`, when: PLAYING, onPress: setRate(rate) })),
    ],
  };
}

const ZONE = { scene: 'zone', onClick: { operation: 'fly', payload: { to: { pointer: 'position' } } } } as const;

export const SURFACES: Readonly<Record<string, Surface>> = {
  flight: surface(
    'Flight',
    {
      ...ZONE,
      projection: 'perspective',
      cameras: [
        { when: inPhase('title'), distance: 130, elevation: 0.15 },
        { when: LANDED, follow: status('/station/row'), distance: 5.5, range: [2.5, 60], elevation: 0.38 },
        { mode: 'chase', follow: OWN_SHIP, distance: 52, range: [12, 3000], elevation: 0.3 },
      ],
      details: [{ when: LANDED, row: status('/station/row'), radius: 0.5 }],
      ambient: { color: '#8fa0d8', intensity: 0.95 },
    },
    layers([GRAVITY, FLOW]),
  ),
  map: surface(
    'Map',
    {
      ...ZONE,
      projection: 'map',
      cameras: [{ follow: OWN_SHIP, distance: 620, range: [40, 4000] }],
      visualisers: [{ type: 'probe', field: 'gravity', label: 'Gravity' }],
    },
    layers([NEBULA, WEB, GRAVITY]),
  ),
  chart: surface('Chart', {
    scene: 'chart',
    projection: 'map',
    cameras: [{ follow: status('/zone/id'), distance: 280, range: [100, 2000] }],
    visualisers: [{ type: 'tint', field: 'territory' }],
  }),
};
