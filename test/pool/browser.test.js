import { rmSync } from 'node:fs';
import { buildBody, planet } from 'terrella';
import { box, intersect, sphere } from 'terrella/field';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launchChromium, makeProject, SERVE } from '../support/browser.js';
import { twist } from '../support/fields.js';
import { hashes } from '../support/pool.js';
import { lacks } from '../support/programs.js';

const SCRIPT = `
  import { InputError, planet } from 'terrella';
  import { box, intersect, plane, sphere } from 'terrella/field';
  import { createPool } from 'terrella/pool';
  import { twist } from './fields.js';

  const workers = [];
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      workers.push(this);
    }
  };
  async function hashes(mesh) {
    const entries = Object.entries(mesh).map(async ([name, array]) => {
      const digest = [...new Uint8Array(await crypto.subtle.digest('SHA-256', array))];
      return [name, array.constructor.name + ' ' + digest.map((byte) => byte.toString(16).padStart(2, '0')).join('')];
    });
    return Object.fromEntries(await Promise.all(entries));
  }
  const outcomesOf = (builds) => Promise.all(builds.map((build) => build.then(hashes, (error) => error.message)));
  window.kit = { InputError, planet, box, intersect, plane, sphere, createPool, twist, workers, outcomesOf };`;

const SMALL = { grid: 16, patch: 2 };
/** Long enough to be interrupted on any machine. No test lets it finish. */
const HUGE = { grid: 64, patch: 8 };
const ballHashes = () => hashes(buildBody(sphere(), SMALL));

describe.skipIf(lacks('chromium'))('in Chromium', () => {
  let browser, folder;
  beforeAll(async () => {
    folder = makeProject(SCRIPT, ['test/support/fields.js']);
    browser = await launchChromium();
  }, 180_000);
  afterAll(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true });
  }, 180_000);

  describe.each(Object.keys(SERVE))('under %s', (mode) => {
    let server;
    beforeAll(async () => void (server = await SERVE[mode](folder)), 180_000);
    afterAll(() => server?.close());

    /** Runs `action` on a fresh page, which must raise no error of its own. */
    async function inPage(action) {
      const page = await browser.newPage();
      const errors = [];
      page.on('pageerror', (error) => errors.push(error.message));
      await page.goto(server.resolvedUrls.local[0], { timeout: 0 });
      expect(errors).toEqual([]);
      const result = await page.evaluate(`(${action})(kit, ${JSON.stringify({ SMALL, HUGE })})`);
      await page.close();
      expect(errors).toEqual([]);
      return result;
    }

    test('whole and split builds have the bits that Node gives, with no isolation headers', async () => {
      const found = await inPage(async (kit, { SMALL }) => {
        const pool = kit.createPool({ workers: 2 });
        const bodies = [
          kit.planet({ preset: 'mars', seed: 7 }),
          kit.intersect(kit.twist(kit.box(), { seed: 4 }), kit.sphere({ radius: 2 })),
        ];
        const builds = [false, true].flatMap((split) => bodies.map((body) => pool.buildBody(body, SMALL, { split })));
        return [await kit.outcomesOf(builds), kit.workers.length, globalThis.crossOriginIsolated];
      });
      const bodies = [planet({ preset: 'mars', seed: 7 }), intersect(twist(box(), { seed: 4 }), sphere({ radius: 2 }))];
      const expected = bodies.map((body) => hashes(buildBody(body, SMALL)));
      expect(found).toEqual([[...expected, ...expected], 2, false]);
    });

    test('a cancelled build, a refusal and a dead worker each fail one job', async () => {
      const found = await inPage(async (kit, { SMALL, HUGE }) => {
        const [pool, moon, controller] = [
          kit.createPool({ workers: 1 }),
          kit.planet({ preset: 'moon' }),
          new AbortController(),
        ];
        const outcomes = await kit.outcomesOf([
          pool.buildBody(moon, HUGE, {
            signal: controller.signal,
            onProgress: () => controller.abort(new Error('stale')),
          }),
          pool
            .buildBody(kit.plane(), SMALL)
            .catch((error) => Promise.reject(new Error(error instanceof kit.InputError))),
          pool.buildBody(moon, HUGE, { onProgress: () => kit.workers[0].terminate() }),
          pool.buildBody(kit.sphere(), SMALL),
          pool.buildBody(moon, HUGE, { onProgress: () => pool.dispose() }),
        ]);
        return [outcomes, kit.workers.length];
      });
      const [died, disposed] = ['a worker died', 'the pool was disposed'].map((text) => expect.stringContaining(text));
      expect(found).toEqual([['stale', 'true', died, ballHashes(), disposed], 2]);
    });
  });
});
