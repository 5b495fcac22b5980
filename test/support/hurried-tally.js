// The tally game with a large state, in a process whose clock leaps ahead. So snapshots, notes of the tick and trims of
// the log come many times a second, and a kill lands among them.
import tally from './tally.js';

const now = performance.now.bind(performance);
let skipped = 0;
performance.now = () => now() + skipped;
setInterval(() => (skipped += 5000), 20).unref();

export default { ...tally, init: (options) => ({ ...tally.init(options), ballast: 'x'.repeat(400_000) }) };
