/** The lights of a picture: one sun, a fill from behind, and the sun's glint on water. */
import { addScaled, normalized, scaled, type Matrix3, type Vector3 } from '../../math/vector.ts';
import type { Cursor } from './cursor.ts';
import { findSunlight, type Shadows } from './shadows.ts';

// Lights are linear RGB. Directions are right, up, and at the viewer: the sun is 55° off the view.
const SUN = { direction: [-0.68, 0.457, 0.574], color: [1.36, 1.29, 1.19] } as const;
/** A faint, cool light from behind, which keeps the night side's shape readable. */
const FILL = { direction: [0.86, -0.42, -0.29], color: [0.085, 0.115, 0.2] } as const;
const AMBIENT = [0.028, 0.029, 0.052];
export const BACKGROUND = [0.0027, 0.0034, 0.0062];

/** The sun's reflection in open water: a bright core in a wide sheen. Each falls to half at `width` of 1 − cos. */
const GLINT = { core: { strength: 0.45, width: 0.0012 }, sheen: { strength: 0.07, width: 0.02 } };
/** A little green, since white added to deep blue looks violet. */
const GLINT_COLOR = [0.95, 1.3, 1.1];

/** Highlights above this are compressed rather than clipped. */
const KNEE = 0.7;

function rollOff(light: number): number {
  if (light <= KNEE) return light;
  const excess = (light - KNEE) / (1 - KNEE);
  return KNEE + ((1 - KNEE) * excess) / Math.sqrt(1 + excess * excess);
}

function inWorld(axes: Matrix3, [right, up, back]: Vector3): Vector3 {
  return normalized(addScaled(addScaled(scaled(axes[0], right), axes[1], up), axes[2], back));
}

/** The direction to the sun, for a viewer with these axes. */
export function sunOf(axes: Matrix3): Vector3 {
  return inWorld(axes, SUN.direction);
}

/** `red` is the red channel of the surface's colour, which tells open water from ice. */
function glint(cosine: number, red: number): number {
  const lobe = ({ strength, width }: typeof GLINT.core): number => {
    const fall = 1 + (0.414 * (1 - cosine)) / width;
    return strength / (fall * fall);
  };
  return (lobe(GLINT.core) + lobe(GLINT.sheen)) * Math.max(0, 1 - 2 * red);
}

export function addBackground(sums: Float64Array, at: number): void {
  sums[at] += BACKGROUND[0];
  sums[at + 1] += BACKGROUND[1];
  sums[at + 2] += BACKGROUND[2];
}

const [SUN_RED, SUN_GREEN, SUN_BLUE] = SUN.color;
const [FILL_RED, FILL_GREEN, FILL_BLUE] = FILL.color;
const [AMBIENT_RED, AMBIENT_GREEN, AMBIENT_BLUE] = AMBIENT;

/** Lights one sample after another. */
export class Lighting {
  /** The sample's normal, of any length, and its linear colour. */
  readonly normal = new Float64Array(3);
  readonly color = new Float64Array(3);
  /** Towards the sun, towards the fill, and halfway from the sun to the viewer. */
  private readonly directions: Float64Array;
  private readonly inLight = new Float64Array(4);

  constructor(axes: Matrix3) {
    const sun = sunOf(axes);
    const halfway = normalized(addScaled(sun, axes[2], 1));
    this.directions = Float64Array.of(...sun, ...inWorld(axes, FILL.direction), ...halfway);
  }

  /** Adds the red, green and blue that the sample at the cursor gives off to three of `sums`. */
  addTo(sums: Float64Array, at: number, cursor: Cursor, shadows: Shadows, isSea: boolean): void {
    const { normal, color, directions: to, inLight } = this;
    const x = normal[0];
    const y = normal[1];
    const z = normal[2];
    const perLength = 1 / (Math.sqrt(x * x + y * y + z * z) || 1);
    const facing = (x * to[0] + y * to[1] + z * to[2]) * perLength;
    let sunlight = 0;
    if (facing > 0) {
      cursor.blend(shadows.projected, inLight);
      findSunlight(shadows, inLight);
      sunlight = facing * inLight[3];
    }
    const fromBehind = (x * to[3] + y * to[4] + z * to[5]) * perLength;
    const fill = fromBehind > 0 ? fromBehind : 0;
    const shine = isSea ? sunlight * glint((x * to[6] + y * to[7] + z * to[8]) * perLength, color[0]) : 0;
    sums[at] += rollOff((AMBIENT_RED + sunlight * SUN_RED + fill * FILL_RED) * color[0] + shine * GLINT_COLOR[0]);
    sums[at + 1] += rollOff(
      (AMBIENT_GREEN + sunlight * SUN_GREEN + fill * FILL_GREEN) * color[1] + shine * GLINT_COLOR[1],
    );
    sums[at + 2] += rollOff(
      (AMBIENT_BLUE + sunlight * SUN_BLUE + fill * FILL_BLUE) * color[2] + shine * GLINT_COLOR[2],
    );
  }
}
