/** How a surface reads values and acts. It points at live state, and never holds any. */
import { z } from 'zod';
import { binding, name, pointer } from './values.ts';

const keys = z.array(z.string()).readonly().describe('Values of KeyboardEvent.code');

export const value = z.union([
  z.string(),
  z.number(),
  z.boolean(),
  z.null(),
  binding,
  z.strictObject({ item: pointer }).describe('In the item of the enclosing list'),
  z.strictObject({ selected: pointer }).describe('In the selected row'),
  z.strictObject({ local: name }).describe("The client's own: an input's content, or what an action has set"),
  z.strictObject({ pointer: z.enum(['position', 'direction']) }).describe('Where a click meets y = 0; its ray'),
  z.strictObject({ look: z.enum(['yaw', 'pitch', 'direction']) }).describe('Of a first-person camera'),
  z.strictObject({ held: keys, against: keys.optional() }).describe('1 while one is held, less 1 while one against is'),
]);

const comparison = z.object({
  value,
  equals: z.union([z.string(), z.number(), z.boolean(), z.null()]).optional(),
  not: z.boolean().optional(),
});

export const condition = comparison.extend({
  and: z.array(comparison).readonly().optional().describe('These must hold too'),
});

export const send = z.strictObject({
  operation: z.union([name, z.strictObject({ item: pointer })]),
  payload: z.record(z.string(), value).optional(),
  payloadFrom: value.optional().describe('The whole payload, in place of `payload`'),
});

export const action = z.union([
  send,
  z.strictObject({ set: name, to: value }).describe('Sets a local value'),
  z.strictObject({ toggle: name }),
  z.strictObject({ surface: name }).describe('Shows another surface'),
]);

export const actions = z.union([action, z.array(action).readonly()]);

export type Value = z.infer<typeof value>;
/** Holds when the value equals `equals`, or without that, when it is not absent, null, false, 0, "" or []. */
export type Condition = z.infer<typeof condition>;
export type Send = z.infer<typeof send>;
export type Action = z.infer<typeof action>;
