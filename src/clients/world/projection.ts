/** What a world view asks of the map and of the 3D scene. */
import type { Row } from '../../contract/rows.ts';
import type { WorldView } from '../../contract/surfaces.ts';
import type { Vector3 } from '../../contract/values.ts';
import type { Camera, Visualiser } from '../../contract/world.ts';
import type { Reading } from '../fields/sample.ts';
import type { Surveyor } from '../fields/surveyor.ts';
import type { Pointer, Session } from '../surface/session.ts';
import type { Pose } from './motion.ts';

export interface Posed extends Pose {
  readonly row: Row;
  readonly radius: number;
}

export interface Setting {
  readonly view: WorldView;
  readonly session: Session;
  readonly canvas: HTMLCanvasElement;
  readonly surveyor: Surveyor;
}

/** All that one picture is drawn from. */
export interface Moment {
  /** In milliseconds. */
  readonly now: number;
  /** The time since the last picture. */
  readonly seconds: number;
  /** In CSS pixels. */
  readonly width: number;
  readonly height: number;
  readonly rows: ReadonlyMap<number, Posed>;
  readonly camera: Camera;
  /** The camera's distance, as the user has zoomed it. */
  readonly distance: number;
  readonly followed?: Posed;
  /** The visualisers whose condition holds and whose field exists. */
  readonly readings: ReadonlyMap<Visualiser, Reading>;
  /** For rows whose ground is to be meshed finely, the radius in radians. */
  readonly details: ReadonlyMap<number, number>;
  readonly backdrop?: string;
}

/** A row in view, in CSS pixels. */
export interface Mark {
  readonly row: Row;
  readonly x: number;
  readonly y: number;
  readonly pixels: number;
  readonly isMissing: boolean;
  /** Whether something nearer than the row shows at a point. */
  isCovered?(x: number, y: number): boolean;
}

export interface Picture {
  readonly marks: readonly Mark[];
  readonly target: Vector3;
  /** Whether an asset, a mesh or a field is still loading. */
  readonly isBusy: boolean;
  readonly isPanned?: boolean;
  readonly lacksBackdrop: boolean;
}

export interface Projection {
  draw(moment: Moment): Picture;
  /** `x` and `y` are in CSS pixels from the canvas's top left. */
  pointerAt(x: number, y: number): Pointer;
  drag(right: number, down: number): void;
  recentre?(): void;
  dispose(): void;
}

export const BACKGROUND = '#04060c';
export const PATH = { color: '#8fa6cc', opacity: 0.5 };

/** The corners of a row's path, relative to the row. */
export function cornersOf({ row }: Posed): readonly Vector3[] {
  return row.path?.points ?? [];
}

/** The glow of a light: how many radii it reaches, and its strength at a share of that. */
export const GLOW = { reach: 5, at: (t: number): number => ((1 - t) * (1 - t)) / (1 + 12 * t * t) };

/** The device pixel ratio, capped because higher densities cost more than they add. */
export function pixelRatio(): number {
  return Math.min(devicePixelRatio, 2);
}
