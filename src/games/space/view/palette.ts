import { galaxyOf } from '../places.ts';
import type { Craft, Run } from '../state.ts';

export const COLORS = {
  night: '#04060d',
  you: '#5fe0d0',
  hostile: '#ff6b5d',
  route: '#ffcf5a',
  wormhole: '#8f9dff',
  ore: '#5dffc8',
  unowned: '#aab6cc',
  faint: '#8ea0c8',
};

const PILOTS = [COLORS.you, '#ffb547', '#9be564', '#c792ff', '#ff8fb3', '#f4f1de'];

export function factionColor(run: Run, faction: number | null): string {
  return faction === null ? COLORS.unowned : galaxyOf(run).factions[faction].color;
}

export function liveryOf(run: Run, { role, faction, index }: Craft): string {
  if (role === 'player') return PILOTS[index % PILOTS.length];
  return role === 'boss' ? '#e0342b' : factionColor(run, faction);
}
