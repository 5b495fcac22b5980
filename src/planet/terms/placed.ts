/** Features that the user puts in place. Their shapes are kept at any footprint. */
import { when } from '../../kernel/language/control.ts';
import { abs, complement, max, min, mix, smoothstep, square } from '../../kernel/language/functions.ts';
import type { Packed, Uniforms } from '../../kernel/language/uniforms.ts';
import { scalar, type Scalar } from '../../kernel/language/values.ts';
import { dot, length, normalize, type Vec3 } from '../../kernel/language/vec3.ts';
import { Random } from '../../math/random.ts';
import { addScaled, cross, length as norm, normalized, type Vector3 } from '../../math/vector.ts';
import { bandWeight, drawNoise, NOISE, noiseAt } from '../../noise/octaves.ts';
import { smoothMax, smoothMin } from '../../noise/smooth.ts';
import type { PlanetValues } from '../parameters.ts';
import { limited, type Change } from './change.ts';
import { craterProfile, packProfile, PROFILE, profileSlope } from './craters.ts';

const CRATER = { centre: 'vec3', radius: 'f32', profile: PROFILE, rays: 'f32', streaks: NOISE } as const;
const PAD = {
  centre: 'vec3',
  east: 'vec3',
  north: 'vec3',
  radius: 'f32',
  distance: 'f32',
  bank: 'f32',
  ink: 'f32',
} as const;
export const PLACED = { craters: [CRATER], pads: [PAD] } as const;

/** In a crater's radii: how far its rays reach, and the tallest older feature that it can wipe out. */
const RAY_REACH = 4;
const WIPED_HEIGHT = 0.25;
/** A trace of the older ground is left, without which a bowl looks cast. */
const WIPED_SHARE = 0.9;
/** Half the width of a pad's painted lines, in its radii. */
const STROKE = 0.06;

export function packPlaced({ seed, placed }: PlanetValues, footprint: number): Packed<typeof PLACED> {
  const random = new Random(seed, 'placed');
  return {
    craters: placed.craters.map(({ direction, radius, rays, ...shape }) => ({
      centre: normalized(direction),
      radius,
      profile: packProfile(shape),
      rays,
      streaks: drawNoise(random),
    })),
    pads: placed.pads.map(({ direction, radius, height, bank }) => {
      const centre = normalized(direction);
      const east = normalized(cross(Math.abs(centre[1]) < 0.999 ? [0, 1, 0] : [0, 0, -1], centre));
      const ink = bandWeight(1 / (6 * STROKE * radius), footprint);
      return { centre, east, north: cross(centre, east), radius, distance: 1 + height, bank, ink };
    }),
  };
}

/** `older` is the share of the ground's own masks that still shows. */
type Struck = { height: Scalar; older: Scalar; masks: Record<'floor' | 'rim' | 'ejecta', Scalar> };

/** Each crater is younger than all before it, and wipes out the small features that stand on `plain` where it falls. */
export function strike(ground: Scalar, plain: Scalar, direction: Vec3, { craters }: Uniforms<typeof PLACED>): Struck {
  const none = scalar(0);
  const start = { height: ground, older: scalar(1), masks: { floor: none, rim: none, ejecta: none } };
  return craters.fold(start, (sum, { centre, radius, profile, rays, streaks }) => {
    const offset = direction.sub(centre);
    const x = length(offset).div(radius);
    return when(x.lt(RAY_REACH), sum, () => {
      const { height, floor, rim } = craterProfile(min(x, 2), profile, scalar(1));
      const wipe = smoothstep(1.9, 1, x).mul(WIPED_SHARE);
      const most = radius.mul(WIPED_HEIGHT);
      const detail = smoothMax(smoothMin(sum.height.sub(plain), most, most), most.neg(), most);

      const [broad, fine] = [2.5, 8].map((frequency) => noiseAt(normalize(offset).mul(frequency), streaks));
      const streak = broad.mul(0.6).add(fine.mul(0.4));
      const blanket = square(smoothstep(streak.mul(1.4).add(RAY_REACH - 1.4), 0.8, x));
      const fresh = {
        floor: floor.mul(
          fine
            .mul(smoothstep(0.4, 0.8, x))
            .mul(0.25)
            .add(0.75),
        ),
        rim,
        ejecta: blanket.mul(smoothstep(streak.mul(0.15).add(0.7), 1, x)).mul(rays),
      };
      const kept = complement(wipe);
      const over = (name: keyof typeof fresh): Scalar => max(sum.masks[name].mul(kept), fresh[name]);
      return {
        height: sum.height.add(height.mul(radius).sub(detail.mul(wipe))),
        older: sum.older.mul(kept),
        masks: { floor: over('floor'), rim: over('rim'), ejecta: over('ejecta') },
      };
    });
  });
}

