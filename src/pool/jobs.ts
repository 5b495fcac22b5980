/**
 * The kinds of job that a worker takes. Each turns a request, which must survive structured cloning, into work.
 * Progress, cancelling, errors and the transfer of arrays are the same for all, so a new kind is one more entry.
 */
import { GRADIENT } from '../field/entries.ts';
import type { Entry } from '../field/program.ts';
import { WHOLE, type Work } from '../field/work.ts';
import { BODY_ENTRIES, bodyWork, type Mesh } from '../mesh/body.ts';
import type { BuildOptions } from '../mesh/options.ts';
import { unpackField } from './fields.ts';

/** The entries that a worker knows. */
export const ENTRIES: readonly Entry[] = [...BODY_ENTRIES, GRADIENT];

interface BodyRequest {
  readonly field: string;
  readonly options: BuildOptions;
}

interface SliceRequest {
  readonly field: string;
  /** A place in `ENTRIES`. */
  readonly entry: number;
  readonly footprint: number;
  readonly inputs: readonly Float32Array[];
}

/** A result's arrays are given away, so none may be one that the worker keeps. */
export const JOBS = {
  body({ field, options }: BodyRequest): Work<Mesh> {
    return bodyWork(unpackField(field), options);
  },
  *slice({ field, entry, footprint, inputs }: SliceRequest): Work<Float32Array[]> {
    return yield { field: unpackField(field), entry: ENTRIES[entry], footprint, inputs, span: WHOLE };
  },
};

export type Kind = keyof typeof JOBS;
export type RequestOf<Of extends Kind> = Parameters<(typeof JOBS)[Of]>[0];
export type ResultOf<Of extends Kind> = ReturnType<(typeof JOBS)[Of]> extends Work<infer Result> ? Result : never;
