/** What every stratum gets after its own operators: chasms, then bridges and ridges, then the hub on the spine. */
import type { Resolved } from '../../input/parameter.ts';
import { when } from '../../kernel/language/control.ts';
import { abs } from '../../kernel/language/functions.ts';
import type { Packed, Uniforms } from '../../kernel/language/uniforms.ts';
import { scalar, type Scalar } from '../../kernel/language/values.ts';
import { vec3, type Vec3 } from '../../kernel/language/vec3.ts';
import type { Random } from '../../math/random.ts';
import { addScaled, cross, type Vector3 } from '../../math/vector.ts';
import { OCTAVES } from '../../noise/octaves.ts';
import { gatherLattice, gatherList, type Gather, type Region } from '../layout/lattice.ts';
import { arching, pathBetween } from '../layout/paths.ts';
import { atHeight, drawHeading, streamOf, type Site } from '../layout/site.ts';
import { chain, nearestTube, TUBE, tubePiece, type Tube, type TubeRow } from '../layout/tubes.ts';
import { share } from '../measures.ts';
import { cut } from '../operators/basic.ts';
import { boundedNoise, nearWall, octavesOf, steepened } from './bumps.ts';

export const DISTURBANCES = {
  chasms: share('The chance of a chasm in each square of 96 m', 0.35),
  bridges: share('The chance of a bridge there, which crosses the chasm if there is one', 0.4),
  ridges: share('The chance of a ridge there', 0.3),
};

const SPACING = 96;
/** A cell's centre may move to a node of the widest lattice, and its shapes reach 40 m from there. */
const EXTENT = 0.3 * SPACING + 96 + 40;
/** Distances stop here, which is far enough for the bumps. */
const REACH = 3.5;
const BLEND = 1.2;
const BUMP = 1;
const HUB_RADIUS = 6.5;

export const DISTURBED = { chasms: [TUBE], spans: [TUBE], hub: [TUBE], bumps: OCTAVES } as const;

interface Fault {
  readonly center: Vector3;
  readonly along: Vector3;
  readonly across: Vector3;
}

/** Where the stratum has a network, it lies on a node, so that a chasm opens into the rest. */
function faultOf(site: Site, i: number, j: number): Fault {
  const random = streamOf(site, 'fault', i, j);
  const [x, z] = [i, j].map((index) => (index + 0.5 + random.between(-0.3, 0.3)) * SPACING - SPACING / 2);
  const along = drawHeading(random);
  const center = site.networks[0]?.nodeNear(x, z) ?? [x, site.bottom + 0.42 * (site.top - site.bottom), z];
  return { center, along, across: cross(along, [0, 1, 0]) };
}

const lens = (share: number): number => 0.3 + 2.8 * share * (1 - share);

function chasm({ center, along, across }: Fault, { low, high }: Site, random: Random): Tube[] {
  const [half, radius] = [random.between(16, 26), random.between(2.6, 3.8)];
  const [from, to] = [-half, half].map((way) => addScaled(center, along, way));
  const path = pathBetween(from, to, 4, (share) =>
    addScaled([0, 0, 0], across, share === 0.5 ? 0 : random.between(-3, 3)),
  );
  const squash = radius / Math.max(8, Math.min(0.55 * (high - low), 24));
  return chain(path, (start, end) => ({ radius: radius * lens(start), tip: radius * lens(end), squash }));
}

/** It stands on the stratum's bottom, so that it is a natural arch wherever its legs are not buried. */
function bridge({ center, along, across }: Fault, { bottom }: Site, random: Random): Tube[] {
  const middle = addScaled(center, along, random.between(4, 8));
  const [half, thin] = [random.between(13, 20), random.between(1.3, 1.8)];
  const [from, to] = [-half, half].map((way) => atHeight(addScaled(middle, across, way), bottom));
  const girth = (share: number): number => thin * (1 + 7 * (share - 0.5) * (share - 0.5));
  const rise = Math.min(center[1] - bottom, 30) + random.between(-3, 0);
  return chain(arching(from, to, rise, 8), (start, end) => ({ radius: girth(start), tip: girth(end) }));
}

function ridge({ center, along, across }: Fault, { top, bottom }: Site, random: Random): Tube[] {
  const middle = atHeight(addScaled(center, across, random.between(14, 20)), bottom);
  const [half, radius] = [random.between(16, 24), random.between(4.5, 6.5)];
  const [from, to] = [-half, half].map((way) => addScaled(middle, along, way));
  const path = pathBetween(from, to, 4, () => addScaled([0, 0, 0], across, random.between(-3, 3)));
  const squash = radius / Math.min(0.36 * (top - bottom), 16);
  return chain(path, (start, end) => ({ radius: radius * lens(start), tip: radius * lens(end), squash }));
}

export function prepareDisturbances(
  chances: Resolved<typeof DISTURBANCES>,
  site: Site,
): (footprint: number, region: Region) => Packed<typeof DISTURBED> {
  const makers = { chasms: chasm, bridges: bridge, ridges: ridge };
  const gatherOf = (...kinds: (keyof typeof makers)[]): Gather<TubeRow> =>
    gatherLattice({ spacing: SPACING, extent: EXTENT }, (i, j) =>
      kinds.flatMap((kind) => {
        // Chasms and bridges share a draw, so that they come together.
        if (streamOf(site, kind === 'ridges' ? 'ridge' : 'rift', i, j).between(0, 1) >= chances[kind]) return [];
        return makers[kind](faultOf(site, i, j), site, streamOf(site, kind, i, j)).map((tube) =>
          tubePiece(tube, REACH + BLEND),
        );
      }),
    );
  const [chasms, spans] = [gatherOf('chasms'), gatherOf('bridges', 'ridges')];
  const hub = gatherList([
    tubePiece({ from: site.hub, to: site.hub, radius: HUB_RADIUS, squash: 1.3, floor: 2.2 }, REACH + BLEND),
  ]);
  const bumps = octavesOf(site, 'bumps', 5.5, { octaves: 3, gain: 0.4 });
  return (footprint, region) => ({
    chasms: chasms(region),
    spans: spans(region),
    hub: hub(region),
    bumps: bumps(footprint),
  });
}

export function disturb(rock: Scalar, point: Vec3, { chasms, spans, hub, bumps }: Uniforms<typeof DISTURBED>): Scalar {
  const smooth = [chasms, spans, hub].map((tubes) =>
    nearestTube(point, tubes, { start: REACH, blend: BLEND, floors: tubes === hub }),
  );
  // All three have the same bumps.
  const isNearAny = smooth.map((distance) => abs(distance).lt(2 * BUMP)).reduce((a, b) => a.or(b));
  const bump = when(isNearAny, scalar(0), () => boundedNoise(point.mul(vec3(0.55, 1, 0.55)), bumps).mul(BUMP * 0.7));
  const [rift, span, hollow] = smooth.map((distance) => {
    const rough = nearWall(distance, 2 * BUMP, () => bump);
    // Half a distance is steepened, so that the true one is kept out to twice as far.
    return steepened(rough.mul(2 / REACH)).mul(REACH / 2);
  });
  return cut(cut(cut(rock, 'carve', rift, BLEND), 'fill', span, BLEND), 'carve', hollow, BLEND);
}
