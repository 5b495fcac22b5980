/** What the space game's panels and dialogues are written with. */
import type { Action, Condition, Value } from '../../../contract/actions.ts';
import type { SurfaceNode } from '../../../contract/surfaces.ts';

export const status = (path: string): Value => ({ document: 'status', path });
export const clock = (path: string): Value => ({ document: 'clock', path });
export const item = (path: string): Value => ({ item: path });
export const inPhase = (phase: string): Condition => ({ value: status('/phase'), equals: phase });
export const unless = (value: Value): Condition => ({ value, not: true });

export const muted = (...text: Value[]): SurfaceNode => ({ type: 'text', text, style: 'muted' });
export const button = (label: Value, onPress: Action | Action[]): SurfaceNode & { type: 'button' } => ({
  type: 'button',
  label,
  onPress,
});

export const AS_LISTED: Action = { operation: { item: '/operation' }, payloadFrom: { item: '/payload' } };
export const setRate = (rate: number): Action => ({ operation: 'simulation.rate', payload: { rate } });
export const RESUME: Action = { operation: 'simulation.resume' };
export const STOP: Action = { operation: 'stop' };
export const STEP: Action = { operation: 'simulation.step' };

/** One dialogue at most is open, and this names it. */
export const DIALOGUE: Value = { local: 'dialogue' };
export const open = (name: 'menu' | 'help' | 'refit' | 'confirm' | false): Action => ({ set: 'dialogue', to: name });
