/** A zone's fields: gravity, the nebula, its currents, and the web of life. */
import type { Field } from '../../../contract/fields.ts';
import type { Json } from '../../../contract/json.ts';
import { STEPS_A_SECOND } from '../../../contract/limits.ts';
import { add, mul, max, smoothstep } from '../../../field/nodes/arithmetic.ts';
import { sphere } from '../../../field/nodes/shapes.ts';
import { weightedCells } from '../../../field/nodes/weighted.ts';
import { inDisc, pick } from '../../../galaxy/draw.ts';
import { indices, rounded } from '../../../galaxy/measure.ts';
import type { Zone } from '../../../galaxy/types.ts';
import { Random } from '../../../math/random.ts';
import { parseHexColor } from '../../../math/srgb.ts';
import type { Place } from '../places.ts';
import type { Locale } from '../rules/turn.ts';

const NEBULAE = [
  ['#5a2fb8', '#c23b8e', '#1f5fc4'],
  ['#0f7f94', '#2748b8', '#2fae86'],
  ['#b8482f', '#7a2a86', '#c98a2e'],
  ['#2b4fd0', '#7a3fd0', '#1c8fb8'],
];
const CLOUDS = 36;
const WEB = {
  /** The width of a cell far from any well. */
  cell: 170,
  /** How much heavier a site is in the middle of a well, and so how much smaller its cell. */
  tightening: 3,
  wells: 10,
  /** It is published anew every so many steps. */
  steps: 2,
};

function domainOf({ radius }: Zone, height = 0): Field['domain'] {
  return { min: [-1.6 * radius, -height, -1.6 * radius], max: [1.6 * radius, height, 1.6 * radius] };
}

/** The magnitude of gravity, by the same formula that pulls the ships. */
function gravity({ zone, wells }: Place): Field {
  const splats = wells.map(({ body, peak, reach }) => ({ follow: body.id, radius: reach, value: [peak] }));
  const source = { kind: 'splats', falloff: 'smooth', accumulate: 'add', splats } as const;
  return { type: 'scalar2', domain: domainOf(zone), units: 'units/s²', source };
}

function nebula({ zone }: Place): Field {
  const random = new Random(zone.seed, 'nebula');
  const tones = pick(random, NEBULAE);
  const splats = indices(CLOUDS).map((cloud) => {
    const [x, z] = inDisc(random, zone.radius);
    const radius = zone.radius * random.between(0.15, cloud < CLOUDS / 3 ? 0.6 : 0.3);
    const [red, green, blue] = parseHexColor(pick(random, tones));
    return { center: [x, 0, z] as const, radius, value: [red, green, blue, random.between(0.1, 0.28)] };
  });
  const source = { kind: 'splats', falloff: 'peaked', accumulate: 'over', splats } as const;
  return { type: 'color2', domain: domainOf(zone), units: 'sRGB', source };
}

/** Dust that circles the zone, and eddies around each well. */
function flow({ zone, wells }: Place): Field {
  const eddies = wells.map(({ body, peak, reach }) => ({
    follow: body.id,
    radius: 1.4 * reach,
    value: [0, 0, 0],
    swirl: 2 * peak,
  }));
  const splats = [{ center: [0, 0, 0] as const, radius: 2 * zone.radius, value: [0, 0, 0], swirl: 9 }, ...eddies];
  const source = { kind: 'splats', falloff: 'smooth', accumulate: 'add', splats } as const;
  return { type: 'vector3', domain: domainOf(zone, 30), units: 'units/s', source };
}

function web({ zone, wells }: Place, time: number): Field {
  const widest = [...wells].sort((a, b) => b.reach - a.reach).slice(0, WEB.wells);
  const depths = widest.map(({ body, reach }) => {
    const fromCenter = sphere({ center: [rounded(body.x, 10), 0, rounded(body.y, 10)], radius: 0 });
    return smoothstep(fromCenter, { from: [Math.max(reach, WEB.cell), 0] });
  });
  const cells = weightedCells({
    seed: zone.id,
    dimensions: 2,
    output: 'edge',
    frequency: 1 / WEB.cell,
    weight: add(1, mul(max(0, 0, ...depths), WEB.tightening)),
    weightRange: [0.5, 1 + WEB.tightening],
    drift: 0.25,
    time: rounded(time / 12, 1000),
  });
  const source = { kind: 'graph', definition: cells as unknown as Json } as const;
  return { type: 'scalar2', domain: domainOf(zone), units: 'cells from a strand', source };
}

const published = new WeakMap<Place, { readonly beat: number; readonly fields: Record<string, Field> }>();

export function fieldsOf({ place, zone: { age } }: Locale): Record<string, Field> {
  const [known, beat] = [published.get(place), Math.floor(age / WEB.steps)];
  if (known?.beat === beat) return known.fields;
  const steady = known?.fields ?? { gravity: gravity(place), nebula: nebula(place), flow: flow(place) };
  const fields = { ...steady, web: web(place, age / STEPS_A_SECOND) };
  published.set(place, { beat, fields });
  return fields;
}
