/** The factions of the tutorial, and the catalogue of corporations. */
import type { Faction } from '../types.ts';

type Character = Pick<Faction, 'name' | 'color' | 'standing' | 'tastes'>;

function character(name: string, color: string, standing: number, likes: readonly number[]): Character {
  const [armour, speed, firepower, cargo] = likes;
  return { name, color, standing, tastes: { armour, speed, firepower, cargo } };
}

// prettier-ignore
export const CAST = [
  { role: 'protagonist', relations: [1, -1, 0.3, 0.6, 0.2, 0.2],        ...character('Lantern Commonwealth', '#4da3ff', 0.6, [0.6, 0.5, 0.5, 0.4]) },
  { role: 'antagonist',  relations: [-1, 1, -0.6, -0.3, -0.2, -0.2],    ...character('Cinder Dominion', '#ff5d5d', -0.8, [0.6, 0.4, 0.9, 0.1]) },
  { role: 'buffer',      relations: [0.3, -0.6, 1, 0.4, 0, 0],          ...character('Free Marches', '#f2b13c', 0.1, [0.9, 0.2, 0.5, 0.3]) },
  { role: 'questGiver',  relations: [0.6, -0.3, 0.4, 1, 0.2, 0.2],      ...character('Quiet Observatory', '#c08bff', 0.8, [0.2, 0.9, 0.2, 0.3]) },
  { role: 'neutral',     relations: [0.2, -0.2, 0, 0.2, 1, 0.1],        ...character('Ballast Guild', '#4fd69c', 0, [0.4, 0.1, 0.1, 1]) },
  { role: 'neutral',     relations: [0.2, -0.2, 0, 0.2, 0.1, 1],        ...character('Driftwood League', '#f58fc6', 0, [0.2, 0.7, 0.3, 0.7]) },
] as const;

export const CORPORATIONS: readonly Character[] = [
  character('Anvil Deep Mining', '#f2b13c', 0.1, [0.7, 0.1, 0.2, 1]),
  character('Bluewake Freight', '#4da3ff', 0.4, [0.3, 0.4, 0.1, 1]),
  character('Carrion & Sons', '#ff5d5d', -0.8, [0.2, 0.8, 0.8, 0.4]),
  character('Duskline Couriers', '#c08bff', 0.3, [0.1, 1, 0.2, 0.3]),
  character('Evergrain Orchards', '#4fd69c', 0.6, [0.3, 0.3, 0.1, 0.8]),
  character('Flintlock Security', '#ff8a4c', -0.5, [0.8, 0.3, 1, 0.1]),
  character('Glasswing Optics', '#4fdcec', 0.2, [0.1, 0.7, 0.7, 0.2]),
  character('Hollow Crown Bank', '#e9e26b', 0, [1, 0.2, 0.5, 0.5]),
  character('Ironmoth Salvage', '#c9a58b', -0.3, [0.6, 0.4, 0.4, 0.8]),
  character('Juniper Biologics', '#9fdc54', 0.3, [0.3, 0.6, 0.3, 0.5]),
  character('Kilnfire Armaments', '#f573c4', -0.6, [0.5, 0.3, 1, 0.2]),
  character('Long Winter Assurance', '#8f9bff', 0, [0.9, 0.4, 0.4, 0.3]),
];
