// How many new planets one thread builds, and where the time goes.
import { buildBody, planet } from 'terrella';
import { evaluate } from '../dist/field/program/work.js';
import { bodyWork } from '../dist/mesh/body/body.js';
import { figure, timeCalls } from './measure.js';

const BODIES = {
  Moon: { preset: 'moon' },
  Europa: { preset: 'europa' },
  'Mars, uneroded': { preset: 'mars', eroded: false },
  Mars: { preset: 'mars' },
};
const [GRIDS, PATCHES] = [
  [8, 12, 16, 32, 64],
  [1, 2, 4, 8],
];

let seed = 0;

export async function printThroughputTable() {
  console.log('Bodies a millisecond, from a new seed to a mesh, with creases and (in brackets) without.\n');
  console.log(`| Body | Grid | ${PATCHES.map((patch) => `Patch ${patch}`).join(' | ')} |\n|${' --- |'.repeat(6)}`);
  for (const [name, options] of Object.entries(BODIES)) {
    const build = (size) => () => buildBody(planet({ ...options, seed: ++seed }), size);
    await timeCalls(build({ grid: 12, patch: 2 }), 500);
    for (const grid of GRIDS) {
      const cells = [];
      for (const patch of PATCHES) {
        // The layout of a size is shared by every body, and is made here.
        buildBody(planet({ preset: 'asteroid' }), { grid, patch, creases: false });
        const [sharp, smooth] = [
          await timeCalls(build({ grid, patch }), 150),
          await timeCalls(build({ grid, patch, creases: false }), 150),
        ];
        cells.push(`${figure(1 / sharp, 2)} (${figure(1 / smooth, 2)})`);
      }
      console.log(`| ${[name, grid, ...cells].join(' | ')} |`);
    }
  }
}

/** Drives a build by hand. Its first request is for the surface, and all that follows is for creases. */
function timeStages(options, size) {
  const times = [0, 0, 0, 0];
  let last = performance.now();
  const charge = (stage) => (times[stage] -= last - (last = performance.now()));
  const work = bodyWork(planet({ ...options, seed: ++seed }), size);
  let step = work.next();
  charge(0);
  for (let request = 0; !step.done; request++) {
    const results = evaluate(step.value);
    charge(request === 0 ? 1 : 2);
    step = work.next(results);
    charge(3);
  }
  return times;
}

export function printStageTable() {
  console.log('| Body | Grid, patch | Definition | Surface | Creases: field | Creases: mesh | Cost of creases |');
  console.log(`|${' --- |'.repeat(7)}`);
  for (const [size, runs] of [
    [{ grid: 12, patch: 2 }, 41],
    [{ grid: 64, patch: 4 }, 3],
  ]) {
    for (const [name, options] of Object.entries(BODIES)) {
      const all = Array.from({ length: runs + 1 }, () => timeStages(options, size)).slice(1);
      const times = all[0].map((_, stage) => all.map((one) => one[stage]).sort((a, b) => a - b)[runs >> 1]);
      const extra = `+${Math.round((100 * (times[2] + times[3])) / (times[0] + times[1]))}%`;
      console.log(
        `| ${[name, `${size.grid}, ${size.patch}`, ...times.map((time) => `${figure(time, 2)} ms`), extra].join(' | ')} |`,
      );
    }
  }
}
