// Times contenders in turns, so that a machine's drift touches them all alike.

const ROUNDS = 21;
const WARM_UP_MS = 400;
const TURN_MS = 25;

export const figure = (value, digits = 3) => value.toLocaleString('en', { maximumSignificantDigits: digits });

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Milliseconds for one call, from as many calls as fill `duration`. A call that gives a promise lasts until it settles. */
export async function timeCalls(work, duration) {
  const start = performance.now();
  let calls = 0;
  do {
    const outcome = work();
    if (outcome instanceof Promise) await outcome;
    calls++;
  } while (performance.now() - start < duration);
  return (performance.now() - start) / calls;
}

/** Median milliseconds a call for each side, and the median of the rounds' ratios. */
export async function race({ ours, peer, warmUp = WARM_UP_MS, turns = ROUNDS, timesItself }) {
  // A side that times itself gives its milliseconds, for work that is only part of a call.
  const time = timesItself ? (work) => work() : timeCalls;
  for (const work of [ours, peer]) await time(work, warmUp);
  const rounds = [];
  while (rounds.length < turns) rounds.push([await time(ours, TURN_MS), await time(peer, TURN_MS)]);
  return {
    ours: median(rounds.map(([time]) => time)),
    peer: median(rounds.map(([, time]) => time)),
    ratio: median(rounds.map(([a, b]) => b / a)),
  };
}

/** A row that runs on that back end, in a process of its own. */
export const on = (backend, prepare) => Object.assign(() => prepare(backend), { backend });

/** Stops the run if two sides did not do comparable work. */
export function expectAlike(what, ours, peer, tolerance) {
  if (!(Math.abs(ours / peer - 1) <= tolerance)) throw new Error(`${what} differs: ${ours} here, ${peer} in the peer`);
}

/** A repeatable stream in [0, 1). */
export function stream(state) {
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}
