/** The interface that each of the explorer's views implements, and what a view is given. */
import type { PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import type { Parameters } from '../input/parameter.ts';
import type { Entries } from '../input/record.ts';
import type { Pool } from '../pool/pool.ts';
import type { Changes } from './address.ts';
import type { Gesture } from './gestures.ts';
import type { Inspection } from './inspection.ts';

export interface Stage {
  readonly renderer: WebGLRenderer;
  readonly scene: Scene;
  readonly camera: PerspectiveCamera;
  readonly inspection: Inspection;
  readonly pool: Pool;
  /** Changes the state, as a control would. */
  readonly change: (changes: Changes) => void;
  /** Shows an error in the page. */
  readonly report: (error: unknown) => void;
}

/** The controls to show. A parameter with no value gets none. */
export interface Form {
  readonly parameters: Parameters;
  readonly values: Entries;
  /** By path, the part of a wide range that is worth a slider. */
  readonly sliders?: Readonly<Record<string, readonly [number, number]>>;
  /** The groups that start unfolded. */
  readonly unfolded?: readonly string[];
}

/** A button bound to the key with that `code`. Without `run`, holding the button acts as holding the key. */
export interface Action {
  readonly label: string;
  readonly code: string;
  readonly run?: () => void | Promise<void>;
}

/** `moving` must be drawn in this frame, and `building` only now and then. */
export type Activity = 'still' | 'building' | 'moving';

export interface View {
  readonly hint: string;
  readonly actions: readonly Action[];
  /** For each path, the other paths to reset when it changes. */
  readonly clears: Readonly<Record<string, readonly string[]>>;
  /** Applies a whole state. If any of it is invalid, nothing changes. */
  apply(given: Entries): Form;
  update(gesture: Gesture, seconds: number): Activity;
  /** The value of `camera` that would bring back this point of view. */
  pose(): readonly number[];
  /** A click or a tap, from −1 to 1 across and up the canvas. */
  tap?(x: number, y: number): void;
  readings(): Readonly<Record<string, number | string>>;
  dispose(): void;
}

/** To keep a URL short. */
export function rounded(values: readonly number[], scale = 1000): number[] {
  return values.map((value) => Math.round(value * scale) / scale + 0);
}

export const prefersStillness = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;

export const anotherSeed = (): number => crypto.getRandomValues(new Uint16Array(1))[0];
