/** The details that narrow a tunnel in rings. They only move its wall, so none can hang in the air of a room. */
import type { Parameters, Resolved } from '../../input/parameter.ts';
import { cos, max, smoothstep, square } from '../../kernel/language/functions.ts';
import { scalar } from '../../kernel/language/values.ts';
import type { Random } from '../../math/random.ts';
import { addScaled, length } from '../../math/vector.ts';
import { bandWeight } from '../../noise/octaves.ts';
import { metres } from '../../world/measures.ts';
import { gatherNetworks } from '../layout/network.ts';
import { chain, placeBeside, TUBE, tubePiece } from '../layout/tubes.ts';
import { share } from '../measures.ts';
import { nearWall } from '../strata/bumps.ts';
import { operator, type Family, type Operator } from '../strata/operator.ts';

/** How far outside a tunnel's radius its rings fade away. */
const REACH = 2.5;

const STRETCHES = [{ tube: TUBE, turn: 'f32', depth: 'f32' }] as const;

const BANDS: Family<typeof STRETCHES> = { isIdle: (stretches) => stretches.length === 0 };

function banding<const Declared extends Parameters & Record<'density' | 'depth', ReturnType<typeof share>>>(
  meaning: string,
  parameters: Declared,
  ringsIn: (span: number, values: Resolved<Declared>) => number,
): Operator<Declared> {
  return operator({
    meaning,
    role: 'refinement',
    needs: 'links',
    parameters,
    layout: STRETCHES,
    family: BANDS,
    prepare(values, site) {
      const isChosen = (random: Random): boolean => random.between(0, 1) < values.density;
      const gather = gatherNetworks(site, ({ links }, random) =>
        links
          .flatMap(({ path, radius }) => chain(path, () => ({ radius })))
          .filter(() => isChosen(random))
          .map((tube) => {
            const [{ box, row }, span] = [tubePiece(tube, REACH), length(addScaled(tube.to, tube.from, -1))];
            const rings = Math.max(1, Math.round(ringsIn(span, values)));
            return { box, row: { tube: row, rings, frequency: rings / Math.max(span, 1) } };
          }),
      );
      return (footprint, region) =>
        gather(region).map(({ tube, rings, frequency }) => ({
          tube,
          turn: 2 * Math.PI * rings,
          depth: values.depth * bandWeight(frequency, footprint),
        }));
    },
    apply: (channels, { point }, stretches) => ({
      ...channels,
      rock: nearWall(channels.rock, REACH, () =>
        stretches
          .fold(scalar(0), (deepest, { tube, turn, depth }) => {
            const { distance, along } = placeBeside(point, tube);
            const ring = square(scalar(0.5).sub(cos(along.mul(turn)).mul(0.5)));
            return max(deepest, ring.mul(depth).mul(smoothstep(REACH, 1, distance.sub(tube.radius))));
          })
          .neg(),
      ),
    }),
  });
}

export const ribs = banding(
  'Raised bands around a tunnel',
  {
    density: share('The share of stretches that have them', 0.3),
    depth: metres('How far they stand out', 0.35, 0, 1.2),
    spacing: metres('How far apart they are', 1.7, 0.5, 16),
  },
  (span, { spacing }) => span / spacing,
);

export const pinches = banding(
  'Local narrowings of a tunnel. They stop at the bore of a guaranteed link',
  {
    density: share('The share of stretches that have one', 0.18),
    depth: metres('How far the wall comes in', 0.6, 0, 1.2),
  },
  () => 1,
);
