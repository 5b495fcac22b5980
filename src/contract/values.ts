/** The small schemas that the others are made of. +Y is up, and a map looks down with +X right and +Z toward its foot. */
import { z } from 'zod';
import type { Json } from './json.ts';
import { NAME } from './limits.ts';

export const json = z.unknown() as z.ZodType<Json, Json>;
export const name = z.string().regex(NAME);
export const color = z.string().regex(/^#[0-9a-fA-F]{6}$/);
export const pointer = z.string().regex(/^(\/.*)?$/);
export const vector2 = z.tuple([z.number(), z.number()]).readonly();
export const vector3 = z.tuple([z.number(), z.number(), z.number()]).readonly();
export const rowId = z.int().min(0).max(0xffffffff);

/** A reference to a value in a document. */
export const binding = z.strictObject({ document: name, path: pointer.optional() });

export type Binding = z.infer<typeof binding>;
export type Vector3 = z.infer<typeof vector3>;
