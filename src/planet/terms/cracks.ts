/** Double-ridged cracks, along the borders of long Voronoi cells. Several sheets at each scale let them cross. */
import { when } from '../../kernel/language/control.ts';
import { abs, complement, max, min, select, smoothstep, sqrt, square } from '../../kernel/language/functions.ts';
import type { Packed, Uniforms } from '../../kernel/language/uniforms.ts';
import { int, scalar, type Scalar } from '../../kernel/language/values.ts';
import { cross, dot, length, lengthSquared, transform, vec3, type Vec3 } from '../../kernel/language/vec3.ts';
import { Random } from '../../math/random.ts';
import { quaternionRotation } from '../../math/vector.ts';
import { bandWeight, drawNoise, NOISE, noiseAt } from '../../noise/octaves.ts';
import { neighbourhood, type Site } from '../../noise/sites.ts';
import type { PlanetValues } from '../parameters.ts';
import { sparselyLayered, type Change } from './change.ts';
import type { Viewpoint } from './viewpoint.ts';

const SHEET = {
  lattice: NOISE,
  fade: NOISE,
  rotation: 'mat3',
  frequency: 'f32',
  width: 'f32',
  height: 'f32',
  ink: 'f32',
} as const;
export const CRACKS = { warp: { x: NOISE, y: NOISE, z: NOISE }, sheets: [SHEET] } as const;

const SHEETS_PER_SCALE = 3;

/** In cells. Sites stay 1 − JITTER apart. */
const JITTER = 0.8;
/**
 * A squared distance far below that between two sites. It is not zero, since a GPU may round one site's offset in two
 * ways.
 */
const SAME_SITE = 1e-9;

/** Widths are in cells. Up to 0.05, no site outside the 27 searched can raise a ridge, so the height is continuous. */
const SCALES = [
  { width: 0.05, ink: 1 },
  { width: 0.036, ink: 0.7 },
  { width: 0.036, ink: 0.4 },
  { width: 0.036, ink: 0.3 },
];

/** `crack` and `stain` hold the share that is still uncovered, so that sheets combine by multiplying. */
type Sheets = { height: Scalar; ridge: Scalar; crack: Scalar; stain: Scalar };

export function packCracks({ seed, cracks }: PlanetValues, footprint: number): Packed<typeof CRACKS> {
  const random = new Random(seed, 'cracks');
  const warp = { x: drawNoise(random), y: drawNoise(random), z: drawNoise(random) };
  const sheets = SCALES.slice(0, cracks.scales).flatMap((scale, index) => {
    const frequency = cracks.frequency * (1 << index);
    const width = (cracks.width * scale.width) / frequency;
    const weight = bandWeight(0.5 / width, footprint);
    return Array.from({ length: weight > 0 ? SHEETS_PER_SCALE : 0 }, () => ({
      lattice: drawNoise(random),
      fade: drawNoise(random),
      rotation: quaternionRotation(random.unitVector(4)),
      frequency,
      width,
      height: weight * width * cracks.height,
      ink: weight * scale.ink,
    }));
  });
  return { warp, sheets };
}

const offsetOf = ({ offset }: Site): Vec3 => vec3(...(offset as Vec3['components']));

/**
 * How far it is along the ground from `up + warp` to the plane where slope · point = level. Where the plane almost
 * grazes the sphere, slope · up would be all rounding, so it is found from how far `up` leans away from the slope.
 */
function wayToPlane(slope: Vec3, level: Scalar, up: Vec3, warp: Vec3): Scalar {
  const [size, along, across] = [length(slope), dot(slope, up), max(1e-12, lengthSquared(cross(slope, up)))];
  const side = select(along.lt(0), scalar(-1), scalar(1));
  const sag = across.div(max(1e-12, size.add(abs(along))));
  const lead = level.sub(side.mul(size)).add(side.mul(sag).sub(dot(slope, warp)));
  return max(0, lead).div(sqrt(across));
}

