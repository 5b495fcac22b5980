// Races Terrella against its peers, on one thread unless a row says otherwise, and prints a Markdown table.
import { cpus } from 'node:os';
import { caveRows, flight } from './caves.js';
import { printGpuTable } from './gpu.js';
import { figure, race } from './measure.js';
import { meshingRows } from './meshing.js';
import { noiseRows } from './noise.js';
import { poolRows } from './pool.js';

console.log(`Node ${process.versions.node} on ${cpus()[0].model.trim()}\n`);
console.log('| Work | Peer | Terrella | Peer takes | Ratio | Target |\n| --- | --- | --- | --- | --- | --- |');
for (const prepare of [...noiseRows, ...meshingRows, ...poolRows, ...caveRows]) {
  const row = prepare();
  const { ours, peer, ratio } = await race(row.ours, row.peer);
  await row.check();
  await row.dispose?.();
  const times = [ours, peer].map((time) => `${figure(time * row.scale)} ${row.unit}`);
  const target = `${row.target}×${ratio < row.target ? ', missed' : ''}`;
  console.log(`| ${[row.work, row.against, ...times, `${ratio.toFixed(ratio < 2 ? 2 : 1)}×`, target].join(' | ')} |`);
}
console.log(`\n${await flight()}\n`);
await printGpuTable();
