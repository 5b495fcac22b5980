import { caveWorld } from 'terrella/caves';
import { describe, expect, test } from 'vitest';
import { OPERATOR_NAMES } from '../../src/caves/strata/operators.ts';
import { VALUE } from '../../src/field/program/kernel-specs.ts';
import { evaluator } from '../../src/kernel/backends/reference.ts';
import { CAVE_ARCHETYPES, MIXED_STRATA, pointsBetween, wholeDepth } from '../support/caves.js';
import { centralDifference } from '../support/oracles.js';
import { chunks, degreesBetween, largest, minus, norm, plus, quantile, times } from '../support/points.js';

const stackOf = (archetype) => caveWorld({ strata: [archetype] }).toJSON().strata[0].operators;
const CALM = { chasms: 0, bridges: 0, ridges: 0 };

/** How many of some points two strata disagree on, as to rock or air. */
function flips(one, other, points) {
  const [a, b] = [one, other].map((stratum) => caveWorld({ seed: 6, strata: [stratum] }).field.sample(points));
  return a.filter((value, at) => value <= 0 !== b[at] <= 0).length;
}

/** Points of which many lie beside a wall, where details act. */
function pointsIn(archetype) {
  const { field, strata } = caveWorld({ seed: 6, strata: [archetype] });
  const points = pointsBetween(strata[0], 200_000);
  const values = field.sample(points);
  return points.filter((_, at) => at % 60 < 3 || Math.abs(values[Math.floor(at / 3)]) < 1);
}

test('the archetypes use every operator between them', () => {
  const used = new Set(CAVE_ARCHETYPES.flatMap(stackOf).map(({ operator }) => operator));
  expect([...used].sort()).toEqual([...OPERATOR_NAMES].sort());
});

test.each(CAVE_ARCHETYPES.filter((name) => name !== 'flooded'))(
  'turning off any operator of %s but its base moves its walls',
  (archetype) => {
    const [stack, points] = [stackOf(archetype), pointsIn(archetype)];
    const base = caveWorld({ seed: 6, strata: [archetype] }).field.sample(points);
    const idle = stack.slice(1).filter((off) => {
      const operators = stack.map((step) => ({ ...step, enabled: step !== off }));
      const values = caveWorld({ seed: 6, strata: [{ archetype, operators }] }).field.sample(points);
      return values.every((value, at) => value <= 0 === base[at] <= 0);
    });
    expect(idle).toEqual([]);
  },
);

describe('in a hall', () => {
  const points = pointsBetween({ top: 0, bottom: -38 }, 30_000);

  test.each(Object.keys(CALM))('%s only carve or only fill', (kind) => {
    const [calm, disturbed] = [CALM, { ...CALM, [kind]: 1 }].map((disturbances) =>
      caveWorld({ seed: 6, strata: [{ archetype: 'plain', disturbances }] }).field.sample(points),
    );
    const opened = calm.filter((value, at) => value <= 0 && disturbed[at] > 0).length;
    const closed = calm.filter((value, at) => value > 0 && disturbed[at] <= 0).length;
    expect([opened > 0, closed > 0]).toEqual([kind === 'chasms', kind !== 'chasms']);
  });

  const hall = (...rest) => ({ archetype: 'plain', disturbances: CALM, operators: ['rock', 'slab', 'carve', ...rest] });

  test.each([{ kind: 'fbm' }, { kind: 'ridged' }, { kind: 'billow' }, { kind: 'cellular' }, { warp: 5 }])(
    'roughness of %j moves walls both ways, and never fills definite air',
    (options) => {
      const roughness = { operator: 'roughness', depth: 2, fineDepth: 0.5, ...options };
      const [smooth, rough] = [hall(), hall(roughness)].map((stratum) =>
        caveWorld({ seed: 6, strata: [stratum] }).field.sample(points),
      );
      expect(smooth.filter((value, at) => value <= 0 && rough[at] > 0).length).toBeGreaterThan(100);
      const filled = smooth.filter((value, at) => value > 0 && rough[at] <= 0);
      expect(filled.length).toBeGreaterThan(100);
      expect(largest(filled)).toBeLessThanOrEqual(2.5);
      if (options.kind !== 'fbm')
        expect(flips(hall(roughness), hall({ ...roughness, kind: 'fbm', warp: 0 }), points)).toBeGreaterThan(100);
    },
  );

  test('two sources blend before either cuts, and sources of different archetypes mix', () => {
    const together = { ...hall(), operators: ['rock', 'slab', 'shafts', 'carve'] };
    expect(flips(together, hall(), points)).toBeGreaterThan(100);
    expect(flips(together, hall('shafts', 'carve'), points)).toBeGreaterThan(0);
  });
});

