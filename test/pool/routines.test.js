import { buildChunk, caveWorld } from 'terrella/caves';
import { expect, test, vi } from 'vitest';
import { RoutineShelf } from '../../src/pool/routines.ts';
import { fingerprint, triangleCount } from '../support/chunks.js';
import { testPool, watchWorkers } from '../support/pool.js';

const world = caveWorld({ seed: 2, strata: ['maze'] });
const request = { place: world.strata[0].arrival.map((metres) => Math.floor(metres / 8)), coarser: [[1, 0, 0]] };
const specsOf = (routines) => [...routines.keys()].map((name) => name.split(' ')[0]).sort();
const CHUNK_SPECS = ['boundIn', 'column', 'columnBound', 'shade', 'valueIn'];

/** Answers a job as a worker that has just started would. */
async function answerAfresh(field, routines) {
  vi.resetModules();
  const { answer } = await import('../../src/pool/answer.ts');
  return structuredClone(await answer({ kind: 'chunk', subject: JSON.stringify(field), request, routines }));
}

test("a worker that is sent another's routines traces none, and meshes the same bits", async () => {
  const first = await answerAfresh(world.field, new Map());
  expect(specsOf(first.routines)).toEqual(CHUNK_SPECS);
  const second = await answerAfresh(world.field, first.routines);
  expect(second.routines.size).toBe(0);
  expect(triangleCount([second.result])).toBeGreaterThan(0);
  expect(fingerprint(second.result)).toBe(fingerprint(buildChunk(world, request)));

  const other = caveWorld({ seed: 2, strata: ['shafts'] });
  const third = await answerAfresh(other.field, first.routines);
  expect(fingerprint(third.result)).toBe(fingerprint(buildChunk(other, request)));
});

test('a shelf gives each worker each routine once, and none of its own', () => {
  const [shelf, a, b] = [new RoutineShelf(), {}, {}];
  shelf.add(a, new Map([['shade', 1]]));
  expect([a, b, b].map((worker) => [...shelf.takeFor(worker).keys()])).toEqual([[], ['shade'], []]);
});

test("a pool sends a late worker the first one's routines", async () => {
  const [workers, pool] = [watchWorkers(), testPool({ workers: 2 })];
  const mesh = () => pool.submit('chunk', world.field, request);
  const alone = await mesh();
  const post = vi.spyOn(MessagePort.prototype, 'postMessage');
  const together = await Promise.all([mesh(), mesh()]);
  const sent = post.mock.calls.flatMap(([message]) =>
    message?.task?.routines ? [specsOf(message.task.routines)] : [],
  );
  post.mockRestore();
  expect(workers).toHaveLength(2);
  expect(sent).toEqual([[], CHUNK_SPECS]);
  expect(together.map(fingerprint)).toEqual([alone, alone].map(fingerprint));
});
