/**
 * Finds a way to start the worker's script. Vite and webpack give it a file of its own. esbuild does not, and a page may
 * not start a file from another origin, so the script also comes as text, which a content security policy may forbid.
 */

function fromFile(): Worker {
  // Bundlers find the worker's script only if `new Worker(new URL(…))` is written as one expression.
  return new Worker(new URL('./browser-worker.js', import.meta.url), { type: 'module' });
}

/** One address serves every worker, for as long as the page lives. */
let textUrl: string | undefined;

async function fromText(): Promise<Worker> {
  const { WORKER_TEXT } = await import('./worker-text.ts');
  if (!WORKER_TEXT) throw new Error('this build does not hold it');
  return new Worker((textUrl ??= URL.createObjectURL(new Blob([WORKER_TEXT], { type: 'text/javascript' }))));
}

/** A bundler that writes the file also rewrites its name. This only sets the order, to spare a request that would fail. */
const ways = (): (() => Worker | Promise<Worker>)[] =>
  /["'`]\.\/browser-worker\.js["'`]/.test(String(fromFile)) ? [fromText, fromFile] : [fromFile, fromText];

/** Resolves at the worker's first message. If it fails or the signal aborts before that, the worker is ended. */
function started(worker: Worker, signal: AbortSignal): Promise<Worker> {
  return new Promise((resolve, reject) => {
    const fail = (reason: string): void => {
      worker.terminate();
      reject(new Error(reason));
    };
    worker.onmessage = (): void => resolve(worker);
    worker.onerror = (event): void => {
      event.preventDefault();
      fail(event.message || 'it is missing or forbidden');
    };
    if (signal.aborted) fail('it was ended');
    signal.addEventListener('abort', () => fail('it was ended'));
  });
}

/** Gives a worker whose script is running. The signal ends it, then or later. */
export async function launch(signal: AbortSignal): Promise<Worker> {
  const failures: string[] = [];
  for (const way of ways()) {
    try {
      const made = way();
      return await started(made instanceof Promise ? await made : made, signal);
    } catch (error) {
      signal.throwIfAborted();
      failures.push(`${way === fromFile ? 'from its file' : 'from a blob: URL'}, ${(error as Error).message}`);
    }
  }
  throw new Error(`its script could not be loaded: ${failures.join('; ')}`);
}
