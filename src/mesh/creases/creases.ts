/**
 * Preserves sharp features such as crests, rims and edges: moves the nearest points onto them, and splits those points'
 * normals, one for each side.
 */
import { within, type Span, type Work } from '../../field/program/work.ts';
import { addScaled, length, vectorAt } from '../../math/vector.ts';
import { areaVector, triangulate } from '../body/cells.ts';
import { copySample, emptySamples, locateAll, type Located, type Samples, type Surface } from '../body/surface.ts';
import { copyAt } from '../triples.ts';
import { findCrossings } from './crossings.ts';
import { flipCuttingEdges } from './flips.ts';
import { MoveTable } from './move-table.ts';
import { cornerMoves, distinctMoves, mendingMoves, proposeCreaseMoves, type CornerMove } from './moves.ts';
import { unfold } from './unfold.ts';

export interface Snapped {
  readonly samples: Samples;
  readonly creases: Uint8Array;
  readonly indices: Uint32Array;
}

/**
 * How many rounds of alternative moves are tried after a move is undone. This is for solids, whose straight edges show
 * a notch most.
 */
const MENDING_ROUNDS = 4;

/** Projects the targets of the proposed moves onto the true surface, which the tangent planes only approximate. */
function* locateProposals(surface: Surface, moves: MoveTable, span: Span): Work<Located> {
  const { firstProposal, points, firstFaces, normals } = moves;
  const levels = new Uint8Array(points.slice(firstProposal).map((point) => surface.patches.levels[point]));
  const targets = new Float32Array(moves.targets).subarray(3 * firstProposal);
  if (surface.isRadial) return yield* locateAll(surface, [targets], levels, span);
  const guides = new Float32Array(targets.length);
  for (let move = firstProposal; move < points.length; move++) {
    for (let at = 3 * firstFaces[move]; at < 3 * firstFaces[move + 1]; at++)
      guides[3 * (move - firstProposal) + (at % 3)] += normals[at];
  }
  return yield* locateAll(surface, [targets, guides], levels, span);
}

/** Three planes always meet somewhere. It is a corner only if that is on the surface. */
function* trueCorners(surface: Surface, guesses: readonly CornerMove[], span: Span): Work<CornerMove[]> {
  if (guesses.length === 0) return [];
  const trials = new MoveTable(surface.patches.levels.length);
  for (const guess of guesses) trials.propose(guess);
  const { positions, lost } = yield* locateProposals(surface, trials, span);
  const tolerance = 0.2 * (guesses.reduce((sum, { distance }) => sum + distance, 0) / guesses.length) || 1e-9;
  const onSurface = guesses.filter(
    ({ target }, index) => !lost?.[index] && length(addScaled(vectorAt(positions, index), target, -1)) < tolerance,
  );
  return distinctMoves(onSurface, tolerance);
}

/** Duplicates each moved point once for every further face that its triangles lie on. */
function splitNormals(samples: Samples, indices: Uint32Array, moves: MoveTable): Snapped {
  const { touched } = moves;
  const pointCount = touched.length;
  const area = new Float64Array(3);
  const vertexOfFace = new Int32Array(moves.normals.length / 3).fill(-1);
  const creases = new Uint8Array(pointCount + vertexOfFace.length);
  const repeats: number[] = [];

  for (let at = 0; at < indices.length; at += 3) {
    if ((touched[indices[at]] | touched[indices[at + 1]] | touched[indices[at + 2]]) === 0) continue;
    areaVector(samples.positions, indices[at], indices[at + 1], indices[at + 2], area);
    for (let corner = at; corner < at + 3; corner++) {
      const point = indices[corner];
      if (!moves.hasMoved(point)) continue;
      const face = moves.nearestFace(point, area);
      if (vertexOfFace[face] < 0) {
        vertexOfFace[face] = creases[point] ? pointCount + repeats.push(point) - 1 : point;
        creases[vertexOfFace[face]] = 1;
      }
      indices[corner] = vertexOfFace[face];
    }
  }

  const split = emptySamples(pointCount + repeats.length);
  for (const name of ['positions', 'normals', 'colors', 'materials'] as const) split[name].set(samples[name]);
  repeats.forEach((point, index) => copySample(samples, point, split, pointCount + index));
  for (let face = 0; face < vertexOfFace.length; face++) {
    if (vertexOfFace[face] < 0) continue;
    for (let axis = 0; axis < 3; axis++) split.normals[3 * vertexOfFace[face] + axis] = moves.normals[3 * face + axis];
  }
  return { samples: split, creases: creases.slice(0, split.materials.length), indices };
}

/** Returns undefined if the surface has no crease. Modifies `samples`. */
export function* snapCreases(surface: Surface, samples: Samples, span: Span): Work<Snapped | undefined> {
  const { cells, channels, levels } = surface.patches;
  const crossings = yield* findCrossings(surface, samples, within(span, 0, 0.8));
  const moves = new MoveTable(levels.length);
  proposeCreaseMoves(crossings, samples.positions, moves);
  if (moves.points.length === 0) return undefined;
  // Skip corners on terrain, where creases meet only by chance and a point is better used to keep one of them unbroken.
  const guesses = surface.isRadial ? [] : cornerMoves(crossings, cells, samples.positions);
  const corners = yield* trueCorners(surface, guesses, within(span, 0.8, 0.8));

  // Terrain gets one batch of moves, so its samples are still the original ones when that is checked.
  const original = surface.isRadial ? samples.positions : samples.positions.slice();
  const positions = samples.positions.slice();
  const turned = new Uint8Array(cells.length / 4);
  const ups = surface.isRadial ? positions : channels[1];
  const snapping = {
    cells,
    original,
    settled: samples.positions,
    positions,
    normals: samples.normals,
    ups,
    moves,
    turned,
  };
  function* attemptProposals(share: Span): Work<void> {
    const first = moves.firstProposal;
    const moved = yield* locateProposals(surface, moves, share);
    const eachStanding = (visit: (index: number, point: number) => void): void => {
      for (let move = first; move < moves.points.length; move++)
        if (moves.stands(move)) visit(move - first, moves.points[move]);
    };
    moves.makeProposals(moved.lost);
    eachStanding((index, point) => copyAt(moved.positions, index, positions, point));
    unfold(snapping);
    eachStanding((index, point) => copySample(moved, index, samples, point));
  }

  // A point's last move wins, so corners come after creases, and the shortest corner moves come last.
  let tries = corners.toReversed();
  let share = within(span, 0.8, 1);
  do {
    const numbers = tries.map((corner) => moves.propose(corner));
    yield* attemptProposals(share);
    tries = tries.flatMap(({ spare }, index) => (spare && !moves.stands(numbers[index]) ? [spare] : []));
    share = within(span, 1, 1);
  } while (tries.length > 0);
  const tried = new Uint8Array(2 * crossings.count);
  for (let round = 0; round < MENDING_ROUNDS && !surface.isRadial; round++) {
    const batch = mendingMoves(crossings, original, moves, tried);
    if (batch.length === 0) break;
    for (const move of batch) moves.propose(move);
    yield* attemptProposals(share);
  }
  const indices = triangulate(cells, turned);
  const suspects = moves.touched.slice();
  if (surface.isRadial) moves.points.forEach((point) => moves.hasMoved(point) && (suspects[point] = 0));
  flipCuttingEdges(indices, suspects, snapping);
  return splitNormals(samples, indices, moves);
}
