/** The panels that lie over the space game's views. */
import type { Condition, Value } from '../../../contract/actions.ts';
import type { SurfaceNode } from '../../../contract/surfaces.ts';
import { FACT_KINDS, FACTS } from '../facts.ts';
import {
  AS_LISTED,
  button,
  clock,
  inPhase,
  item,
  muted,
  open,
  RESUME,
  setRate,
  status,
  STEP,
  STOP,
  unless,
} from './nodes.ts';
import { COLORS } from './palette.ts';

const IN_RUN: Condition = { ...inPhase('title'), not: true };

export const RATES = [0, 1, 4, 16, 128];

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
    {
      type: 'row',
      when: { value: status('/shortcuts') },
      each: status('/shortcuts'),
      children: [button(item('/label'), AS_LISTED)],
    },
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
        {
          type: 'row',
          children: [
            { ...muted('Speed ', status('/ship/speed'), ' · ', status('/credits'), ' cr'), grow: true },
            { ...button('Stop', STOP), when: inPhase('flying') },
          ],
        },
      ],
    },
  ],
};

const warning = (text: Value, when?: Condition): SurfaceNode => ({ type: 'text', text, style: 'warning', when });

const INTERRUPTION: SurfaceNode = {
  type: 'row',
  when: { value: clock('/interruption') },
  children: [
    warning(clock('/interruption/text'), { value: clock('/interruption/text') }),
    // The words of a fact are kept for its own pilot.
    ...FACT_KINDS.map((kind) =>
      warning(`Another pilot: ${FACTS[kind].toLowerCase()}`, {
        value: clock('/interruption/cause'),
        equals: kind,
        and: [unless(clock('/interruption/text'))],
      }),
    ),
    { ...button('Resume (R)', RESUME), when: unless(status('/timekeeper')) },
  ],
};

const CLOCK: SurfaceNode = {
  type: 'column',
  anchor: 'bottom-right',
  panel: true,
  when: IN_RUN,
  children: [
    INTERRUPTION,
    {
      ...muted('Waiting for ', status('/timekeeper'), ', who has the clock.'),
      when: { value: status('/timekeeper'), and: [unless(clock('/effective'))] },
    },
    {
      type: 'row',
      children: [
        ...RATES.map((rate): SurfaceNode => {
          const active = { value: clock('/requested'), equals: rate };
          return { ...button(rate === 0 ? 'Pause' : `${rate}×`, setRate(rate)), active };
        }),
        { ...button('Step', STEP), disabled: { value: clock('/effective') } },
        button('Menu', open('menu')),
      ],
    },
  ],
};

const MARKET: SurfaceNode = {
  type: 'column',
  anchor: 'top-right',
  panel: true,
  width: 270,
  title: status('/station/name'),
  when: inPhase('docked'),
  children: [
    {
      type: 'column',
      each: { document: 'market', path: '/services' },
      children: [
        {
          type: 'row',
          children: [
            { ...button(item('/label'), AS_LISTED), disabled: { value: item('/refusal') } },
            { type: 'text', text: item('/price') },
            muted(item('/detail')),
          ],
        },
      ],
    },
    { type: 'row', children: [button('Undock', { operation: 'undock' }), button('Refit…', open('refit'))] },
  ],
};

const SELECTION: SurfaceNode = { type: 'selection', anchor: 'right', width: 240 };

export const PANELS: readonly SurfaceNode[] = [WHEREABOUTS, SHIP, CLOCK, MARKET, SELECTION];
