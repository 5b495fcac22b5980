/** Keeps Ctrl-C and its like from ending the process halfway through something. */
import { constants } from 'node:os';

const STOPS: readonly NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGBREAK'];

/** Runs a synchronous action to its end. A signal to stop that comes meanwhile ends the process just after. */
export function deferringSignals(action: () => void): void {
  const release = (): void => STOPS.forEach((signal) => process.off(signal, stop));
  function stop(signal: NodeJS.Signals): void {
    release();
    // A shell stops a loop of commands only for one that died of the signal. Windows cannot send most of them.
    if (process.platform === 'win32') process.exit(128 + constants.signals[signal]);
    process.kill(process.pid, signal);
  }
  // Node calls a listener only from its event loop, so having one is what holds a signal back.
  for (const signal of STOPS) process.on(signal, stop);
  try {
    action();
  } finally {
    // The loop polls for signals between one round of immediates and the next.
    setImmediate(() => setImmediate(release));
  }
}

/** From now on, a signal to stop does not end the process, and aborts this instead. */
export function listenForStop(): AbortSignal {
  const controller = new AbortController();
  for (const signal of STOPS) process.on(signal, () => controller.abort());
  return controller.signal;
}
