/** The lights that a first-person view is given: a sun and a sky, or lamps set out along the line of sight. */
import { addScaled, length, normalized, scaled, vectorAt, type Vector3 } from '../../math/vector.ts';
import { CRYSTAL, type Scene } from './scene.ts';
import { fanOf, type Viewpoint } from './viewpoint.ts';
import type { Volume } from './volume.ts';
import { wallsAt } from './walls.ts';

export interface Lamp {
  readonly position: Vector3;
  readonly color: Vector3;
  /** The distance at which its light has halved. */
  readonly range: number;
  /** How brightly the air glows around it. */
  readonly halo: number;
  readonly castsShadows: boolean;
}

/** Colours are linear. */
export interface Lighting {
  readonly lamps: readonly Lamp[];
  /** The ambient light on surfaces that face up, and on those that face down. */
  readonly above: Vector3;
  readonly below: Vector3;
  /** The fog colour, at the horizon and overhead. */
  readonly haze: Vector3;
  readonly zenith: Vector3;
}

const SUN_DISTANCE = 1e4;
const LANTERN: Vector3 = [1, 0.74, 0.46];
const COOL: Vector3 = [0.3, 0.62, 1];

function daylight({ eye, axes: [right, , back] }: Viewpoint): Lighting {
  const sun = normalized(addScaled(addScaled([0, 0.42, 0], right, -0.9), back, 0.1));
  const position = addScaled(eye, sun, SUN_DISTANCE);
  return {
    lamps: [{ position, color: [2.6, 2.05, 1.35], range: 100 * SUN_DISTANCE, halo: 0, castsShadows: true }],
    above: [0.2, 0.3, 0.52],
    below: [0.3, 0.27, 0.3],
    haze: [0.72, 0.8, 0.92],
    zenith: [0.1, 0.3, 0.85],
  };
}

function lamplight(scene: Scene, viewpoint: Viewpoint, volume: Volume): Lighting {
  const { rays, distances } = fanOf(scene, viewpoint);
  const { eye, axes } = viewpoint;
  const { waterLevel: water = -Infinity } = scene.stratum;
  const reaches = [...distances].map((distance) => Math.min(distance, 70));
  const usual = [...reaches].sort((a, b) => a - b)[Math.floor(0.6 * reaches.length)];
  const alongRay = (ray: number, share: number): Vector3 =>
    addScaled(eye, vectorAt(rays, 2 * ray + 1), share * reaches[ray]);
  const apart = (a: Vector3, b: Vector3): number => length(addScaled(a, b, -1));

  const openness = (spot: Vector3): number => volume.openness(spot, [0, 0, 0], 0);
  const spots = reaches
    .flatMap((_, ray) => [0.45, 0.6, 0.75, 0.88].map((share) => alongRay(ray, share)))
    .filter((spot) => volume.at(...spot) > 0.4 && openness(spot) > 0.45 && spot[1] > water + 0.8);
  const bestSpot = (merit: (spot: Vector3) => number): Vector3 =>
    spots.reduce((best, spot) => (merit(spot) > merit(best) ? spot : best), spots[0] ?? eye);
  const far = bestSpot((spot) => Math.min(apart(spot, eye), 45) + 8 * openness(spot));
  const middle = bestSpot(
    (spot) =>
      Math.min(apart(spot, far), 1.2 * usual) - 2 * Math.abs(apart(spot, eye) - 0.75 * usual) + 12 * openness(spot),
  );
  const hand = addScaled(addScaled(eye, axes[0], 0.6), axes[1], 0.3);
  const range = 0.8 + 0.26 * usual;
  const lamps: Lamp[] = [
    { position: hand, color: scaled(LANTERN, 0.3), range: 1.5 * range, halo: 0, castsShadows: false },
    { position: middle, color: scaled(LANTERN, 5), range, halo: 1, castsShadows: true },
    {
      position: far,
      color: scaled(COOL, 7),
      range: Math.min(1.2 * range, 0.2 * apart(far, eye) + 0.1),
      halo: 0.6,
      castsShadows: true,
    },
  ];

  const { points, materials } = wallsAt(scene.field, rays, distances, volume.spacing);
  materials.forEach((material, wall) => {
    const position = vectorAt(points, wall);
    if (material === CRYSTAL && lamps.every((lamp) => lamp.castsShadows || apart(lamp.position, position) > 8))
      lamps.push({ position, color: scaled(scene.colors.accent, 5), range: 3.5, halo: 0, castsShadows: false });
  });
  const haze = addScaled(scaled(COOL, 0.035), scene.colors.water, 0.1);
  return { lamps, above: [0.06, 0.1, 0.19], below: [0.07, 0.075, 0.13], haze, zenith: scaled(haze, 0.6) };
}

export function lightingOf(scene: Scene, viewpoint: Viewpoint, volume: Volume): Lighting {
  return scene.isDaylit ? daylight(viewpoint) : lamplight(scene, viewpoint, volume);
}
