import RAPIER from '@dimforge/rapier3d-compat';
import { buildChunk, caveWorld, InputError } from 'terrella/caves';
import { describe, expect, test } from 'vitest';
import { countEdges, fingerprint, placesBetween, STEPS, triangleCount } from '../support/chunks.js';
import { testPool } from '../support/pool.js';

const STRATA = ['surface', 'tunnels'];
const world = caveWorld({ seed: 2_000_000_000, strata: STRATA });
const dig = (center, radius) => ({ brush: 'sphere', mode: 'dig', center, radius });

/** The places of a column of chunks, from the sky to the rock below the last stratum. */
const column = (x, z, width) => placesBetween([x, Math.floor(world.strata.at(-1).bottom / width) - 1, z], [x, 1, z]);

test('verdicts change no bit of any mesh, with seams or without', () => {
  const edited = world.edit([
    dig([24, -72, 16], 5),
    { brush: 'box', mode: 'fill', center: [24, -8, 16], size: [5, 9, 3] },
  ]);
  const seen = { solid: 0, air: 0, plain: 0, seamed: 0 };
  for (const level of [0, 1, 2]) {
    column(3 >> level, 2 >> level, 8 << level).forEach((place, at) => {
      for (const coarser of [[], STEPS.filter((_, step) => (step + at) % 3 === 0)]) {
        const [on, off] = [true, false].map((verdicts) => buildChunk(edited, { level, place, coarser, verdicts }));
        expect(fingerprint(on), `level ${level} at ${place}`).toBe(fingerprint(off));
        expect(off.verdict).toBe('mixed');
        if (on.verdict !== 'mixed') seen[on.verdict]++;
        seen[coarser.length > 0 ? 'seamed' : 'plain'] += triangleCount([on]);
      }
    });
  }
  for (const [what, count] of Object.entries(seen)) expect(count, what).toBeGreaterThan(0);
});

test('verdicts change no bit where only one level sees a surface beside a seam', () => {
  // Each hollow holds one sample of level 0, just inside a rim, deep in rock that level 1 proves solid.
  const hollows = placesBetween([0, 0, 0], [0, 3, 3]).map(([, y, z]) =>
    dig([0.75, -399 + 1.75 * y, 1 + 1.75 * z], 0.1),
  );
  const [on, off] = [true, false].map((verdicts) =>
    buildChunk(world.edit(hollows), { place: [0, -50, 0], coarser: [[-1, 0, 0]], verdicts }),
  );
  expect(triangleCount([on])).toBe(12 * hollows.length);
  expect(fingerprint(on)).toBe(fingerprint(off));
});

test('a chunk is the same in any order, on any worker, between those of another world, and 100 km out', async () => {
  const worlds = [world, caveWorld({ seed: 1, strata: STRATA })];
  const jobs = [column(1, 0, 8), column(12_499, -12_500, 8)]
    .flat()
    .flatMap((place, at) => worlds.map((own) => ({ own, options: { place, coarser: at % 2 ? [[0, 0, 1]] : [] } })));
  const here = jobs.map(({ own, options }) => buildChunk(own, options));
  for (const own of worlds) {
    for (const x of [1, 12_499]) {
      const some = here.filter(({ place }, at) => place[0] === x && jobs[at].own === own);
      expect(triangleCount(some)).toBeGreaterThan(1000);
    }
  }

  const pool = testPool({ workers: 1 });
  const there = await Promise.all(
    jobs.toReversed().map(({ own, options }) => pool.submit('chunk', own.field, options)),
  );
  expect(there.toReversed().map(fingerprint)).toEqual(here.map(fingerprint));
});