/** How far it is, along the ground, to the border of the nearest site's cell; and how far to that site, squared. */
function nearestBorder(
  direction: Vec3,
  warp: Vec3,
  sheet: Uniforms<typeof SHEET>,
  viewpoint: Viewpoint,
): { border: Scalar; squared: Scalar } {
  const stretch = vec3(1, 0.3, 0.3).mul(sheet.frequency);
  const up = transform(sheet.rotation, direction);
  const point = transform(sheet.rotation, direction.add(warp)).mul(stretch).add(sheet.lattice.shift);
  const sites = neighbourhood(point.components, { salt: sheet.lattice.salt, anchor: 0.5, jitter: JITTER });

  // Only the winner of a search is measured again, so the search itself is never differentiated.
  const least = (measure: (site: Site) => Scalar): Site => {
    const start = { measured: scalar(1e30), steps: [int(0), int(0), int(0)] };
    const { steps } = sites.fold(
      () => [-1, 1],
      start,
      (best, site) => {
        const measured = measure(site);
        const wins = measured.lt(best.measured);
        return {
          measured: min(best.measured, measured),
          steps: site.steps.map((step, axis) => select(wins, step, best.steps[axis])),
        };
      },
    );
    return sites.site(steps);
  };

  const nearest = least((site) => lengthSquared(offsetOf(site)));
  const squared = lengthSquared(offsetOf(nearest));
  const borderWith = (site: Site): Scalar => {
    const apart = offsetOf(site).sub(offsetOf(nearest));
    const slope = apart.mul(stretch);
    const tangential = sqrt(max(1e-12, lengthSquared(slope).sub(square(dot(slope, up)))));
    const lead = max(0, lengthSquared(offsetOf(site)).sub(squared));
    return select(lengthSquared(apart).gt(SAME_SITE), lead.div(tangential.mul(2)), 1e9);
  };
  const other = least(borderWith);
  if (viewpoint === 'orbit') return { border: borderWith(other), squared };
  const [from, to] = [nearest, other].map((site) => vec3(...(sites.placeOf(site) as Vec3['components'])));
  const level = dot(to.sub(from), to.add(from).mul(0.5).sub(sheet.lattice.shift));
  return { border: wayToPlane(to.sub(from).mul(stretch), level, up, transform(sheet.rotation, warp)), squared };
}

function addSheet(
  sum: Sheets,
  direction: Vec3,
  warp: Vec3,
  sheet: Uniforms<typeof SHEET>,
  viewpoint: Viewpoint,
): Sheets {
  const presence = smoothstep(-0.55, 0.35, noiseAt(direction.mul(0.9), sheet.fade));
  return when(presence.gt(0), sum, () => {
    const { border, squared } = nearestBorder(direction, warp, sheet, viewpoint);
    const strength = presence.mul(smoothstep(1, 0.8, squared));
    const x = border.div(sheet.width.mul(strength.mul(0.6).add(0.4)));
    const toEdge = complement(min(1, x));
    // (4x(1 − x))², written so that its bounds are tight.
    const ridge = square(complement(square(toEdge.mul(2).sub(1))));
    const trough = square(toEdge).mul(toEdge).mul(0.5);
    const ink = strength.mul(sheet.ink);
    return {
      height: sum.height.add(ridge.sub(trough).mul(strength).mul(sheet.height)),
      ridge: max(sum.ridge, ridge.mul(ink)),
      crack: sum.crack.mul(complement(smoothstep(1.3, 0.7, x).mul(ink))),
      stain: sum.stain.mul(complement(smoothstep(4, 0, x).mul(ink))),
    };
  });
}

export function crack(
  direction: Vec3,
  { warp: noises, sheets }: Uniforms<typeof CRACKS>,
  viewpoint: Viewpoint,
): { height: Scalar; masks: Omit<Sheets, 'height'> } {
  const [x, y, z] = [noises.x, noises.y, noises.z].map((noise) => noiseAt(direction.mul(1.5), noise));
  const warp = vec3(x, y, z).mul(0.025);
  const start = { height: scalar(0), ridge: scalar(0), crack: scalar(1), stain: scalar(1) };
  const { height, ridge, crack, stain } = sheets.fold(start, (sum, sheet) =>
    addSheet(sum, direction, warp, sheet, viewpoint),
  );
  return { height, masks: { ridge, crack: complement(crack), stain: complement(stain) } };
}

/** Over its height and width, a crack spans 1.5, and those of one scale are taken to be no steeper than this. */
const STEEPEST = 14;

export function crackChange({ cracks }: PlanetValues): Change {
  const height = SHEETS_PER_SCALE * cracks.height;
  const span = (1.5 * height * cracks.width * SCALES[0].width) / cracks.frequency;
  return sparselyLayered(STEEPEST * cracks.height, span, cracks.scales, 2, 0.5);
}
