/**
 * Makes a collider from the visible mesh, with meshoptimizer's quadric edge collapse (Garland and Heckbert, "Surface
 * Simplification Using Quadric Error Metrics", 1997). Its own error is an estimate that the true distance often
 * exceeds, so each result is measured, and made again with more vertices locked until it is within the limit.
 */
import type { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { renumber } from '../../mesh/adjacency.ts';
import { boxOfPoints, gather } from '../../mesh/triples.ts';
import type { BareMesh } from '../gltf/meshes.ts';
import { welded } from '../gltf/weld.ts';
import { inspector } from './inspect.ts';
import type { Tolerance } from './tolerance.ts';
import { meshGuide, radialGuide, unfolded } from './unfold.ts';

export interface Simplified {
  readonly mesh: BareMesh;
  /** No point of either mesh is further than this from the other. */
  readonly error: number;
}

/** The first estimate to aim for, as a share of the limit, and what each failed attempt multiplies it by. */
const [FIRST_AIM, TIGHTENING] = [0.5, 0.94];
/** After this many attempts the aim is halved each time, and after twice as many the mesh is kept whole. */
const PATIENCE = 10;
/** The most that rounding two points to float32 can add to their distance, as a share of the greatest coordinate. */
const ROUNDING = 2.1e-7;

/** Undefined where WebAssembly is missing or forbidden. */
async function loadSimplifier(): Promise<typeof MeshoptSimplifier | undefined> {
  const { MeshoptSimplifier: simplifier } = await import('meshoptimizer/simplifier');
  if (!simplifier.supported) return undefined;
  return simplifier.ready.then(
    () => simplifier,
    () => undefined,
  );
}

function withoutUnused({ positions, indices }: BareMesh): BareMesh {
  const renumbered = indices.slice();
  return { positions: gather(positions, renumber(renumbered, positions.length / 3)), indices: renumbered };
}

/** Distances are in the mesh's units. Where nothing lighter is near enough, the result is the visible mesh, welded. */
export async function simplifyWithin(visible: BareMesh, { maxError, drift, center }: Tolerance): Promise<Simplified> {
  const original = welded(visible);
  const whole = { mesh: original, error: drift };
  const { positions, indices } = original;
  const { min, max } = boxOfPoints(positions);
  // Both meshes are rounded again when they are scaled to metres.
  const floor = ROUNDING * Math.max(...[...min, ...max].map(Math.abs));
  const limit = maxError - drift - floor;
  const simplifier = limit > floor && (await loadSimplifier());
  if (!simplifier) return whole;

  const { locks, inspect } = inspector(original, { limit, floor, center });
  const guide = center ? radialGuide(positions, center) : meshGuide(original, locks);
  const none = new Float32Array();
  for (let attempt = 0, aim = FIRST_AIM * limit; attempt < 2 * PATIENCE; attempt++) {
    const [collapsed] = simplifier.simplifyWithAttributes(indices, positions, 3, none, 0, [], locks, 0, aim, [
      'ErrorAbsolute',
    ]);
    if (collapsed.length === indices.length) break;
    const kept = unfolded({ positions, indices: collapsed }, guide);
    const bound = inspect(kept);
    if (bound !== undefined) return { mesh: withoutUnused({ positions, indices: kept }), error: bound + floor + drift };
    aim *= attempt < PATIENCE ? TIGHTENING : 0.5;
  }
  return whole;
}
