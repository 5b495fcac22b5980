/** A task is one call on a pool, from its start to its promise settling. It may take many jobs. */

export interface TaskOptions {
  /** Cancels the work. The promise then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Called with a rising fraction, and last with exactly 1. If it throws, the work fails with that error. */
  readonly onProgress?: (fraction: number) => void;
}

export interface Task {
  /** Older tasks have lower ranks, and their jobs go first. */
  readonly rank: number;
  /** Aborts once the task has failed, for whatever reason. */
  readonly signal: AbortSignal;
  /** Never throws. Fractions that do not advance are dropped. */
  readonly report: (fraction: number) => void;
}

export class Tasks {
  /**
   * Running tasks, grouped by the caller's signal. A group shares one listener, since Node warns of a leak past ten.
   */
  readonly #bySignal = new Map<AbortSignal | undefined, Set<AbortController>>();
  #started = 0;
  #outstanding = 0;

  get outstanding(): number {
    return this.#outstanding;
  }

  async run<Result>({ signal, onProgress }: TaskOptions, action: (task: Task) => Promise<Result>): Promise<Result> {
    signal?.throwIfAborted();
    const controller = new AbortController();
    const failed = new Promise<void>((resolve) => controller.signal.addEventListener('abort', () => resolve()));
    let reached = 0;
    const report = (fraction: number): void => {
      if (!(fraction > reached && fraction < 1) || controller.signal.aborted) return;
      try {
        onProgress?.((reached = fraction));
      } catch (error) {
        controller.abort(error);
      }
    };

    const release = this.#hold(controller, signal);
    try {
      const result = await Promise.race([failed, action({ rank: this.#started++, signal: controller.signal, report })]);
      controller.signal.throwIfAborted();
      onProgress?.((reached = 1));
      return result as Result;
    } catch (error) {
      controller.abort(error);
      throw error;
    } finally {
      release();
    }
  }

  failAll(reason: Error): void {
    for (const group of this.#bySignal.values()) for (const controller of group) controller.abort(reason);
  }

  readonly #onAbort = ({ target }: Event): void => {
    const signal = target as AbortSignal;
    for (const controller of this.#bySignal.get(signal) ?? []) controller.abort(signal.reason);
  };

  #hold(controller: AbortController, signal?: AbortSignal): () => void {
    const group = this.#bySignal.get(signal) ?? new Set();
    if (group.size === 0) signal?.addEventListener('abort', this.#onAbort);
    this.#bySignal.set(signal, group.add(controller));
    this.#outstanding++;
    return () => {
      this.#outstanding--;
      group.delete(controller);
      if (group.size > 0) return;
      this.#bySignal.delete(signal);
      signal?.removeEventListener('abort', this.#onAbort);
    };
  }
}
