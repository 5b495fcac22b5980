/** Reads three.js objects at the door. They are told by their flags, as three.js itself tells them. */
import type { Camera, Material, Object3D, Vector2 } from 'three';
import { refusal } from '../input/error.ts';
import { declare, optional, type Parameter, type Vector3 } from '../input/parameter.ts';
import { isRecord } from '../input/record.ts';
import type { Pool } from '../pool/pool.ts';

/** A `WebGLRenderer` or a `WebGPURenderer`. */
export interface Renderer {
  getDrawingBufferSize(target: Vector2): Vector2 | null;
}

/** `[x, y, z]`, or a three.js vector. */
export type VectorLike = Vector3 | { readonly x: number; readonly y: number; readonly z: number };

function flagged<Value>(meaning: string, allowed: string, ...flags: string[]): Parameter<Value> {
  return declare({ meaning, allowed, schema: {} }, (given) =>
    isRecord(given) && flags.some((flag) => given[flag]) ? (given as Value) : undefined,
  );
}

export const RENDERER = flagged<Renderer>(
  'What draws the scene',
  'a WebGLRenderer or a WebGPURenderer',
  'isWebGLRenderer',
  'isWebGPURenderer',
);
export const OBJECT = optional(flagged<Object3D>('A part of the scene', 'a three.js Object3D', 'isObject3D'));
export const MATERIAL = optional(flagged<Material>('What to draw with', 'a three.js Material', 'isMaterial'));
export const POOL = optional(flagged<Pool>('The workers to build on', 'a pool made by createPool', 'submit'));

export function readCamera(given: unknown): Camera {
  if (isRecord(given) && given.isCamera) return given as unknown as Camera;
  throw refusal(['camera'], given, 'a three.js Camera');
}

/** Anything else is left as it is, for the parameter that reads it to refuse. */
export function asTriple(given: unknown): unknown {
  return isRecord(given) && 'x' in given ? [given.x, given.y, given.z] : given;
}
