// Audits every archetype at many seeds: the capsule must get from arrival to departure, and the largest component must
// hold 97% of the space.
//   npm run sweep:caves -- [ARCHETYPE…] [--seeds 1..64] [--workers 1]
import { fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { caveWorld } from 'terrella/caves';
import { ARCHETYPE_NAMES } from '../dist/caves/strata/archetypes.js';
import { passes } from '../dist/caves/survey/audit.js';

const auditOf = ({ archetype, seed }) => caveWorld({ seed, strata: [archetype] }).audit()[0];
const percent = (share) => `${(100 * share).toFixed(2)}%`;

function readArguments() {
  const options = { seeds: { type: 'string', default: '1..64' }, workers: { type: 'string', default: '1' } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const [, first, last = first] = /^(-?\d+)(?:\.\.(-?\d+))?$/.exec(values.seeds) ?? [];
  const count = last - first + 1;
  if (!(count >= 1 && count <= 1e5)) throw new Error(`--seeds is "${values.seeds}"; expected a range such as 1..64`);
  if (!/^[1-9]\d?$/.test(values.workers)) throw new Error(`--workers is "${values.workers}"; expected 1 to 99`);
  const unknown = positionals.find((name) => !ARCHETYPE_NAMES.includes(name));
  if (unknown) throw new Error(`unknown archetype "${unknown}"; expected one of ${ARCHETYPE_NAMES.join(', ')}`);
  return {
    archetypes: positionals.length > 0 ? [...new Set(positionals)] : ARCHETYPE_NAMES,
    seeds: Array.from({ length: count }, (_, at) => Number(first) + at),
    workers: Number(values.workers),
  };
}

/** Takes jobs from a list that other workers share, until it is empty. */
function workInProcess(jobs, record) {
  return new Promise((resolve, reject) => {
    const child = fork(fileURLToPath(import.meta.url), ['--child']);
    const next = () => (jobs.length > 0 ? child.send(jobs.shift()) : child.disconnect());
    child.on('message', ({ job, audit }) => {
      record(job, audit);
      next();
    });
    child.on('exit', (code, signal) =>
      code === 0 ? resolve() : reject(new Error(`a worker ended with ${signal ?? code}`)),
    );
    next();
  });
}

async function sweep({ archetypes, seeds, workers }) {
  const jobs = archetypes.flatMap((archetype) => seeds.map((seed) => ({ archetype, seed })));
  const tallies = new Map(archetypes.map((archetype) => [archetype, { done: 0, sound: 0, least: 1 }]));
  const record = ({ archetype, seed }, { reachesDeparture, largestShare, components }) => {
    const tally = tallies.get(archetype);
    tally.least = Math.min(tally.least, largestShare);
    if (passes({ reachesDeparture, largestShare })) tally.sound++;
    else {
      const reach = reachesDeparture ? 'reaches' : 'does not reach';
      console.log(
        `${archetype}, seed ${seed}: arrival ${reach} departure; the largest of ${components} components holds ${percent(largestShare)}`,
      );
      process.exitCode = 1;
    }
    if (++tally.done === seeds.length)
      console.log(`${archetype}: ${tally.sound} of ${seeds.length} connected; least share ${percent(tally.least)}`);
  };
  if (workers === 1) for (const job of jobs) record(job, auditOf(job));
  else await Promise.all(Array.from({ length: Math.min(workers, jobs.length) }, () => workInProcess(jobs, record)));
}

if (process.argv[2] === '--child') process.on('message', (job) => process.send({ job, audit: auditOf(job) }));
else {
  let settings;
  try {
    settings = readArguments();
  } catch (error) {
    console.error(error.message);
    process.exit(2);
  }
  await sweep(settings);
}
