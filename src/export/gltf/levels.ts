/** Chooses the grid and patch size of each lower LOD. */
import { refusal } from '../../input/error.ts';
import { estimateTriangles } from '../../mesh/body/request.ts';
import type { Level } from '../../mesh/body/level.ts';

const COARSEST_GRID = 6;

/**
 * Doubles the cell width. The patch size is halved first, since that keeps the base quads. Four of a grid's samples are
 * margin.
 */
function halved({ grid, patch }: Level): Level {
  return patch > 1 ? { grid, patch: patch / 2 } : { grid: Math.max(COARSEST_GRID, Math.ceil(grid / 2) + 2), patch };
}

/** Every level below this one, each with about a quarter of the triangles of the last, and never over half. */
function below(level: Level): Level[] {
  const next = halved(level);
  return 2 * estimateTriangles(next) <= estimateTriangles(level) ? [next, ...below(next)] : [];
}

export function lowerLevels({ grid, patch }: Level, count: number): Level[] {
  const levels = below({ grid, patch });
  if (count <= levels.length) return levels.slice(0, count);
  const reason = `grid ${grid} with patch ${patch} can be made no coarser than that`;
  throw refusal(['lods'], count, `at most ${levels.length}, since ${reason}`);
}
