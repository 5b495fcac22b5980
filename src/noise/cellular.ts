/** Cellular noise (Worley 1996), exact: it always finds the true nearest and second-nearest sites. */
import type { Guarantee } from '../kernel/ir/ir.ts';
import { when } from '../kernel/language/control.ts';
import { clamp01, complement, max, min, select, sqrt, square } from '../kernel/language/functions.ts';
import { primitive, type Primitive } from '../kernel/language/primitive.ts';
import {
  call,
  int,
  scalar,
  type Int,
  type IntLike,
  type Scalar,
  type ScalarLike,
  type Value,
} from '../kernel/language/values.ts';
import type { Vec3 } from '../kernel/language/vec3.ts';
import { rehash, unitFloat } from './lattice.ts';
import { coordinates, type Dimensions } from './simplex.ts';
import { neighbourhood, type Neighbourhood, type Site } from './sites.ts';

export const CELLULAR_OUTPUTS = ['nearest', 'edge', 'id'] as const;
export type CellularOutput = (typeof CELLULAR_OUTPUTS)[number];

/** Two sites always lie within √3 of a point, so no cell more than two steps away can matter. */
const FARTHEST = 1.7321;
const WIDEST_SEARCH = 2;

const GUARANTEES: Record<CellularOutput, Guarantee> = {
  nearest: { range: [0, FARTHEST], lipschitz: 1 },
  edge: { range: [0, FARTHEST], lipschitz: 2 },
  id: { range: [0, 1 - 1 / 0x1000000] },
};

/** A site's squared distance, and its cell packed into three bits an axis. */
type Candidate = { squared: Scalar; cell: Int };

function squaredDistance({ offset }: Site): Scalar {
  return offset.map(square).reduce((total, part) => total.add(part));
}

function packCell({ steps }: Site): Int {
  return steps.map((count, axis) => count.add(WIDEST_SEARCH).shiftLeft(3 * axis)).reduceRight((a, b) => a.add(b));
}

function unpackSite(around: Neighbourhood, cell: Int): Site {
  return around.site(
    around.inside.map((_, axis) =>
      cell
        .shiftRight(3 * axis)
        .and(7)
        .add(-WIDEST_SEARCH),
    ),
  );
}

function twoNearest(around: Neighbourhood, reach: number): [Candidate, Candidate] {
  const nobody: Candidate = { squared: scalar(4), cell: int(0) };
  return around.fold<[Candidate, Candidate]>(-reach, reach, [nobody, nobody], ([first, second], site) => {
    const [squared, cell] = [squaredDistance(site), packCell(site)];
    const [beatsFirst, beatsSecond] = [squared.lt(first.squared), squared.lt(second.squared)];
    return [
      { squared: min(first.squared, squared), cell: select(beatsFirst, cell, first.cell) },
      {
        squared: min(second.squared, max(first.squared, squared)),
        cell: select(beatsFirst, first.cell, select(beatsSecond, cell, second.cell)),
      },
    ];
  });
}

/** Searches the adjacent cells, and goes a step further only where a site out there could be nearer. */
function search(output: CellularOutput, point: Scalar[], [salt, rawJitter]: Value[]): [Neighbourhood, Candidate[]] {
  const jitter = clamp01(rawJitter as Scalar);
  const around = neighbourhood(point, { salt: salt as Int, anchor: 0.5, jitter, unroll: true });
  const adjacent = twoNearest(around, 1);
  const toWall = around.inside.map((part) => min(part, complement(part))).reduce(min);
  const toOuterSites = toWall.add(scalar(1.499).sub(jitter.mul(0.5)));
  const unsure = adjacent[output === 'edge' ? 1 : 0].squared.gt(square(toOuterSites));
  return [around, when(unsure, adjacent, () => twoNearest(around, WIDEST_SEARCH))];
}

function evaluate(output: CellularOutput, point: Scalar[], settings: Value[]): Scalar {
  const [around, [first, second]] = search(output, point, settings);
  if (output === 'id') return unitFloat(rehash(unpackSite(around, first.cell).hash));
  return output === 'edge' ? sqrt(second.squared).sub(sqrt(first.squared)) : sqrt(first.squared);
}

/** The gradient depends only on the nearest sites, so find them first and then differentiate just their distances. */
function differentiate(output: CellularOutput, point: Scalar[], settings: Value[]): Scalar[] {
  if (output === 'id') return [evaluate(output, point, settings), ...point.map(() => scalar(0))];
  const [around, winners] = search(output, point, settings);
  const [first, second] = winners.map(({ cell }) => {
    const site = unpackSite(around, cell);
    const distance = sqrt(squaredDistance(site));
    const inverse = scalar(-1).div(max(distance, 1e-15));
    return [distance, ...site.offset.map((part) => part.mul(inverse))];
  });
  return output === 'edge' ? second.map((part, index) => part.sub(first[index])) : first;
}

function cellularPrimitives(dimensions: Dimensions): Record<CellularOutput, Primitive> {
  const of = (output: CellularOutput): Primitive =>
    primitive({
      name: `cellular${dimensions}_${output}`,
      dimensions,
      settings: ['i32', 'f32'],
      guarantees: [GUARANTEES[output]],
      evaluate: (point, settings) => [evaluate(output, point, settings)],
      differentiate: (point, settings) => differentiate(output, point, settings),
    });
  return { nearest: of('nearest'), edge: of('edge'), id: of('id') };
}

export const CELLULAR_PRIMITIVES = { 2: cellularPrimitives(2), 3: cellularPrimitives(3) };

export interface CellularNoiseOptions {
  /** The distance to the nearest site, the second distance less that one, or a number in [0, 1) for the cell. */
  readonly output?: CellularOutput;
  /** From 0, a regular grid, to 1, sites anywhere in their cells. */
  readonly jitter?: ScalarLike;
  readonly dimensions?: Dimensions;
}

/** Cellular noise with one site in every unit cell. */
export function cellularNoise(point: Vec3, salt: IntLike, options: CellularNoiseOptions = {}): Scalar {
  const { output = 'nearest', jitter = 1, dimensions = 3 } = options;
  const args = [...coordinates(point, dimensions), int(salt), scalar(jitter)];
  return call(CELLULAR_PRIMITIVES[dimensions][output].routine(), args)[0] as Scalar;
}
