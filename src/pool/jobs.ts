/**
 * The kinds of job that a worker takes. Loading and keeping the subject, queueing, cancelling, errors and the
 * transfer of arrays are the same for all, so a new kind is one more entry in `JOBS`.
 */
import { GRADIENT } from '../field/entries.ts';
import type { Field } from '../field/field.ts';
import type { Entry } from '../field/program.ts';
import { evaluate, type Work } from '../field/work.ts';
import { BODY_ENTRIES, bodyWork, type Mesh } from '../mesh/body.ts';
import type { BuildOptions } from '../mesh/options.ts';
import { piecesWork, type Piece } from '../mesh/pieces.ts';

/** The entries that a worker knows. */
export const ENTRIES: readonly Entry[] = [...BODY_ENTRIES, GRADIENT];

interface SliceRequest {
  /** A place in `ENTRIES`. */
  readonly entry: number;
  readonly footprint: number;
  readonly inputs: readonly Float32Array[];
}

/**
 * Each takes its subject and a request, and gives a result or the `Work` for one. Requests and results must
 * survive structured cloning. Their arrays are given away, so none may be one that the sender keeps.
 */
export const JOBS = {
  body: (field: Field, options: BuildOptions): Work<Mesh> => bodyWork(field, options),
  pieces: (field: Field, options: BuildOptions): Work<Piece[]> => piecesWork(field, options),
  slice: (field: Field, { entry, footprint, inputs }: SliceRequest): Float32Array[] =>
    evaluate({ field, entry: ENTRIES[entry], footprint, inputs }),
};

type Outcome<Given> = Given extends Work<infer Result> ? Result : Given;

export type Kind = keyof typeof JOBS;
export type SubjectOf<Of extends Kind> = Parameters<(typeof JOBS)[Of]>[0];
export type RequestOf<Of extends Kind> = Parameters<(typeof JOBS)[Of]>[1];
export type ResultOf<Of extends Kind> = Outcome<ReturnType<(typeof JOBS)[Of]>>;