/** A ring around an H, from 0 to 1, at an offset from a pad's centre. */
function markingAt(offset: Vec3, { east, north, radius }: Uniforms<typeof PAD>): Scalar {
  const [x, y] = [east, north].map((axis) => abs(dot(offset, axis)).div(radius));
  const ring = abs(length(offset).div(radius).sub(0.78));
  const [posts, bar] = [max(abs(x.sub(0.26)), y.sub(0.34)), max(y, x.sub(0.26))];
  return smoothstep(1.4 * STROKE, 0.6 * STROKE, min(ring, min(posts, bar)));
}

/**
 * A pad is a plane at right angles to its direction. Around it the ground is held between two cones, by a
 * smooth minimum and maximum whose blend closes to nothing at its edge, so that all of the pad is exactly flat.
 */
export function levelPads(
  ground: Scalar,
  direction: Vec3,
  { pads }: Uniforms<typeof PLACED>,
): { height: Scalar; masks: Record<'pad' | 'marking', Scalar> } {
  return pads.fold({ height: ground, masks: { pad: scalar(0), marking: scalar(0) } }, ({ height, masks }, pad) => {
    const { centre, radius, distance, bank, ink } = pad;
    const offset = direction.sub(centre);
    const chord = length(offset);
    const cosine = square(min(chord, radius)).mul(-0.5).add(1);
    const plane = distance.div(cosine).sub(1);
    const beyond = max(0, chord.sub(radius));
    // The cones steepen, so that distant mountains are left alone.
    const leeway = beyond.mul(bank).mul(beyond.div(radius).add(1));
    const blend = min(leeway, radius.mul(0.5));
    const deck = smoothstep(1.04, 0.96, chord.div(radius));
    return {
      height: smoothMax(smoothMin(height, plane.add(leeway), blend), plane.sub(leeway), blend),
      masks: { pad: max(masks.pad, deck), marking: mix(masks.marking, markingAt(offset, pad).mul(ink), deck) },
    };
  });
}

interface Feature {
  readonly direction: Vector3;
  /** As a chord. It changes no height further off. */
  readonly reach: number;
  readonly slope: number;
  readonly span: number;
}

/** Only features that overlap add up, and a short way can start on one heap of them and end on another. */
function overlappingChange(features: readonly Feature[]): Change {
  const centres = features.map(({ direction }) => normalized(direction));
  let [slope, span] = [0, 0];
  features.forEach(({ reach }, at) => {
    const heap = features.filter(
      (other, index) => norm(addScaled(centres[at], centres[index], -1)) <= reach + other.reach,
    );
    slope = Math.max(
      slope,
      heap.reduce((sum, feature) => sum + feature.slope, 0),
    );
    span = Math.max(
      span,
      heap.reduce((sum, feature) => sum + feature.span, 0),
    );
  });
  return limited(slope, 2 * span);
}

/** What placed features add to the change of ground that keeps within `extent` of the unit sphere. */
export function placedChange({ placed }: PlanetValues, extent: number): Change {
  const bowls = placed.craters.map(({ direction, radius, ...shape }) => ({
    direction,
    reach: 2 * radius,
    // The wipe fades over 0.9 radii.
    slope: profileSlope(shape) + (1.5 / 0.9) * WIPED_HEIGHT,
    span: radius * (shape.depth + shape.rim + WIPED_HEIGHT),
  }));
  const struck = overlappingChange(bowls);
  // How far from the unit sphere each plane gets, at its middle or its edge.
  const planes = placed.pads.map(({ height, radius }) => Math.abs(height) + (1 + height) * 0.6 * radius * radius);
  const highest = Math.max(extent + struck(Math.PI), ...planes);
  const banks = placed.pads.map(({ direction, radius, bank, height }, at) => {
    // The cones hold the ground only until they are this far from the plane, where they are this steep.
    const leeway = highest + planes[at] + radius;
    const cone = Math.sqrt(bank * bank + (4 * bank * leeway) / radius);
    // The blend adds half as much again as it opens.
    return {
      direction,
      reach: (radius * (1 + cone / bank)) / 2,
      slope: 1.5 * cone + 1.4 * (1 + height) * radius,
      span: leeway,
    };
  });
  const levelled = overlappingChange(banks);
  return (angle) => struck(angle) + levelled(angle);
}
