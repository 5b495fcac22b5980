/** Stacks the strata from y = 0 downwards, and places their hubs and mouths. */
import type { Seed } from '../../input/seed.ts';
import { clamp, scaled, type Vector3 } from '../../math/vector.ts';
import { BORE } from '../measures.ts';
import type { StratumValues } from '../strata/stratum.ts';
import { atHeight, heading, streamOf, type Site } from './site.ts';

/** Two mouths this far out, and at least π − `SKEW` apart in bearing, are over 60 m from each other. */
const MOUTH_DISTANCES = [34, 50] as const;
const SKEW = 0.6;
/** How far round the spine a passage may turn on its way down, in radians. */
const PASSAGE_TURN = [0.2, 0.4] as const;

/** The room that a bore needs beside a seal, with its bumps and its fillet. */
const CLEARANCE = BORE + 1.5;

export function stackStrata(seed: Seed, strata: readonly StratumValues[]): Site[] {
  let top = 0;
  let bearing = streamOf({ seed, salt: 'caves' }, 'bearing').between(0, 2 * Math.PI);
  return strata.map(({ height, seal, hub, water, boundary, bedrock }, index) => {
    const identity = { seed, salt: `caves/${index}` };
    const random = streamOf(identity, 'mouths');
    const bottom = top - height;
    const [low, high] = [bottom + seal + CLEARANCE, top - seal - CLEARANCE];
    const at = (share: number): number => clamp(bottom + share * height, low, high);
    const mouth = (y: number): Vector3 => atHeight(scaled(heading(bearing), random.between(...MOUTH_DISTANCES)), y);

    const arrival = mouth(at(Math.max(0.68, hub)));
    bearing += Math.PI + random.between(-SKEW, SKEW);
    const departure = mouth(at(Math.min(0.26, hub)));
    bearing += random.between(...PASSAGE_TURN) * (random.word() < 0 ? -1 : 1);

    const site: Site = {
      ...identity,
      top,
      bottom,
      low,
      high,
      hub: [0, at(hub), 0],
      arrival,
      departure,
      networks: [],
      ...(water > 0 && { water: bottom + water }),
    };
    top = bottom - (boundary === 'hard' ? bedrock : 0);
    return site;
  });
}
