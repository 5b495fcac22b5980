/** World views: a camera on a scene, and the visualisers of its fields. */
import { z } from 'zod';
import { actions, condition, value } from './actions.ts';
import { color, name, vector2 } from './values.ts';

const shown = { field: name, when: condition.optional(), opacity: z.number().optional() };
const ramp = z
  .array(z.tuple([z.number(), z.string()]).readonly())
  .readonly()
  .describe('Rising values, each with a colour as #rrggbb or #rrggbbaa');

export const visualiser = z.discriminatedUnion('type', [
  z.object({ ...shown, type: z.literal('isolines'), levels: z.array(z.number()).readonly(), color }),
  z.object({
    ...shown,
    type: z.literal('height'),
    scale: z.number().describe('Units of height for each of value'),
    ramp,
  }),
  z.object({ ...shown, type: z.literal('tint'), ramp: ramp.optional().describe('For a scalar field') }),
  z.object({ ...shown, type: z.literal('slice'), ramp }).describe("A 3D field at the height of the camera's target"),
  z.object({ ...shown, type: z.literal('probe'), label: z.string() }).describe('The value under the pointer'),
  z.object({ ...shown, type: z.literal('particles'), count: z.int(), color }),
  z.object({ ...shown, type: z.literal('surface'), distance: z.number().optional() }).describe('Where a graph is 0'),
]);

const camera = z.object({
  when: condition.optional(),
  mode: z.enum(['orbit', 'chase', 'first-person']).optional().describe('For a perspective view. Default orbit'),
  follow: value.optional().describe("A row's id"),
  distance: z.number().describe('From the target; for a map, half the shorter side of the view'),
  range: vector2.optional().describe('The least and greatest distance that zooming reaches'),
  elevation: z.number().optional().describe("In radians, above the target's own level"),
});

const detail = z.object({
  when: condition.optional(),
  row: value.describe('The id of a row that stands on another, whose surface is meshed finely there'),
  radius: z.number().describe('In radians'),
});

export const worldView = {
  type: z.literal('world'),
  scene: name,
  projection: z.enum(['map', 'perspective']),
  cameras: z.array(camera).min(1).readonly().describe('The first whose condition holds is used'),
  visualisers: z.array(visualiser).readonly().optional(),
  details: z.array(detail).readonly().optional(),
  background: color.optional(),
  backdrop: value.optional().describe('The key of an asset that is drawn infinitely far away'),
  ambient: z.object({ color, intensity: z.number() }).optional(),
  fog: z.number().optional().describe('The distance at which all fades into the background'),
  onClick: actions.optional().describe('For a click on no row'),
  onAltClick: actions.optional().describe('For the other button, or a long press'),
};

export type Visualiser = z.infer<typeof visualiser>;
export type Camera = z.infer<typeof camera>;
