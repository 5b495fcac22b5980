/** Features that the user puts in place. They are kept at any footprint. */
import { when } from '../../kernel/control.ts';
import { max, min, smoothstep, square } from '../../kernel/functions.ts';
import type { Packed, Uniforms } from '../../kernel/uniforms.ts';
import { scalar, type Scalar } from '../../kernel/values.ts';
import { length, type Vec3 } from '../../kernel/vec3.ts';
import { normalized } from '../../math/vector.ts';
import { smoothMax, smoothMin } from '../../noise/smooth.ts';
import type { PlanetValues } from '../parameters.ts';
import { craterProfile, overlap, packProfile, PROFILE, type Cratered } from './craters.ts';

export const PLACED = {
  craters: [{ centre: 'vec3', radius: 'f32', profile: PROFILE }],
  pads: [{ centre: 'vec3', radius: 'f32', distance: 'f32', bank: 'f32' }],
} as const;

export function packPlaced({ placed }: PlanetValues): Packed<typeof PLACED> {
  return {
    craters: placed.craters.map(({ direction, radius, ...shape }) => ({
      centre: normalized(direction),
      radius,
      profile: packProfile(shape),
    })),
    pads: placed.pads.map(({ direction, radius, height, bank }) => ({
      centre: normalized(direction),
      radius,
      distance: 1 + height,
      bank,
    })),
  };
}

export function addPlacedCraters(ground: Cratered, direction: Vec3, { craters }: Uniforms<typeof PLACED>): Cratered {
  return craters.fold(ground, (sum, { centre, radius, profile }) => {
    const x = length(direction.sub(centre)).div(radius);
    return when(x.lt(2), sum, () => {
      const { height, floor, rim } = craterProfile(x, profile, scalar(1));
      return overlap(sum, { height, masks: { floor, rim, ejecta: scalar(0), halo: scalar(0) } }, radius, scalar(1));
    });
  });
}

/**
 * A pad is a plane at right angles to its direction. Around it the ground is held between two cones, by a
 * smooth minimum and maximum whose blend closes to nothing at its edge, so that all of the pad is exactly flat.
 */
export function levelPads(
  ground: Scalar,
  direction: Vec3,
  { pads }: Uniforms<typeof PLACED>,
): { height: Scalar; pad: Scalar } {
  return pads.fold({ height: ground, pad: scalar(0) }, ({ height, pad }, { centre, radius, distance, bank }) => {
    const chord = length(direction.sub(centre));
    const cosine = square(min(chord, radius)).mul(-0.5).add(1);
    const plane = distance.div(cosine).sub(1);
    const beyond = max(0, chord.sub(radius));
    // The cones steepen, so that distant mountains are left alone.
    const leeway = beyond.mul(bank).mul(beyond.div(radius).add(1));
    const blend = min(leeway, radius.mul(0.5));
    return {
      height: smoothMax(smoothMin(height, plane.add(leeway), blend), plane.sub(leeway), blend),
      pad: max(pad, smoothstep(1.04, 0.96, chord.div(radius))),
    };
  });
}
