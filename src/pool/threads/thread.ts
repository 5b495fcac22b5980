/** What a back end provides. `#thread` in package.json picks the one for Node or the one for browsers. */
import type { Job, Reply } from '../answer.ts';

/** One worker, which is given one job at a time. */
export interface Thread {
  /** Rejects only if the worker dies or is ended. A job's own failure is in the reply. */
  run(job: Job, transfer: Transferable[]): Promise<Reply>;
  end(): Promise<void>;
}

/** `onDeath` is called, perhaps more than once, when the worker can take no more jobs. It must then be ended. */
export type StartThread = (onDeath: () => void) => Thread;
