import { buildChunk, caveWorld, streamCaves } from 'terrella/caves';
import { createPool } from 'terrella/pool';
import { expectAlike, stream } from './measure.js';

const WIDTH = 8;
const triangles = (chunks) => chunks.reduce((sum, { indices }) => sum + indices.length / 3, 0);

/** Sixteen columns of chunks, 500 m apart so that no one room decides the figure, through every stratum. */
function verdictsOnAndOff() {
  const world = caveWorld({ seed: 1 });
  const places = [];
  for (let column = 0; column < 16; column++) {
    for (let y = Math.floor(world.strata.at(-1).bottom / WIDTH); y * WIDTH < world.strata[0].top; y++)
      places.push([4 + 63 * (column % 4), y, 4 + 63 * (column >> 2)]);
  }
  const build = (verdicts) => places.map((place) => buildChunk(world, { place, verdicts }));
  return {
    work: "a cave world's chunks",
    against: 'our own, with verdicts off',
    target: 3,
    unit: 'ms a chunk',
    scale: 1 / places.length,
    ours: () => build(true),
    peer: () => build(false),
    check: () => expectAlike('The triangle count', triangles(build(true)), triangles(build(false)), 0),
  };
}

/** From the call that digs to the swap that shows it. Each dig is then undone, so the log never grows. */
function editAmongMany() {
  const pool = createPool({ workers: 1 });
  const random = stream(1);
  const bare = caveWorld({ seed: 1 });
  const center = bare.strata[1].arrival;
  const elsewhere = () => ({
    brush: 'sphere',
    center: [200 + 4000 * random(), -140 * random(), 4000 * random() - 2000],
    radius: 2,
  });
  const [many, few] = [10_000, 10].map((count) => {
    const world = bare.edit(Array.from({ length: count }, elsewhere));
    const added = [];
    const caves = streamCaves(world, { pool, distance: 16, onSwap: ({ add }) => added.splice(0, Infinity, ...add) });
    caves.update([center]);
    return {
      added,
      async digAndUndo() {
        for (const next of [world.edit({ brush: 'sphere', center, radius: 3 }), world]) {
          await caves.settled();
          caves.setWorld(next);
        }
        await caves.settled();
      },
    };
  });
  return {
    work: 'an edit, remeshed on a worker, with 10,000 others elsewhere',
    against: 'our own, with 10',
    target: 0.9,
    unit: 'ms an edit',
    scale: 1 / 2,
    ours: many.digAndUndo,
    peer: few.digAndUndo,
    check: () => expectAlike('The triangle count', triangles(many.added), triangles(few.added), 0),
    dispose: () => pool.dispose(),
  };
}

/** Each call meshes ground that neither side has seen, so that none of its rooms is cached. */
const farAgainstNear = (name, strata) => () => {
  const world = caveWorld({ seed: 1, strata });
  const meshing = (level, row) => {
    let calls = 0;
    return () => {
      const place = [2 * (calls % 40) - 40, -1, row + 2 * (Math.floor(calls++ / 40) % 20)];
      return buildChunk(world, { level, place });
    };
  };
  const [ours, peer] = [meshing(8, 4), meshing(4, -44)];
  return {
    work: `a cave chunk of level 8, in ${name}`,
    against: 'our own, of level 4',
    target: 1,
    unit: 'ms a chunk',
    scale: 1,
    ours,
    peer,
    check() {
      if (triangles([ours()]) === 0 || triangles([peer()]) === 0) throw new Error('A chunk has no triangles');
    },
  };
};

export const caveRows = [
  verdictsOnAndOff,
  editAmongMany,
  farAgainstNear('the default strata'),
  farAgainstNear('open land alone', ['surface']),
];

/** Flies through the middle of the surface stratum, and waits for the view every 50 m. Stops the run if it goes over budget. */
export async function flight({ metres = 10_000, budget = 8e6 } = {}) {
  const [world, pool] = [caveWorld({ seed: 1 }), createPool()];
  const height = (world.strata[0].top + world.strata[0].bottom) / 2;
  const most = { bytes: 0, shown: 0 };
  const horizons = [];
  const onSwap = () => {
    const stats = caves.stats();
    for (const key in most) most[key] = Math.max(most[key], stats[key]);
  };
  const caves = streamCaves(world, { pool, budget, voxel: 1, detail: 32, distance: 128, onSwap });
  const [start, resident] = [performance.now(), []];
  for (let x = 0; x <= metres; x += 50) {
    caves.update([[x, height, 0]]);
    await caves.settled();
    horizons.push(caves.stats().horizon);
    resident.push(process.memoryUsage.rss());
  }
  const { classified, solid, air, empty, dropped } = caves.stats();
  caves.dispose();
  await pool.dispose();
  if (most.bytes > budget) throw new Error(`The flight held ${most.bytes} bytes, over its budget of ${budget}`);

  const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;
  const halves = [resident.slice(0, resident.length >> 1), resident.slice(resident.length >> 1)];
  return [
    `A flight of ${metres / 1000} km took ${((performance.now() - start) / 1000).toFixed(0)} s, and held at most`,
    `${megabytes(most.bytes)} of its ${megabytes(budget)} budget, in up to ${most.shown} chunks.`,
    `The horizon stayed between ${Math.min(...horizons).toFixed(0)} and ${Math.max(...horizons).toFixed(0)} m.`,
    `The process peaked at ${halves.map((half) => megabytes(Math.max(...half))).join(' in the first half, and ')} in the second.`,
    `Of ${classified} chunks, ${solid} were skipped as solid, ${air} as air, ${empty} meshed but empty and ${dropped} dropped.`,
  ].join(' ');
}
