import type { Work } from '../field/program/work.ts';
import { callback, declare, optional, type Parameter } from '../input/parameter.ts';
import { isRecord } from '../input/record.ts';
import type { Body } from '../mesh/body/request.ts';
import type { Mesh } from '../mesh/body/mesh.ts';

export interface GpuOptions {
  /** One to share, such as a renderer's. It stays yours to destroy. Unless given, a new one is requested. */
  readonly device?: GPUDevice;
  /** From `createPool`. It takes over when there is no GPU to use; without one, the calling thread does. */
  readonly pool?: { buildBody(body: Body): Promise<Mesh> };
  /** Told once why the CPU has taken over, in place of a warning on the console. */
  readonly onFallback?: (reason: string) => void;
}

/** What is needed of a pool. */
export interface Driver {
  run<Result>(work: Work<Result>): Promise<Result>;
}

function withMethod<Value>(meaning: string, allowed: string, method: string): Parameter<Value | undefined> {
  return optional(
    declare({ meaning, allowed, schema: {} }, (given) =>
      isRecord(given) && typeof given[method] === 'function' ? (given as Value) : undefined,
    ),
  );
}

export const GPU_PARAMETERS = {
  device: withMethod<GPUDevice>('A device to share', 'a GPUDevice', 'createComputePipelineAsync'),
  pool: withMethod<Driver>('Takes over when there is no GPU to use', 'a pool from createPool', 'run'),
  onFallback: callback<(reason: string) => void>('Told why the CPU has taken over'),
};
