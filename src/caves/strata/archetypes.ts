/** The eight kinds of stratum. Each is only data: a stack of operators, and the values that differ from the defaults. */
import type { Palette } from '../walls/paint.ts';
import type { StepOptions } from './operators.ts';

export interface Archetype {
  readonly height: number;
  readonly hub?: number;
  readonly water?: number;
  readonly roofed?: boolean;
  readonly operators: readonly StepOptions[];
  readonly disturbances?: Readonly<Record<string, number>>;
  readonly palette: Palette;
}

const TUNNELS: readonly StepOptions[] = [
  ...(['rock', 'rooms', 'carve', 'roughness', 'worms', 'pits', 'chimneys', 'domes', 'overhangs', 'arches'] as const),
  ...(['terraces', 'layers', 'ribs', 'pinches'] as const),
  { operator: 'scallops', depth: 0, rooms: [{ share: 0.4, depth: 0.3 }] },
  'columns',
  { operator: 'dripstone', count: 7, rooms: [{ share: 0.4, count: 20 }] },
];

export const ARCHETYPES = {
  surface: {
    height: 64,
    hub: 0.86,
    water: 20.5,
    roofed: false,
    operators: ['rock', 'terrain', { operator: 'roughness', depth: 0.16, size: 4, fineDepth: 0.05 }, 'carve'],
    disturbances: { chasms: 0.22, bridges: 0.15, ridges: 0.2 },
    palette: { dark: '#5d5148', light: '#a39079', floor: '#6f6a45', accent: '#e8d9b8', water: '#1f7f9cc0' },
  },
  tunnels: {
    height: 36,
    hub: 0.42,
    operators: TUNNELS,
    palette: { dark: '#7a4a30', light: '#cf9d68', floor: '#d6b584', accent: '#f6e6c4', water: '#2f9c9cb0' },
  },
  flooded: {
    height: 36,
    hub: 0.42,
    water: 14,
    operators: TUNNELS,
    palette: { dark: '#2f3d44', light: '#8d9c92', floor: '#5f8a55', accent: '#d8efe2', water: '#10a0b0b8' },
  },
  plain: {
    height: 38,
    water: 7,
    operators: [
      ...(['rock', 'slab', 'carve'] as const),
      { operator: 'pillars', spacing: 22, density: 0.85 },
      { operator: 'roughness', depth: 0.9, size: 5.5, layering: 0.55, fineDepth: 0 },
      { operator: 'fill', blend: 4 },
      { operator: 'roughness', depth: 0.3, size: 5, fineDepth: 0.1 },
    ],
    palette: { dark: '#5e5148', light: '#b9a488', floor: '#78834c', accent: '#eadfc6', water: '#256f7cb0' },
  },
  crystal: {
    height: 38,
    water: 6.4,
    operators: [
      'rock',
      { operator: 'slab', headroom: 24, ceilingRelief: 2.5, facets: 11 },
      'carve',
      { operator: 'pillars', spacing: 34, density: 0.75 },
      { operator: 'roughness', kind: 'cellular', depth: 1.2, size: 4.5, octaves: 1, layering: 0, fineDepth: 0 },
      { operator: 'fill', blend: 2 },
      'crystals',
    ],
    palette: { dark: '#2c2548', light: '#6a5a9c', floor: '#47406e', accent: '#38c8f8', water: '#3a3aa8b0' },
  },
  maze: {
    height: 36,
    operators: [
      'rock',
      'corridors',
      { operator: 'roughness', kind: 'ridged', depth: 0.42, size: 4.5, layering: 0.9, fineDepth: 0.08 },
      'carve',
    ],
    palette: { dark: '#6e2c26', light: '#d98458', floor: '#e2b584', accent: '#f8dcb0', water: '#2f9c9cb0' },
  },
  shafts: {
    height: 56,
    operators: [
      'rock',
      'shafts',
      { operator: 'roughness', depth: 0.6, size: 3.5, octaves: 3, layering: 0.75 },
      'carve',
      'ledges',
    ],
    palette: { dark: '#3e4866', light: '#aab6ca', floor: '#b3ab8a', accent: '#eef2f6', water: '#2f8ca0b0' },
  },
  islands: {
    height: 68,
    water: 6,
    operators: [
      'air',
      'islands',
      { operator: 'roughness', kind: 'billow', depth: 0.65, size: 6.5, layering: 0.5 },
      'fill',
    ],
    disturbances: { chasms: 0.15, bridges: 0.25 },
    palette: { dark: '#6a5460', light: '#c4a48e', floor: '#62a044', accent: '#f0e2d0', water: '#2a5c9ce0' },
  },
} satisfies Record<string, Archetype>;

export type ArchetypeName = keyof typeof ARCHETYPES;

export const ARCHETYPE_NAMES = Object.keys(ARCHETYPES) as ArchetypeName[];
