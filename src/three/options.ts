import type { Material, Object3D } from 'three';
import { callback, flag, number } from '../input/parameter.ts';
import { VIEW } from '../mesh/body/level.ts';
import type { Pool } from '../pool/pool.ts';
import { MATERIAL, OBJECT, POOL, RENDERER, type Renderer, type VectorLike } from './arguments.ts';

export interface BodySystemOptions {
  readonly renderer: Renderer;
  /** Workers to share. Unless given, the system starts its own and ends them in `dispose`. */
  readonly pool?: Pool;
  /** For every body that has none of its own. Turn on its `vertexColors` to see the ground's colours. */
  readonly material?: Material;
  /** How wide the nearest cells may look, in pixels. */
  readonly cellPixels?: number;
  /** For one body, not counting its focus. */
  readonly maxTriangles?: number;
  /** The bytes to send to the GPU in one frame. The piece that crosses it is still sent. */
  readonly uploadBudget?: number;
  /** Whether planets are filled on the GPU, where the renderer has a WebGPU device. They are unless this is false. */
  readonly gpu?: boolean;
  /** Is told once, if the GPU fails and workers take over. Unless given, the console is. */
  readonly onFallback?: (reason: string) => void;
  /** Is told of a body that could not be built. Unless given, the console is. */
  readonly onError?: (error: unknown, key: string) => void;
}

export interface BodyOptions {
  /** Its transform places and sizes the body. */
  readonly parent?: Object3D;
  /** Shows until the first mesh does. If it has no parent, it is put where the body is. */
  readonly standIn?: Object3D;
  readonly material?: Material;
  /** For a planet's sea, if it has one. */
  readonly seaMaterial?: Material;
  /** Whether it casts and receives shadows. It does unless this is false. */
  readonly shadows?: boolean;
}

export interface BodyFocus {
  /** From the middle of the body, in world space. The focus then turns with the body. */
  readonly direction: VectorLike;
  /** In radians. */
  readonly radius?: number;
  readonly patch?: number;
}

export const UPLOAD_BUDGET = number({
  meaning: 'What to upload in one frame',
  unit: 'bytes',
  default: 4e6,
  min: 1,
  max: Infinity,
});

export const SYSTEM_PARAMETERS = {
  renderer: RENDERER,
  pool: POOL,
  material: MATERIAL,
  cellPixels: VIEW.cellPixels,
  maxTriangles: VIEW.maxTriangles,
  uploadBudget: UPLOAD_BUDGET,
  gpu: flag({ meaning: 'Whether planets may be filled on the GPU', default: true }),
  onFallback: callback<BodySystemOptions['onFallback']>('Is told if workers take over from the GPU'),
  onError: callback<BodySystemOptions['onError']>('Is told of a body that could not be built'),
};

export const SHADOWS = flag({ meaning: 'Whether it casts and receives shadows', default: true });

export const BODY_PARAMETERS = {
  parent: OBJECT,
  standIn: OBJECT,
  material: MATERIAL,
  seaMaterial: MATERIAL,
  shadows: SHADOWS,
};
