/** Surfaces: the tree of what a client shows. */
import { z } from 'zod';
import { actions, condition, send, value } from './actions.ts';
import { color, name } from './values.ts';
import { worldView } from './world.ts';

const common = {
  when: condition.optional(),
  grow: z.boolean().optional(),
  width: z.number().optional().describe('In CSS pixels'),
  anchor: z
    .enum(['top-left', 'top', 'top-right', 'left', 'center', 'right', 'bottom-left', 'bottom', 'bottom-right'])
    .optional()
    .describe('Its place in a stack, which it otherwise fills'),
};

const leaves = [
  z.object({
    ...common,
    type: z.literal('text'),
    text: z.union([value, z.array(value).readonly()]),
    style: z.enum(['title', 'heading', 'muted', 'warning']).optional(),
    color: value.optional(),
  }),
  z.object({ ...common, type: z.literal('meter'), label: value, value, max: value, color: color.optional() }),
  z.object({
    ...common,
    type: z.literal('input'),
    local: name.describe('The local value that it edits'),
    label: z.string(),
    kind: z.enum(['text', 'number', 'toggle']).optional(),
    initial: z.union([z.string(), z.number(), z.boolean()]).optional(),
    onSubmit: actions.optional(),
  }),
  z.object({
    ...common,
    type: z.literal('button'),
    label: value,
    onPress: actions,
    active: condition.optional(),
    disabled: condition.optional(),
  }),
  z.object({ ...common, type: z.literal('selection') }).describe("The selected row's label, data and operations"),
  z.object({ ...common, ...worldView }),
] as const;

const branch = z.object({
  ...common,
  type: z.enum(['row', 'column', 'grid', 'stack', 'modal']),
  columns: z.int().optional().describe('Of a grid'),
  panel: z.boolean().optional().describe('Gives it a backing'),
  title: value.optional(),
  each: value.optional().describe('A list: the children are repeated for each item'),
});

export type Leaf = z.infer<(typeof leaves)[number]>;
export type Branch = z.infer<typeof branch> & { readonly children: readonly SurfaceNode[] };
export type SurfaceNode = Leaf | Branch;
export type WorldView = Extract<Leaf, { type: 'world' }>;

const node: z.ZodType<SurfaceNode> = z
  .discriminatedUnion('type', [...leaves, branch.extend({ children: z.array(z.lazy(() => node)).readonly() })])
  .meta({ id: 'node' });

export const surface = z.object({
  title: z.string(),
  root: node,
  keys: z
    .array(z.object({ key: z.string().describe('A KeyboardEvent.code'), when: condition.optional(), onPress: actions }))
    .readonly()
    .optional(),
  controls: z
    .array(send.extend({ when: condition.optional() }))
    .readonly()
    .optional()
    .describe('Each is sent whenever its payload changes'),
});

/** The document `surfaces`. A client opens on the first. */
export const surfaces = z.record(name, surface);

export type Surface = z.infer<typeof surface>;
