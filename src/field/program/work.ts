/**
 * Long computations are written as generators that ask for kernel evaluations and are handed the results.
 * Points are independent, so whoever drives one may split a request among workers, and no bit changes.
 */
import type { Field } from '../field.ts';
import type { KernelSpec } from './program.ts';

/** A stretch of a progress bar that runs from 0 to 1. */
export type Span = readonly [from: number, to: number];

export interface Evaluation {
  readonly field: Field;
  readonly spec: KernelSpec;
  readonly footprint: number;
  /** One array for each of the kernel's inputs. They may be shared, so a driver must leave them intact. */
  readonly inputs: readonly Float32Array[];
  /** Roughly how much of the whole is done before and after this. */
  readonly span: Span;
}

/** It is resumed with one new array for each of the kernel's outputs. */
export type Work<Result> = Generator<Evaluation, Result, Float32Array[]>;

export const WHOLE: Span = [0, 1];

/** The part of `span` between two shares of it. */
export function within([start, end]: Span, from: number, to: number): Span {
  return [start + (end - start) * from, start + (end - start) * to];
}

export function pointCount({ spec, inputs }: Pick<Evaluation, 'spec' | 'inputs'>): number {
  return inputs[0].length / spec.signature.inputs[0];
}

export function evaluate({ field, spec, footprint, inputs }: Omit<Evaluation, 'span'>): Float32Array[] {
  return field.program.evaluate(spec, footprint, inputs);
}

/** Does the work here and now. */
export function perform<Result>(work: Work<Result>): Result {
  let step = work.next();
  while (!step.done) step = work.next(evaluate(step.value));
  return step.value;
}
