import { buildBody, planet } from 'terrella';
import { describe, expect, test } from 'vitest';
import { audit, SOUND_PLANET } from '../support/audit.js';
import { BARE, SWITCHES } from '../support/bodies.js';
import { exactValue, steepestSlope } from '../support/oracles.js';
import { cross, directions, largest, plus, unit } from '../support/points.js';

const STEPS = 2000;
const ARCS = directions(8, 9).map((start) => {
  const along = unit(cross(start, [0.3, 0.5, 0.8]));
  const points = Array.from({ length: STEPS }, (_, step) => unit(plus(start, along, step / STEPS)));
  return { points, triples: Float32Array.from(points.flat()) };
});

/** The short pieces of those arcs over which a field bends most, sharpest first: its creases, and any jumps. */
function sharpestPieces(field) {
  const pieces = ARCS.flatMap(({ points, triples }) => {
    const values = field.sample(triples);
    const bend = (at) => Math.abs(values[at - 1] - 2 * values[at] + values[at + 1]);
    return Array.from({ length: STEPS - 4 }, (_, at) => at + 2)
      .filter((at) => bend(at) > Math.max(bend(at - 1), bend(at + 1), 1e-6))
      .map((at) => ({ bend: bend(at), from: points[at - 1], middle: points[at], to: points[at + 1] }));
  });
  return pieces.sort((a, b) => b.bend - a.bend);
}

/**
 * Terms are seeded apart, so a planet with one term left has that term's creases where the whole planet has them.
 * Each comes with a way to tell that a point is on one.
 */
function loneTerms(body) {
  const { seed, material, active, aeolian, dunes, craters } = body.toJSON();
  const lone = (options) => planet({ seed, material, active, ...BARE, cracks: { height: 0 }, ...options });
  return {
    rims: [lone({ craters }), (ground) => ground.material === 'rim'],
    ...(aeolian && {
      crests: [
        planet({ seed, ...BARE, aeolian, dunes: { sandLevel: -1 } }),
        (ground) => ground.height > 0.545 * dunes.height,
      ],
    }),
    ...(active &&
      material === 'ice' && {
        cracks: [lone({ cracks: {} }), (ground) => ground.material === 'crack' && ground.height < 0],
      }),
  };
}

describe.each(SWITCHES)('%j', (switches) => {
  // Active planets have too few craters for these arcs to be sure of meeting one.
  const craters = { density: 0.8 };
  const body = planet({ ...switches, craters, seed: 3 });

  test('is continuous when bisected onto its crests, rims and cracks, and wherever else it bends most', () => {
    const value = exactValue(body.field);
    // The last piece is 2e-9 long, so a jump of even 1e-7 would show as a slope of 50.
    const steepest = (pieces) => largest(pieces.map(({ from, to }) => steepestSlope(value, from, to, 19)));
    expect(steepest(sharpestPieces(body.field).slice(0, 6))).toBeLessThan(30);
    for (const [name, [lone, isOnOne]] of Object.entries(loneTerms(body))) {
      const candidates = sharpestPieces(lone.field).slice(0, 60);
      const pieces = candidates.filter(({ middle }) => isOnOne(lone.surfaceAt(middle))).slice(0, 4);
      expect(pieces, name).toHaveLength(4);
      expect(steepest(pieces), name).toBeLessThan(30);
    }
  });

  test('has no open edge and no fold at patches 1 to 16, nor with 16 beside 1', () => {
    let flagged = 0;
    for (const patch of [1, 2, 4, 8, 16]) {
      const mesh = buildBody(body, { grid: patch < 8 ? 12 : 8, patch });
      expect(audit(mesh), `patch ${patch}`).toMatchObject(SOUND_PLANET);
      flagged += mesh.creases.includes(1);
    }
    expect(flagged).toBeGreaterThan(0);

    const focused = buildBody(body, { grid: 16, patch: 1, focus: { direction: [1, 2, 3], radius: 0.3, patch: 16 } });
    expect(audit(focused)).toMatchObject(SOUND_PLANET);
    expect(focused.indices.length / 3).toBeGreaterThan(20 * 2 * 16 * 16);
  });
});

test('that hunt does find a small jump', () => {
  const smooth = exactValue(planet({ preset: 'io' }).field);
  const torn = (point) => smooth(point) + (point[0] > 0.60013 ? 1e-5 : 0);
  expect(steepestSlope(torn, [0.6, 0.8, 0], [0.6005, 0.8, 0], 19)).toBeGreaterThan(1000);
});
