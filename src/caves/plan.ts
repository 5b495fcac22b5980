/** All that is worked out once for a seed and its strata. Worlds that differ only in their edits share one plan. */
import type { Seed } from '../input/seed.ts';
import type { Layout } from '../kernel/language/uniforms.ts';
import type { Box } from '../math/vector.ts';
import { OCTAVES } from '../noise/octaves.ts';
import { BORES, prepareBores } from './layout/bores.ts';
import type { Region } from './layout/lattice.ts';
import type { Site } from './layout/site.ts';
import { stackStrata } from './layout/sites.ts';
import { CAP } from './measures.ts';
import { octavesOf } from './strata/bumps.ts';
import { prepareStack, stackLayout, stackVariant, type Layouts } from './strata/stack.ts';
import type { StratumValues } from './strata/stratum.ts';

/** Where a stratum ends, above or below. */
export const EDGE = { y: 'f32', seal: 'f32', band: 'f32', sway: 'f32' } as const;

export type EdgeKind = 'sealed' | 'blended' | 'open';

/** The last stratum has nothing to blend with, and only the first can be open to the sky. */
export function edgeKinds(strata: readonly StratumValues[], index: number): { upper: EdgeKind; lower: EdgeKind } {
  const under = (at: number): EdgeKind =>
    at < strata.length - 1 && strata[at].boundary !== 'hard' ? 'blended' : 'sealed';
  return { upper: index > 0 ? under(index - 1) : strata[0].roofed ? 'sealed' : 'open', lower: under(index) };
}

export interface Plan {
  readonly sites: readonly Site[];
  readonly variant: string;
  readonly layout: Layout;
  /** For each stratum, whether a region is near enough for it to be packed. */
  strataReached(region: Box): boolean[];
  pack(footprint: number, region: Region): object;
}

function makePlan(seed: Seed, strata: readonly StratumValues[]): Plan {
  const stacks = stackStrata(seed, strata).map((site, index) => prepareStack(strata[index], site));
  const sites = stacks.map(({ site }) => site);
  const levels = sites.map(({ top, bottom }, index) => {
    const kinds = edgeKinds(strata, index);
    const edge = (
      y: number,
      kind: EdgeKind,
      { boundary, band, sway }: StratumValues,
    ): Record<keyof typeof EDGE | 'reach', number> => {
      const swaying = boundary === 'interleaved' ? sway : 0;
      // Past its reach, a stratum is solid or has no weight, and need not be packed.
      return {
        y,
        seal: strata[index].seal,
        band,
        sway: swaying,
        reach: 0.1 + CAP + (kind === 'blended' ? band / 2 + swaying : 0),
      };
    };
    return {
      upper: edge(top, kinds.upper, strata[Math.max(0, index - 1)]),
      lower: edge(bottom, kinds.lower, strata[index]),
    };
  });
  const isReached = (region: Box, index: number): boolean => {
    const { upper, lower } = levels[index];
    return region.min[1] < upper.y + upper.reach && region.max[1] > lower.y - lower.reach;
  };
  const bores = prepareBores(sites);
  const swell = octavesOf(sites[0], 'swell', 34, { octaves: 3, dimensions: 2 });
  const layouts: Layouts = Object.fromEntries(
    strata.map((stratum, index) => [index, { upper: EDGE, lower: EDGE, stack: [stackLayout(stratum)] }]),
  );

  return {
    sites,
    variant: strata
      .map((stratum, index) => `${Object.values(edgeKinds(strata, index)).join()}:${stackVariant(stratum)}`)
      .join(' '),
    layout: { strata: layouts, swell: OCTAVES, bores: BORES },
    strataReached: (region) => sites.map((_, index) => isReached(region, index)),
    pack: (footprint, region) => ({
      strata: levels.map((edges, index) => ({
        ...edges,
        stack: isReached(region, index) ? [stacks[index].pack(footprint, region)] : [],
      })),
      swell: swell(footprint),
      bores: bores(footprint, region),
    }),
  };
}

const plans = new WeakMap<readonly StratumValues[], Plan>();

/** Each reading of a definition makes a new list of strata, so the list can stand for the world. */
export function planOf({ seed, strata }: { seed: Seed; strata: readonly StratumValues[] }): Plan {
  const plan = plans.get(strata) ?? makePlan(seed, strata);
  plans.set(strata, plan);
  return plan;
}
