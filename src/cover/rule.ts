/**
 * Decides snow and ice, in integers alone. A cell's draw does not depend on temperature, so cooling only ever
 * adds cover. This is the one rule: `coverAt`, planets and cave worlds all run it.
 */
import { select } from '../kernel/language/functions.ts';
import { int, type Bool, type Int } from '../kernel/language/values.ts';

/** Meshes store indices into this list. */
export const COVERS = Object.freeze(['none', 'snow', 'ice'] as const);
export const SURFACES = Object.freeze(['land', 'fresh', 'salt'] as const);

export type Cover = (typeof COVERS)[number];
export type Surface = (typeof SURFACES)[number];

/** Draws are uniform whole numbers below this. */
export const DRAWS = 1 << 15;

/** Temperatures in °C, and the percentage covered at each. Warmer than the band is bare, and colder is all covered. */
const BANDS = {
  land: { onset: 2, edge: -10, least: 0, most: 100 },
  fresh: { onset: 5, edge: -10, least: 0, most: 100 },
  salt: { onset: -2, edge: -14, least: 8, most: 92 },
};

const LEAST_MOISTURE = 30;
/** Draws from this value up belong to leads, which makes leads the last of the sea to freeze. */
const FIRST_LEAD = Math.round(0.7 * DRAWS);

export interface Draws {
  readonly cell: Int;
  /** The draw of the enclosing cell that is `LEAD_WIDTH` times as wide. */
  readonly lead: Int;
}

export interface Weather {
  /** An index into `SURFACES`. */
  readonly surface: Int;
  /** In whole °C. */
  readonly temperature: Int;
  /** From 0 to 100. */
  readonly moisture: Int;
}

function isCovered({ onset, edge, least, most }: (typeof BANDS)[Surface], draw: Int, temperature: Int): Bool {
  // draw / DRAWS < (least + (most − least) × chill / width) / 100, with nothing divided.
  const [chill, width] = [temperature.mul(-1).add(onset), onset - edge];
  const inBand = draw.mul(100 * width).lt(
    chill
      .mul(most - least)
      .add(least * width)
      .mul(DRAWS),
  );
  return temperature.lt(edge).or(temperature.lt(onset + 1).and(inBand));
}

/** An index into `COVERS`. */
export function decideCover({ cell, lead }: Draws, { surface, temperature, moisture }: Weather): Int {
  const is = (name: Surface): Bool => surface.eq(SURFACES.indexOf(name));
  const atSea = select(lead.lt(FIRST_LEAD), cell.mul(FIRST_LEAD).shiftRight(15), lead);
  const snow = is('land')
    .and(moisture.lt(LEAST_MOISTURE).not())
    .and(isCovered(BANDS.land, cell, temperature));
  const ice = is('fresh')
    .and(isCovered(BANDS.fresh, cell, temperature))
    .or(is('salt').and(isCovered(BANDS.salt, atSea, temperature)));
  return select(snow, int(COVERS.indexOf('snow')), select(ice, int(COVERS.indexOf('ice')), int(0)));
}