describe.each([
  ['at the spine', 0],
  ['100 km out', 99_936],
])('three levels %s', (_, out) => {
  const voxel = 0.5;
  const [width, corner] = [32 * voxel, [out - (out % 64), -64, -(out - (out % 64))]];
  // Eight chunks of level 2 meet at the corner. One is split, and then that child which touches no other of them.
  const inner = corner.map((part) => part + 2 * width);
  const under = (level, start, span) =>
    placesBetween([0, 0, 0], [span, span, span]).map((step) => ({
      level,
      place: step.map((part, axis) => part + start[axis] / (width << level)),
    }));
  const leaves = [
    ...under(
      2,
      corner.map((part) => part - 4 * width),
      1,
    ).slice(0, -1),
    ...under(1, corner, 1).slice(0, -1),
    ...under(0, inner, 1),
  ].map((leaf) => ({ ...leaf, place: leaf.place.map((part) => part + 0) }));
  const holds = ({ level, place }, point) =>
    point.every((part, axis) => Math.floor(part / (width << level)) === place[axis]);
  const coarserThan = ({ level, place }) =>
    STEPS.filter((step) => {
      const middle = step.map((part, axis) => (place[axis] + part + 0.5) * (width << level));
      return leaves.some((other) => other.level > level && holds(other, middle));
    });
  const mesh = (own, seams = coarserThan) =>
    leaves.map((leaf) => buildChunk(own, { ...leaf, voxel, coarser: seams(leaf) }));
  const isInside = (point) => point.every((part, axis) => Math.abs(part - corner[axis]) < 4 * width - 8 * voxel);

  test('leave no open edge, before or after digs on chunk corners; without seams they do', () => {
    const corners = [corner, inner, inner.map((part) => part + width)];
    const filled = world.edit({ brush: 'box', mode: 'fill', center: inner, size: [25, 25, 25] });
    const dug = filled.edit(corners.map((center) => dig(center, 5.3)));
    const [before, after] = [mesh(world), mesh(dug)].map((chunks) => countEdges(chunks, isInside));
    for (const { open, mixed, joined } of [before, after]) {
      expect(open).toBe(0);
      expect(mixed).toBeGreaterThan(0);
      expect(joined).toBeGreaterThan(mixed);
    }
    expect(after.mixed).not.toBe(before.mixed);
    expect(
      countEdges(
        mesh(dug, () => []),
        isInside,
      ).open,
    ).toBeGreaterThan(100);
  });
});

test('a dug sphere has its radius, and faces its centre', () => {
  const center = [4, -396, 4];
  const { origin, positions, normals, indices } = buildChunk(world.edit(dig(center, 3)), { place: [0, -50, 0] });
  const offset = (vertex) => center.map((part, axis) => origin[axis] + positions[3 * vertex + axis] - part);
  const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  let volume = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((end) => offset(indices[at + end]));
    volume += dot(a, [b[1] * c[2] - b[2] * c[1], b[2] * c[0] - b[0] * c[2], b[0] * c[1] - b[1] * c[0]]) / 6;
    expect(dot(a, normals.subarray(3 * indices[at]))).toBeCloseTo(-3, 1);
  }
  expect(volume / ((-4 / 3) * Math.PI * 27)).toBeCloseTo(1, 1);
});

test('a Rapier ball comes to rest on a chunk where raycast finds the floor', async () => {
  await RAPIER.init();
  const radius = 0.3;
  // Under a dig, the floor is a bowl. At a spawn point it is the cave's own.
  const dug = world.edit(dig([4, -396, 4], 3));
  for (const start of [[5, -396, 3.5], dug.spawnPoint({ stratum: 1 })]) {
    const physics = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
    const [least, greatest] = [-1, 1].map((step) => start.map((part) => Math.floor(part / 8) + step));
    for (const place of placesBetween(least, greatest)) {
      const { origin, positions, indices } = buildChunk(dug, { place });
      if (indices.length > 0)
        physics.createCollider(RAPIER.ColliderDesc.trimesh(positions, indices).setTranslation(...origin));
    }
    const from = [start[0], start[1] + radius, start[2]];
    const ball = physics.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic()
        .setTranslation(...from)
        .lockRotations()
        .setCcdEnabled(true),
    );
    physics.createCollider(RAPIER.ColliderDesc.ball(radius).setFriction(4), ball);
    for (let step = 0; step < 600; step++) physics.step();

    const { x, y, z } = ball.translation();
    const floor = dug.raycast([x, y, z], [0, -1, 0]);
    expect(Math.hypot(...Object.values(ball.linvel()))).toBeLessThan(0.01);
    // On a slope the ball touches to one side of its lowest point. The mesh is within a quarter of a voxel of the field.
    expect(Math.abs(floor.distance * floor.normal[1] - radius)).toBeLessThan(0.25 / 4);
    physics.free();
  }
});

test.each([
  [{ place: [12_501, 0, 0] }, /buildChunk: chunk \[12501, 0, 0\] of level 0 lies past the limit, 100000 m/],
  [{ level: 3, place: [0, 0, -1564] }, /chunk \[0, 0, -1564\] of level 3 lies past the limit/],
  [{ place: [0.5, 0, 0] }, /place is \[0.5, 0, 0\]; expected three whole numbers/],
  [{ place: [0, 0, 0], voxel: 0.3 }, /voxel is 0.3; expected one of 0.0625/],
  [{ place: [0, 0, 0], coarser: [[0, 0, 0]] }, /coarser\[0\] is \[0, 0, 0\]; expected the step to a neighbour/],
  [{}, /place is missing/],
])('%j is refused', (options, message) => {
  expect(() => buildChunk(world, options)).toThrow(InputError);
  expect(() => buildChunk(world, options)).toThrow(message);
});
