/** Finds a floor for the player to stand on, as near a stratum's hub as can be. */
import { InputError } from '../../input/error.ts';
import { addScaled, length, type Vector3 } from '../../math/vector.ts';
import { standingPoint, type Collider } from '../../world/queries/standing.ts';
import type { StackedCaves, Stratum } from '../stacked.ts';
import { pieceAt, STENCIL, surveyStratum, toMetres, type FreeSpace } from './free-space.ts';

export interface SpawnOptions {
  /** An index into `strata`. The first unless given. */
  readonly stratum?: number;
}

/** In metres from the spine. Most strata have a floor within the first, and the last holds both mouths. */
const RADII = [8, 24, 64];
const SPACING = 0.5;
/** How many floors are tried in each survey, dry or wet. */
const TRIES = 200;

/** The lowest free place over each floor that is joined to the hub or a mouth, and to what lies beyond the survey. */
function placesOverFloors(space: FreeSpace, { hub, arrival, departure }: Stratum): Vector3[] {
  const { side, firsts, lows, pieces, open } = space;
  const piece = [arrival, hub, departure]
    .map((point) => pieceAt(space, point))
    .find((one) => one !== undefined && open.has(one));
  const places: { center: Vector3; distance: number }[] = [];
  for (let column = 0; column < side * side; column++) {
    for (let run = firsts[column]; run < firsts[column + 1]; run++) {
      if (pieces[run] !== piece || lows[run] === STENCIL.rise / SPACING) continue;
      const center = toMetres(space, [column % side, lows[run], Math.floor(column / side)]);
      places.push({ center, distance: length(addScaled(center, hub, -1)) });
    }
  }
  return places.sort((a, b) => a.distance - b.distance).map(({ center }) => center);
}

export function findCaveSpawn(world: StackedCaves & Collider, index: number): Vector3 {
  const stratum = world.strata[index];
  const { waterLevel: water = -Infinity } = stratum;
  const firstOf = (places: readonly Vector3[], above: number): Vector3 | undefined => {
    for (const center of places.filter(([, y]) => y - STENCIL.rise > above).slice(0, TRIES)) {
      const feet = standingPoint(world, center, STENCIL.rise + SPACING);
      if (feet && feet[1] > above) return feet;
    }
    return undefined;
  };
  let wet: Vector3 | undefined;
  for (const radius of RADII) {
    const places = placesOverFloors(surveyStratum(world, index, { radius, spacing: SPACING }), stratum);
    const dry = firstOf(places, water);
    if (dry) return dry;
    if (stratum.waterLevel !== undefined) wet ??= firstOf(places, -Infinity);
  }
  if (wet) return wet;
  throw new InputError(
    `stratum "${stratum.name}" has no level floor within ${RADII.at(-1)} m of the spine that its hub or mouths lead to`,
  );
}
