import { buildChunk, caveWorld } from 'terrella/caves';
import { scale, translate } from 'terrella/field';
import { buildChunk as buildAnyChunk } from 'terrella/world';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Program } from '../../src/field/program/program.ts';
import { CAVE_ARCHETYPES } from '../support/caves.js';
import { countEdges, fingerprint, placesBetween, STEPS, triangleCount } from '../support/chunks.js';

afterEach(() => vi.restoreAllMocks());

/** The words of uniforms that an action packs, which grow with the rows that it gathers. */
function wordsPacked(action) {
  const uniforms = vi.spyOn(Program.prototype, 'uniforms');
  action();
  const packings = new Set(uniforms.mock.results.map(({ value }) => value));
  uniforms.mockRestore();
  return [...packings].reduce((sum, { length }) => sum + length, 0);
}

const world = caveWorld({ seed: 3 });

test.each([...CAVE_ARCHETYPES.map((name) => [[name]]), [['surface', 'tunnels', 'crystal']]])(
  'in %j, a chunk of level 8 packs less than one of level 4, and no level between packs over three times as much',
  (strata) => {
    const own = caveWorld({ seed: 3, strata });
    const [near, ...far] = [4, 6, 7, 8].map((level) =>
      wordsPacked(() => buildChunk(own, { level, place: [1, -1, 2] })),
    );
    expect(far.at(-1)).toBeGreaterThan(0);
    expect(far.at(-1)).toBeLessThan(near);
    expect(Math.max(...far)).toBeLessThan(3 * near);
  },
);

test('a cave world is simplified under other nodes too, by its own metres', () => {
  const place = [1, -1, 2];
  const moved = translate(world.field, [64, 0, 0]);
  const [near, far] = [4, 8].map((level) => wordsPacked(() => buildAnyChunk(moved, { level, place })));
  expect(far).toBeLessThan(near);
  const [plain, doubled] = [
    buildChunk(world, { level: 6, place }),
    buildAnyChunk(scale(world.field, 2), { level: 7, place }),
  ];
  expect(doubled.indices).toEqual(plain.indices);
});

test("the land of a distant chunk is the whole field's", () => {
  const [whole, simplified] = [{ level: 5, voxel: 0.5 }, { level: 6 }].map((cells) => {
    const { origin, positions } = buildChunk(world, { ...cells, place: [1, -1, 2] });
    return positions.filter((_, at) => origin[1] + positions[at - (at % 3) + 1] > world.strata[0].bottom + 16);
  });
  expect(whole.length / 3).toBeGreaterThan(500);
  expect(simplified).toEqual(whole);
});

test('a level below 6 keeps what its cells are too wide for', () => {
  const maze = caveWorld({
    seed: 3,
    strata: [{ archetype: 'maze', disturbances: { chasms: 0, bridges: 0, ridges: 0 } }],
  });
  // The same cells, 16 m wide, on the same ground.
  const [whole, simplified] = [{ level: 5, voxel: 0.5 }, { level: 6 }].map((cells) =>
    buildChunk(maze, { ...cells, place: [1, -1, 2] }),
  );
  expect(triangleCount([whole])).toBeGreaterThan(100);
  expect(triangleCount([simplified])).toBe(0);
});

describe.each([4, 5, 6, 7])('between levels %i and the next', (level) => {
  const width = 8 << level;
  const mesh = (verdicts) => [
    buildChunk(world, { level: level + 1, place: [1, -1, 0], verdicts }),
    ...placesBetween([1, -2, 0], [1, -1, 1]).map((place) =>
      buildChunk(world, { level, place, coarser: STEPS.filter(([x]) => x === 1), verdicts }),
    ),
  ];
  const within = (part, least, greatest) => part > least + width / 8 && part < greatest - width / 8;
  const isInside = ([x, y, z]) =>
    within(x, width, 4 * width) && within(y, -2 * width, width / 16) && within(z, 0, 2 * width);

  test('no edge is open, and verdicts change no bit', () => {
    const chunks = mesh(true);
    const { open, mixed } = countEdges(chunks, isInside);
    expect(open).toBe(0);
    expect(mixed).toBeGreaterThan(0);
    expect(mesh(false).map(fingerprint)).toEqual(chunks.map(fingerprint));
  });
});
