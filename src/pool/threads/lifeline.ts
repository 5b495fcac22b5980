/**
 * A browser has no event for a worker that stops. So each worker holds a Web Lock for as long as it
 * lives, and the page queues for that lock.
 */
export interface Lifeline {
  readonly lifeline: string;
}

/** Resolves to undefined where Web Locks are unavailable: on plain HTTP, and in sandboxed frames. */
export function holdLifeline(): Promise<Lifeline | undefined> {
  return new Promise<Lifeline>((resolve, reject) => {
    const lifeline = `terrella-worker-${crypto.randomUUID()}`;
    const holdForever = (): Promise<never> => new Promise(() => resolve({ lifeline }));
    navigator.locks.request(lifeline, holdForever).catch(reject);
  }).catch(() => undefined);
}

export function whenLifelineDrops({ lifeline }: Lifeline, action: () => void): void {
  // The request fails only as the page itself goes away.
  navigator.locks.request(lifeline, action).catch(() => {});
}
