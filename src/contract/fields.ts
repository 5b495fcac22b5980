/** Fields: values over a scene's space. How one is shown is up to the visualisers of a surface. */
import { z } from 'zod';
import { binding, json, rowId, vector3 } from './values.ts';

const numbers = z.array(z.number()).readonly();

const grid = z.object({
  kind: z.literal('grid'),
  size: z.array(z.int().min(1)).readonly().describe('Samples along x and z, or x, y and z, from edge to edge'),
  values: numbers.describe('Components together, and x varying fastest'),
  sampling: z.enum(['nearest', 'linear']),
});

const splat = z.object({
  center: vector3.optional().describe('Counted from the followed row, if there is one'),
  follow: rowId.optional(),
  radius: z.number().positive(),
  value: numbers,
  swirl: z.number().optional().describe('In a vector field: adds this speed around +Y, from +X toward +Z'),
});

const splats = z.object({
  kind: z.literal('splats'),
  falloff: z.enum(['smooth', 'peaked']).describe('With t = distance / radius below 1: (1 − t²)², or (1 − t)³(1 + 3t)'),
  accumulate: z.enum(['add', 'max', 'over']).describe('`over` lays each on those before it, by its alpha'),
  base: numbers.optional(),
  splats: z.array(splat).readonly(),
});

const graph = z.object({
  kind: z.literal('graph'),
  definition: json.describe('A Terrella definition. A 2D field reads it at y = 0'),
  edits: binding.optional().describe('A list of brush edits to lay over it'),
});

export const field = z.object({
  type: z.enum(['scalar2', 'color2', 'scalar3', 'vector3']).describe('A colour is sRGB and alpha, each from 0 to 1'),
  domain: z.object({ min: vector3, max: vector3 }),
  units: z.string(),
  source: z.discriminatedUnion('kind', [grid, splats, graph]),
});

/** The document `fields/SCENE`, keyed by name. */
export const fields = z.record(z.string(), field);

export type Field = z.infer<typeof field>;
