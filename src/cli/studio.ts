/** Draws and encodes a command's picture together with workers, in memory that they share. */
import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import type { Field } from '../field/field.ts';
import type { Studio } from '../export/files.ts';
import type { Image } from '../export/image.ts';
import { readExport, type ExportOptions } from '../export/options.ts';
import { runBand, type Drawing } from '../export/preview/passes.ts';
import type { Pool } from '../pool/pool.ts';
import type { OpenPool } from './terminal/progress.ts';

const JOBS_MODULE = new URL('./picture-jobs.js', import.meta.url).href;

/** A smaller picture is drawn before a worker could start. */
const LEAST_SHARED_SIZE = 768;
/** Each band goes through all the triangles, so more than this gain little. */
const MOST_BANDS = 4;

/** It starts its workers at once, so that they are ready when the mesh is. The calling thread draws a band too. */
function sharedStudio(pool: Pool, subject: Field): Studio {
  const bands = Math.min(pool.workers, MOST_BANDS);
  const others = Array.from({ length: bands - 1 }, (_, band) => band + 1);
  const submit = <Result>(kind: string, request?: unknown): Promise<Result> => {
    const result = pool.submitFrom<Result>(JOBS_MODULE, kind, subject, request);
    // If the command fails first, nobody waits for this.
    result.catch(() => {});
    return result;
  };
  const started = Promise.allSettled(others.map(() => submit('start')));
  return {
    memory: SharedArrayBuffer,
    async draw(drawing: Drawing<Image>): Promise<Image> {
      await started;
      let step = drawing.next();
      for (; !step.done; step = drawing.next()) {
        const pass = step.value;
        const running = others.map((band) => submit('band', { pass, band, bands }));
        // The jobs are sent on the next turn of the event loop.
        await setImmediate();
        runBand(pass, 0, bands);
        await Promise.all(running);
      }
      return step.value;
    },
    async encode(image, meanwhile) {
      const png = submit<Uint8Array>('png', image);
      await setImmediate();
      return Promise.all([png, meanwhile()]);
    },
  };
}

/** Undefined if the picture is better drawn on one thread. */
export async function studioFor(options: ExportOptions, subject: Field, open: OpenPool): Promise<Studio | undefined> {
  const isShared = readExport(options).size >= LEAST_SHARED_SIZE && availableParallelism() > 1;
  return isShared ? sharedStudio(await open(), subject) : undefined;
}
