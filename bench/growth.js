// How time and memory grow with the triangles of a planet. Each size is built in a process of its own.
import { execFileSync } from 'node:child_process';
import { figure } from './measure.js';

/** About a hundred thousand triangles, and a million. */
const SIZES = [
  { grid: 31, patch: 4 },
  { grid: 89, patch: 4 },
];
const LIMITS = { growth: 12, peakMegabytes: 400 };

/** The second build is driven by hand, and weighed after a collection at each of its stages. */
const SCRIPT = `
  import { buildBody, planet } from 'terrella';
  import { evaluate } from './dist/field/program/work.js';
  import { bodyWork } from './dist/mesh/body/body.js';
  const size = JSON.parse(process.argv[1]);
  const weigh = () => (gc(), gc(), (process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers) / 1e6);
  for (let seed = 0; seed < 10; seed++) buildBody(planet({ preset: 'mars', seed }), { grid: 8, patch: 2 });
  const [idle, start] = [weigh(), performance.now()];
  const triangles = buildBody(planet({ preset: 'mars' }), size).indices.length / 3;
  const [time, peak] = [performance.now() - start, (process.resourceUsage().maxRSS * 1024) / 1e6];
  const work = bodyWork(planet({ preset: 'mars' }), size);
  let [step, live] = [work.next(), 0];
  while (!step.done) [step, live] = [work.next(evaluate(step.value)), Math.max(live, weigh() - idle)];
  console.log(JSON.stringify({ triangles, time, peak, live }));`;

function measure(size) {
  const node = [process.execPath, '--expose-gc', '--input-type=module', '-e', SCRIPT, JSON.stringify(size)];
  // On Linux a process inherits its parent's peak, so a small shell stands between.
  const run = () => JSON.parse(execFileSync('sh', ['-c', '"$@"; exit $?', 'sh', ...node]));
  return [run(), run(), run()].sort((a, b) => a.time - b.time)[1];
}

export function printGrowthTable() {
  const [small, large] = SIZES.map(measure);
  console.log('| Mars | Triangles | Time | Peak of the process | Most live data |\n| --- | --- | --- | --- | --- |');
  [small, large].forEach(({ triangles, time, live, peak }, place) => {
    const cells = [figure(triangles), `${figure(time)} ms`, `${figure(peak)} MB`, `${figure(live)} MB`];
    console.log(`| grid ${SIZES[place].grid}, patch ${SIZES[place].patch} | ${cells.join(' | ')} |`);
  });
  const tenfold = (of) => (10 * of(large) * small.triangles) / (of(small) * large.triangles);
  const [time, memory] = [tenfold(({ time }) => time), tenfold(({ live }) => live)];
  const isMet = Math.max(time, memory) <= LIMITS.growth && large.peak < LIMITS.peakMegabytes;
  console.log(
    `\nTen times the triangles cost ${time.toFixed(1)} times the time and ${memory.toFixed(1)} times the memory.`,
    `The limits, ${LIMITS.growth} times and a peak of ${LIMITS.peakMegabytes} MB, are ${isMet ? 'met' : 'missed'}.`,
  );
}
