/** Keeps crests, rims and edges sharp: moves the nearest points onto them, and gives those a normal for each side. */
import { within, type Span, type Work } from '../field/work.ts';
import { addScaled, length, vectorAt } from '../math/vector.ts';
import { areaVector, triangulate } from './cells.ts';
import { findCrossings } from './crossings.ts';
import { flipCuttingEdges } from './flips.ts';
import { cornerMoves, creaseMoves, distinctMoves, mendingMoves, type Move } from './moves.ts';
import { copySample, emptySamples, locateAll, type Located, type Samples, type Surface } from './surface.ts';
import { copyAt } from './triples.ts';
import { MoveTable, nearestFace, unfold } from './unfold.ts';

export interface Snapped {
  readonly samples: Samples;
  readonly creases: Uint8Array;
  readonly indices: Uint32Array;
}

/** A notch shows most on the straight edge of a solid, so there an undone move is tried in other ways, this often. */
const MENDING_ROUNDS = 4;

/** Takes the moves' targets to the surface itself, which the tangent planes only approach. */
function* locateMoves(surface: Surface, moves: readonly Move[], span: Span): Work<Located> {
  const [targets, guides] = [0, 1].map(() => new Float32Array(3 * moves.length));
  const levels = new Uint8Array(moves.length);
  moves.forEach(({ point, target, normals }, place) => {
    levels[place] = surface.patches.levels[point];
    for (let axis = 0; axis < 3; axis++) {
      targets[3 * place + axis] = target[axis];
      for (const normal of normals) guides[3 * place + axis] += normal[axis];
    }
  });
  return yield* locateAll(surface, surface.isRadial ? [targets] : [targets, guides], levels, span);
}

/** Three planes always meet somewhere. It is a corner only if that is on the surface. */
function* trueCorners(surface: Surface, guesses: readonly Move[], span: Span): Work<Move[]> {
  if (guesses.length === 0) return [];
  const { positions, lost } = yield* locateMoves(surface, guesses, span);
  const tolerance = 0.2 * (guesses.reduce((sum, { distance }) => sum + distance, 0) / guesses.length) || 1e-9;
  const onSurface = guesses.filter(
    ({ target }, place) => !lost?.[place] && length(addScaled(vectorAt(positions, place), target, -1)) < tolerance,
  );
  return distinctMoves(onSurface, tolerance);
}

/** Repeats each moved point once for every further face that its triangles lie on. */
function splitNormals(samples: Samples, indices: Uint32Array, moves: MoveTable): Snapped {
  const pointCount = moves.slots.length;
  const area = new Float64Array(3);
  const vertexOfFace = new Int32Array(3 * moves.list.length).fill(-1);
  const creases = new Uint8Array(pointCount + 2 * moves.list.length);
  const repeats: number[] = [];

  for (let at = 0; at < indices.length; at += 3) {
    if (!(moves.slots[indices[at]] | moves.slots[indices[at + 1]] | moves.slots[indices[at + 2]])) continue;
    areaVector(samples.positions, indices[at], indices[at + 1], indices[at + 2], area);
    for (let corner = at; corner < at + 3; corner++) {
      const move = moves.of(indices[corner]);
      if (!move) continue;
      const face = 3 * (moves.slots[move.point] - 1) + nearestFace(move, area).face;
      if (vertexOfFace[face] < 0) {
        vertexOfFace[face] = creases[move.point] ? pointCount + repeats.push(move.point) - 1 : move.point;
        creases[vertexOfFace[face]] = 1;
      }
      indices[corner] = vertexOfFace[face];
    }
  }

  const split = emptySamples(pointCount + repeats.length);
  for (const name of ['positions', 'normals', 'colors', 'materials'] as const) split[name].set(samples[name]);
  repeats.forEach((point, place) => copySample(samples, point, split, pointCount + place));
  for (let face = 0; face < vertexOfFace.length; face++) {
    if (vertexOfFace[face] < 0) continue;
    const normal = moves.list[(face / 3) | 0].normals[face % 3];
    for (let axis = 0; axis < 3; axis++) split.normals[3 * vertexOfFace[face] + axis] = normal[axis];
  }
  return { samples: split, creases: creases.slice(0, split.materials.length), indices };
}

/** Gives nothing where the surface has no crease. `samples` is changed. */
export function* snapCreases(surface: Surface, samples: Samples, span: Span): Work<Snapped | undefined> {
  const { cells, channels, levels } = surface.patches;
  const crossings = yield* findCrossings(surface, samples, within(span, 0, 0.8));
  const alongCreases = creaseMoves(crossings, samples.positions);
  if (alongCreases.length === 0) return undefined;
  // On terrain, creases meet by chance, and a point is better spent on keeping one of them whole.
  const guesses = surface.isRadial ? [] : cornerMoves(crossings, cells, samples.positions);
  const corners = yield* trueCorners(surface, guesses, within(span, 0.8, 0.8));

  const [original, positions] = [samples.positions.slice(), samples.positions.slice()];
  const moves = new MoveTable(levels.length);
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
  function* attempt(batch: readonly Move[], share: Span): Work<void> {
    const moved = yield* locateMoves(surface, batch, share);
    moves.add(batch.filter((_, place) => !moved.lost?.[place]));
    batch.forEach((move, place) => {
      if (moves.of(move.point) === move) copyAt(moved.positions, place, positions, move.point);
    });
    unfold(snapping);
    batch.forEach((move, place) => {
      if (moves.of(move.point) === move) copySample(moved, place, samples, move.point);
    });
  }

  yield* attempt([...alongCreases, ...corners.reverse()], within(span, 0.8, 1));
  const sparesOf = (tries: readonly Move[]): Move[] =>
    tries.flatMap((move) => (move.spare && moves.of(move.point) !== move ? [move.spare] : []));
  for (let spares = sparesOf(corners); spares.length > 0; spares = sparesOf(spares)) {
    yield* attempt(spares, within(span, 1, 1));
  }
  const tried = new Uint8Array(2 * crossings.count);
  for (let round = 0; round < MENDING_ROUNDS && !surface.isRadial; round++) {
    const batch = mendingMoves(crossings, original, (point) => moves.of(point), tried);
    if (batch.length === 0) break;
    yield* attempt(batch, within(span, 1, 1));
  }
  const indices = triangulate(cells, turned);
  const suspects = new Uint8Array(levels.length);
  for (const { point } of moves.list) suspects[point] = +!(surface.isRadial && moves.of(point));
  flipCuttingEdges(indices, suspects, snapping);
  return splitNormals(samples, indices, moves);
}
