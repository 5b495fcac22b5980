import type { Work } from '../field/program/work.ts';
import { InputError } from '../input/error.ts';
import { withErrorContext, readRecord } from '../input/record.ts';
import { estimateTriangles, fieldOf, type Body } from '../mesh/body/request.ts';
import type { Mesh } from '../mesh/body/mesh.ts';
import { BUILD_PARAMETERS, type BuildOptions } from '../mesh/body/options.ts';
import type { Kind, RequestOf, ResultOf, SubjectOf } from './jobs.ts';
import { CONTROL_PARAMETERS, readWorkers, type BuildControl, type PoolOptions } from './options.ts';
import type * as Spread from './spread.ts';
import type { Subject } from './subjects.ts';
import { Tasks, type Task, type TaskOptions } from './tasks.ts';
import { WorkerQueue } from './worker-queue.ts';

/** A smaller body is not worth splitting across workers, since each must compile its kernels. */
const LARGE_TRIANGLES = 200_000;

/** Only work that is split runs the mesher on the calling thread, so it is loaded then. */
const loadSpread = (): Promise<typeof Spread> => import('./spread.ts');

/** Workers that build bodies, to the same bits as the calling thread would. */
export class Pool {
  readonly #queue: WorkerQueue;
  readonly #tasks = new Tasks();
  #disposal?: Promise<void>;

  /** @internal */
  constructor(workers: number) {
    this.#queue = new WorkerQueue(workers);
  }

  /** @internal */
  get workers(): number {
    return this.#queue.size;
  }

  /** The mesh that `buildBody` gives. Bad input rejects the promise, as any other failure does. */
  async buildBody(body: Body, options?: BuildOptions, control?: BuildControl): Promise<Mesh> {
    const { field, settings, split, ...taskOptions } = withErrorContext('buildBody', () => ({
      field: fieldOf(body),
      // This makes a plain copy, since the caller may change the options later, or pass a framework's proxy.
      settings: readRecord(BUILD_PARAMETERS, options),
      ...readRecord(CONTROL_PARAMETERS, control),
    }));

    return this.#start(taskOptions, async (task) => {
      // Yield once, so that builds requested together are all counted before deciding whether to split any.
      await Promise.resolve();
      task.signal.throwIfAborted();
      try {
        if (split ?? this.#isWorthSplitting(settings))
          return await (await loadSpread()).spreadBody(this.#queue, task, field, settings);
        // Open a MessageChannel only for progress or cancellation, since it costs as much as building a small body.
        const isWatched = taskOptions.onProgress ?? taskOptions.signal;
        return await this.#queue[isWatched ? 'runLong' : 'runShort'](task, 'body', field, () => settings);
      } catch (error) {
        throw error instanceof InputError ? new InputError(`buildBody: ${error.message}`, error.path) : error;
      }
    });
  }

  /**
   * Drives `work` on this thread, with its evaluations on the workers.
   * @internal
   */
  run<Result>(work: Work<Result>, control: TaskOptions = {}): Promise<Result> {
    return this.#start(control, async (task) => (await loadSpread()).spread(this.#queue, task, work));
  }

  /**
   * Runs one short job on one worker. If it is cancelled while it waits, no worker ever sees it.
   * @internal
   */
  submit<Of extends Kind>(
    kind: Of,
    subject: SubjectOf<Of>,
    request: RequestOf<Of>,
    control: TaskOptions = {},
  ): Promise<ResultOf<Of>> {
    return this.#start(control, (task) => this.#queue.runShort(task, kind, subject, () => request));
  }

  /**
   * The same for a long job, which its worker drops if it is cancelled.
   * @internal
   */
  submitLong<Of extends Kind>(
    kind: Of,
    subject: SubjectOf<Of>,
    request: RequestOf<Of>,
    control: TaskOptions = {},
  ): Promise<ResultOf<Of>> {
    return this.#start(control, (task) => this.#queue.runLong(task, kind, subject, () => request));
  }

  /**
   * Runs a short job from the `JOBS` of the module at a URL, which only Node's workers can load. That keeps the code of
   * one command out of every other worker, and out of browsers' bundles.
   * @internal
   */
  submitFrom<Result>(module: string, kind: string, subject: Subject, request: unknown): Promise<Result> {
    return this.#start({}, (task) => this.#queue.runFrom(task, module, kind, subject, request));
  }

  /** Rejects every unfinished build and ends the workers. Calling it again does no harm. */
  dispose(): Promise<void> {
    this.#tasks.failAll(new Error('the pool was disposed before this build finished'));
    return (this.#disposal ??= this.#queue.dispose());
  }

  /** Splitting puts part of a build on the calling thread, which pays only with two workers for each build. */
  #isWorthSplitting(options: BuildOptions): boolean {
    return 2 * this.#tasks.outstanding <= this.#queue.size && estimateTriangles(options) >= LARGE_TRIANGLES;
  }

  #start<Result>(control: TaskOptions, action: (task: Task) => Promise<Result>): Promise<Result> {
    if (this.#disposal) return Promise.reject(new Error('this pool has been disposed; make another with createPool'));
    return this.#tasks.run(control, action);
  }
}

/** A pool starts its workers as it needs them. An idle one does not keep Node running. */
export function createPool(options?: PoolOptions): Pool {
  return new Pool(withErrorContext('createPool', () => readWorkers(options)));
}
