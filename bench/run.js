// Races Terrella against its peers, on one thread unless a row says otherwise, and prints Markdown tables.
//   npm run bench -- [PART…]
import { cpus } from 'node:os';
import { bodyRows } from './bodies.js';
import { caveRows, flight } from './caves.js';
import { printReceiptTable, printStepTable } from './daemon.js';
import { printGpuTable } from './gpu.js';
import { printGrowthTable } from './growth.js';
import { figure, race } from './measure.js';
import { meshingRows } from './meshing.js';
import { noiseRows } from './noise.js';
import { poolRows } from './pool.js';
import { queryRows } from './queries.js';
import { printStageTable, printThroughputTable } from './throughput.js';

async function printRaces(rows) {
  console.log('| Work | Peer | Terrella | Peer takes | Ratio | Target |\n| --- | --- | --- | --- | --- | --- |');
  for (const prepare of rows) {
    const row = prepare();
    const { ours, peer, ratio } = await race(row);
    await row.check();
    await row.dispose?.();
    const times = [ours, peer].map((time) => `${figure(time * row.scale)} ${row.unit}`);
    const target = row.target ? `${row.target}×${ratio < row.target ? ', missed' : ''}` : 'none';
    console.log(`| ${[row.work, row.against, ...times, `${ratio.toFixed(ratio < 2 ? 2 : 1)}×`, target].join(' | ')} |`);
  }
}

const RACES = {
  noise: noiseRows,
  meshing: meshingRows,
  bodies: bodyRows,
  caves: caveRows,
  queries: queryRows,
  pool: poolRows,
};
const REPORTS = {
  // First, since the memory of the largest planets would be counted against it.
  flight: async () => console.log(await flight()),
  throughput: printThroughputTable,
  stages: printStageTable,
  growth: printGrowthTable,
  steps: printStepTable,
  receipts: printReceiptTable,
  gpu: printGpuTable,
};

const PARTS = [...Object.keys(RACES), ...Object.keys(REPORTS)];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
const unknown = chosen.find((part) => !PARTS.includes(part));
if (unknown) throw new Error(`There is no part "${unknown}"; choose from ${PARTS.join(', ')}`);

console.log(`Node ${process.versions.node} on ${cpus().length} cores of ${cpus()[0].model.trim()}\n`);
const rows = chosen.flatMap((part) => RACES[part] ?? []);
if (rows.length > 0) await printRaces(rows);
for (const part of chosen.filter((name) => name in REPORTS)) {
  console.log();
  await REPORTS[part]();
}
