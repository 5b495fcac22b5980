/** What players read for the things in a zone. */
import type { Galaxy } from '../../galaxy/types.ts';
import type { Player } from '../../host/game/game.ts';
import { galaxyOf, type Landmark } from './places.ts';
import type { Locale } from './rules/turn.ts';
import type { Craft, Run } from './state.ts';

const NUMERALS = [
  ['XL', 40],
  ['X', 10],
  ['IX', 9],
  ['V', 5],
  ['IV', 4],
  ['I', 1],
] as const;

function roman(count: number): string {
  const [letters, worth] = NUMERALS.find(([, least]) => count >= least) ?? ['', 0];
  return worth === 0 ? '' : letters + roman(count - worth);
}

export function factionName({ factions }: Galaxy, faction: number | null): string {
  return faction === null ? 'Nobody' : factions[faction].name;
}

export function craftName(run: Run, { role, faction, loadout }: Craft): string {
  if (role === 'player') return `A pilot's ${loadout.hull}`;
  const owner = faction === null ? (role === 'boss' ? 'Rogue' : 'Port') : factionName(galaxyOf(run), faction);
  return `${owner.split(' ')[0]} ${role === 'turret' ? role : loadout.hull}`;
}

/** A ship goes by the name of its player, while they are connected. */
export function nameAmong(players: readonly Player[], run: Run, craft: Craft): string {
  return players.find(({ id }) => id === craft.pilot)?.name ?? craftName(run, craft);
}

export function landmarkName({ run, place: { zone } }: Locale, { kind, index }: Landmark): string {
  if (kind === 'wormhole') return `Wormhole to ${galaxyOf(run).zones[zone.exits[index].to].name}`;
  if (kind === 'deposit') return 'Ore deposit';
  if (kind === 'body') return `${zone.name} ${roman(index + 1)}`;
  const { host, faction } = zone.stations[index];
  return `${zone.name} ${roman(host + 1)} ${faction === null ? 'Free Port' : 'Station'}`;
}
