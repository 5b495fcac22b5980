import { caveWorld } from 'terrella/caves';
import { expect, test, vi } from 'vitest';
import { BORE } from '../../src/caves/measures.ts';
import { STENCIL, surveyStratum } from '../../src/caves/survey/free-space.ts';
import { findRoute } from '../../src/caves/survey/route.ts';
import { Program } from '../../src/field/program/program.ts';
import { PLAYER } from '../../src/world/measures.ts';
import { CAVE_ARCHETYPES } from '../support/caves.js';

const NEAR = { radius: 64 };
const tunnels = caveWorld({ seed: 3, strata: ['tunnels'] });
const [{ arrival, departure, top, bottom }] = tunnels.strata;
const middle = (top + bottom) / 2;
const between = (a, b) => b.map((part, axis) => part - a[axis]);

/** Solid rock, but for a tube between the mouths. */
const blank = tunnels.edit({ brush: 'box', mode: 'fill', center: [0, middle, 0], size: [400, 100, 400] });
const tube = (radius) => ({ brush: 'capsule', from: arrival, to: departure, radius });

test('the stencil encloses the capsule, and passes any guaranteed bore', () => {
  expect(STENCIL.reach / Math.SQRT2).toBeGreaterThanOrEqual(PLAYER.radius);
  expect(2 * STENCIL.rise).toBeGreaterThanOrEqual(PLAYER.height);
  expect(Math.hypot(STENCIL.reach + 0.25, STENCIL.rise + 0.25, 0.25)).toBeLessThan(BORE);
  expect(blank.edit(tube(BORE)).audit(NEAR)[0].reachesDeparture).toBe(true);
});

test('a tube too low to stand in does not join the mouths', () => {
  const mouths = [arrival, departure].map((center) => ({ brush: 'sphere', center, radius: 3 }));
  const world = blank.edit([...mouths, tube(0.8)]);
  expect(world.audit(NEAR)[0]).toMatchObject({ reachesDeparture: false, components: 2 });
  expect(findRoute(world, 0, 64)).toBeUndefined();
});

test('a departure that is walled off is reported', () => {
  const shell = (mode, radius) => ({ brush: 'sphere', mode, center: departure, radius });
  expect(tunnels.audit(NEAR)[0].reachesDeparture).toBe(true);
  expect(tunnels.edit([shell('fill', 4), shell('dig', 3.2)]).audit(NEAR)[0].reachesDeparture).toBe(false);
});

test('a sealed pocket counts by its volume, and one cut by the edge is left out', () => {
  // Square to the line between the mouths, so that the tube meets neither pocket.
  const [x, , z] = between(arrival, departure);
  const aside = (distance) =>
    [-z, 0, x].map((part, axis) => (axis === 1 ? middle : Math.round((part * distance) / Math.hypot(x, z))));
  const pocket = (distance) => ({ brush: 'box', center: aside(distance), size: [10.4, 10.4, 10.4] });
  const [alone] = blank.edit(tube(3)).audit(NEAR);
  const [found] = blank.edit([tube(3), pocket(36), pocket(-64)]).audit(NEAR);
  expect(alone).toMatchObject({ reachesDeparture: true, components: 1, largestShare: 1, leftOut: { components: 0 } });
  expect(found).toMatchObject({ reachesDeparture: true, components: 2, leftOut: { components: 1 } });
  expect(found.volume - alone.volume).toBe(9.5 * 8.5 * 9.5);
  expect(found.largestShare).toBe(alone.volume / found.volume);
});

test('a stratum with no room reports none', () => {
  expect(blank.audit(NEAR)[0]).toMatchObject({ reachesDeparture: false, components: 0, volume: 0, largestShare: 0 });
});

test('a finer spacing agrees', () => {
  const [[coarse], [fine]] = [0.5, 0.25].map((spacing) => tunnels.audit({ radius: 56, spacing }));
  expect([coarse.reachesDeparture, fine.reachesDeparture]).toEqual([true, true]);
  expect(fine.volume / coarse.volume).toBeCloseTo(1, 1);
  expect(fine.largestShare).toBeCloseTo(coarse.largestShare, 1);
});

test('the route joins the mouths near the floor, and the capsule can be swept along it', () => {
  const route = findRoute(tunnels, 0, 64);
  expect(Math.hypot(...between(route[0], arrival))).toBeLessThan(0.5);
  expect(Math.hypot(...between(route.at(-1), departure))).toBeLessThan(0.5);
  const steps = route.slice(1).map((point, at) => between(route[at], point));
  expect(steps.length).toBeGreaterThan(80);
  const blocked = steps.filter((step, at) =>
    [-1, 0, 1].some((end) => {
      const [x, y, z] = route[at];
      const center = [x, y + end * (PLAYER.height / 2 - PLAYER.radius), z];
      return tunnels.sweepSphere(center, step, PLAYER.radius, { maxDistance: Math.hypot(...step) });
    }),
  );
  expect(blocked).toEqual([]);
  const heights = route.map((point) => tunnels.raycast(point, [0, -1, 0]).distance).sort((a, b) => a - b);
  expect(heights[heights.length >> 1]).toBeLessThan(2.2);
});

test.each(CAVE_ARCHETYPES)('%s is connected, with its disturbances', (archetype) => {
  const [found] = caveWorld({ seed: 101, strata: [archetype] }).audit(NEAR);
  expect(found.reachesDeparture).toBe(true);
  expect(found.largestShare).toBeGreaterThanOrEqual(0.97);
});

test('strata with gradient and interleaved boundaries are connected', () => {
  const strata = [{ archetype: 'maze', boundary: 'gradient' }, { archetype: 'plain', boundary: 'interleaved' }, 'maze'];
  const audits = caveWorld({ seed: 5, strata }).audit({ radius: 72 });
  expect(audits.map(({ reachesDeparture }) => reachesDeparture)).toEqual([true, true, true]);
  expect(audits.filter(({ largestShare }) => largestShare < 0.97)).toEqual([]);
});

test('bad options are refused', () => {
  expect(() => tunnels.audit({ spacing: 1 })).toThrow('audit: spacing is 1; expected one of 0.5, 0.25');
  const tall = caveWorld({ strata: [{ height: 512 }] });
  expect(() => tall.audit({ radius: 256, spacing: 0.25 })).toThrow('give a smaller radius or a wider spacing');
  expect(() => tunnels.audit({ radius: 10 })).toThrow('radius is 10; expected a number from 56');
});

test('a route samples less than half of what an audit does, and none is found to a walled departure in a hall', () => {
  const hall = caveWorld({ seed: 2, strata: ['plain'] });
  const samplesOf = (action) => {
    const run = vi.spyOn(Program.prototype, 'run');
    action();
    const counts = run.mock.calls.map(([{ name, signature }, , [inputs]]) =>
      name === 'valueIn' ? inputs.length / signature.inputs[0] : 0,
    );
    run.mockRestore();
    return counts.reduce((sum, count) => sum + count, 0);
  };
  const routed = samplesOf(() => expect(findRoute(hall, 0, 64)).toBeDefined());
  expect(routed).toBeGreaterThan(0);
  expect(routed).toBeLessThan(samplesOf(() => surveyStratum(hall, 0, { radius: 64, spacing: 0.5 })) / 2);

  const shell = (mode, radius) => ({ brush: 'sphere', mode, center: hall.strata[0].departure, radius });
  expect(findRoute(hall.edit([shell('fill', 4), shell('dig', 3.2)]), 0, 64)).toBeUndefined();
});
