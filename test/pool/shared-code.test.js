import { Worker } from 'node:worker_threads';
import { buildChunk, caveWorld } from 'terrella/caves';
import { expect, test, vi } from 'vitest';
import { CodeShelf } from '../../src/pool/shared-code.ts';
import { fingerprint, triangleCount } from '../support/chunks.js';
import { testPool, watchWorkers } from '../support/pool.js';

const world = caveWorld({ seed: 2, strata: ['maze'] });
const request = { place: world.strata[0].arrival.map((metres) => Math.floor(metres / 8)), coarser: [[1, 0, 0]] };
const specsOf = (code) => [...code.keys()].map((name) => name.split(' ')[0]).sort();
const CHUNK_SPECS = ['boundIn', 'column', 'columnBound', 'columnCount', 'shade', 'valueIn'];

/** Answers a job as a worker that has just started would. */
async function answerAfresh(field, code) {
  vi.resetModules();
  const { answer } = await import('../../src/pool/answer.ts');
  return structuredClone(await answer({ kind: 'chunk', subject: JSON.stringify(field), request, code }));
}

test("a worker that is sent another's code compiles nothing, and meshes the same bits", async () => {
  const first = await answerAfresh(world.field, new Map());
  expect(specsOf(first.code)).toEqual(CHUNK_SPECS);
  const second = await answerAfresh(world.field, first.code);
  expect(second.code.size).toBe(0);
  expect(triangleCount([second.result])).toBeGreaterThan(0);
  expect(fingerprint(second.result)).toBe(fingerprint(buildChunk(world, request)));

  const other = caveWorld({ seed: 2, strata: ['shafts'] });
  const third = await answerAfresh(other.field, first.code);
  expect(fingerprint(third.result)).toBe(fingerprint(buildChunk(other, request)));
});

test('a shelf gives each worker each kernel once, and none of its own', () => {
  const [shelf, a, b] = [new CodeShelf(), {}, {}];
  shelf.add(a, new Map([['shade', 1]]));
  expect([a, b, b].map((worker) => [...shelf.takeFor(worker).keys()])).toEqual([[], ['shade'], []]);
});

test("a pool sends a late worker the first one's code", async () => {
  const [workers, pool] = [watchWorkers(), testPool({ workers: 2 })];
  const mesh = () => pool.submit('chunk', world.field, request);
  const alone = await mesh();
  const post = vi.spyOn(Worker.prototype, 'postMessage');
  const together = await Promise.all([mesh(), mesh()]);
  const sent = post.mock.calls.flatMap(([message]) => (message?.code ? [specsOf(message.code)] : []));
  post.mockRestore();
  expect(workers).toHaveLength(2);
  expect(sent).toEqual([[], CHUNK_SPECS]);
  expect(together.map(fingerprint)).toEqual([alone, alone].map(fingerprint));
});