test.each([
  ['dripstone', { count: 0, rooms: [] }, { count: 20 }],
  ['scallops', { depth: 0, rooms: [] }, { depth: 0.6 }],
])('some rooms can have their own values for %s', (name, none, own) => {
  const points = pointsIn('tunnels');
  const withShare = (share) => ({ archetype: 'tunnels', tune: { [name]: { ...none, rooms: [{ share, ...own }] } } });
  const [never, some, all] = [0, 0.5, 1].map((share) =>
    flips({ archetype: 'tunnels', tune: { [name]: none } }, withShare(share), points),
  );
  expect(never).toBe(0);
  expect(some).toBeGreaterThan(0.15 * all);
  expect(some).toBeLessThan(0.85 * all);
});

describe('across every archetype and boundary', () => {
  const world = caveWorld({ seed: 9, strata: MIXED_STRATA });
  const { field } = world;
  const candidates = pointsBetween(wholeDepth(world), 40_000, { reach: 60 });
  const values = field.sample(candidates);
  const onWalls = chunks(candidates, 3).filter((_, at) => Math.abs(values[at]) < 0.3);

  test('the gradient matches float64 central differences', () => {
    const angles = onWalls.slice(0, 150).map((point) => {
      const uniforms = field.program.uniforms(0, {
        min: plus(point, [1, 1, 1], -0.1),
        max: plus(point, [1, 1, 1], 0.1),
      });
      const value = evaluator(VALUE.routine(field.program), uniforms, 'float64');
      return degreesBetween(
        [...field.sampleGradient(point).subarray(0, 3)],
        centralDifference((at) => value(at)[0], point),
      );
    });
    expect(angles).toHaveLength(150);
    expect(quantile(angles, 0.98)).toBeLessThan(0.1);
  });

  test('the value is continuous: the largest step along a line shrinks with the spacing', () => {
    const lines = onWalls
      .slice(0, 200)
      .map((point, at) => [plus(point, [3, at % 2 ? 9 : -9, 2], -1), plus(point, [3, at % 2 ? 9 : -9, 2])]);
    const steepest = ([from, to]) => {
      const along = Array.from({ length: 101 }, (_, step) => plus(from, times(minus(to, from), step / 100)));
      const samples = field.sample(along.flat());
      const steps = along.slice(1).map((_, at) => Math.abs(samples[at + 1] - samples[at]));
      const at = steps.indexOf(largest(steps));
      return { step: steps[at], ends: [along[at], along[at + 1]] };
    };
    const slopes = lines.map((line) => {
      const { step, ends } = steepest(steepest(line).ends);
      return step / norm(minus(...ends));
    });
    // Over 2 mm, a jump of even 10 cm would show as a slope of 50.
    expect(largest(slopes)).toBeLessThan(50);
  });
});

test('mouths lie in open air, 15 to 60 m from the spine and 60 m apart, whatever the seed', () => {
  for (let seed = 1; seed <= 20; seed++) {
    const { field, strata } = caveWorld({ seed, strata: MIXED_STRATA });
    for (const { top, bottom, arrival, departure, hub } of strata) {
      expect(Math.min(...field.sample([...arrival, ...departure, ...hub]))).toBeGreaterThan(1);
      expect(Math.hypot(arrival[0] - departure[0], arrival[2] - departure[2])).toBeGreaterThanOrEqual(60);
      for (const [x, y, z] of [arrival, departure])
        expect([Math.hypot(x, z) >= 15 && Math.hypot(x, z) <= 60, bottom < y && y < top]).toEqual([true, true]);
    }
  }
});

test('formations in a row share their code', () => {
  const lengthWith = (...formations) => {
    const { program } = caveWorld({ strata: [{ operators: ['rock', 'rooms', 'carve', ...formations] }] }).field;
    return VALUE.routine(program).body.length;
  };
  expect(lengthWith('pits')).toBeGreaterThan(lengthWith());
  expect(lengthWith('pits', 'arches', 'dripstone')).toBe(lengthWith('pits'));
});
