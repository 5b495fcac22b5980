// The daemon under load: many players, many rows, a long line, a large state and a long log.
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { figure } from '../measure.js';
import { fromAfar, lightClient, PINNED, rates, steer, withDaemons } from './load.js';

/** What the page follows. */
const ALWAYS = ['surfaces', 'clock', 'operations', 'assets'];
export const DIG = [...ALWAYS, 'rows/cave', 'fields/cave', 'edits', 'you', 'crew'];
export const GEMS = [...ALWAYS, 'rows/lawn', 'score'];

const joinAll = (players, documents) => Promise.all(players.map((player) => lightClient(player, documents)));
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
/** A count of whole updates over some seconds cannot tell a rate more finely than this. */
const rounded = (rate) => Math.round(2 * rate) / 2;

async function crowd(start, save) {
  const daemon = await start({ game: 'dig', options: { players: 256, save } });
  const clients = await joinAll(daemon.players, DIG);
  const stops = clients.map(steer);
  await sleep(10_000);
  const { steps, updates } = await rates(clients, 20);
  for (const stop of stops) stop();
  const result = `${figure(steps)} steps and ${figure(updates)} updates a second`;
  return [
    [
      '`dig` with 256 players, each steering 4 times a second',
      result,
      '30 and 10',
      rounded(steps) >= 30 && updates >= 10,
    ],
  ];
}

async function slowSteps(start) {
  const clients = await joinAll((await start({ game: 'gems', stepMs: 40, options: { players: 32 } })).players, GEMS);
  const { updates } = await rates(clients, 5);
  return [['a game whose step takes 40 ms, 32 players', `${figure(updates)} updates a second`, '5', updates >= 5]];
}

/** The milliseconds of the daemon's thread for each dig, beyond what it takes with none. */
async function costOfDig(start, edits, players) {
  const daemon = await start({ game: 'dig', edits, options: { players } });
  const [digger] = await joinAll(daemon.players, DIG);
  const busyFor = async (action) => {
    const before = await daemon.ask('busy');
    await Promise.all([action(), sleep(250)]);
    return (await daemon.ask('busy')) - before;
  };
  const costs = [];
  for (let turn = 0; turn < 50; turn++) {
    const direction = [Math.cos(2.4 * turn), -1, Math.sin(2.4 * turn)];
    costs.push([await busyFor(() => digger.send('dig', { direction })), await busyFor(() => {})]);
  }
  if (digger.accepted < 45) throw new Error(`only ${digger.accepted} digs were accepted`);
  await daemon.kill();
  return median(costs.slice(10).map(([digging, idle]) => digging - idle));
}

async function edits(start) {
  const [few, many, watched] = [
    await costOfDig(start, 1000, 1),
    await costOfDig(start, 50_000, 1),
    await costOfDig(start, 50_000, 17),
  ];
  const each = Math.max(0, watched - many) / 16;
  const result = `${figure(many)} against ${figure(few)} ms, and ${figure(each)} ms for each further client`;
  return [['one dig among 50,000 edits, against among 1,000', result, '2×', many <= 2 * few]];
}

async function rows(start) {
  const measure = async (players, shared) => {
    const daemon = await start({ game: 'swarm', rows: 5000, shared, options: { players } });
    const clients = await joinAll(daemon.players, ['rows/sky', 'assets']);
    await sleep(2000);
    const { updates } = await rates(clients, 10);
    await daemon.kill();
    return updates;
  };
  const [own, shared] = [await measure(4, false), await measure(64, true)];
  return [
    ['5,000 moving rows, read for each of 4 clients', `${figure(own)} updates a second`, '15', own >= 15],
    ['the same as a shared scene, for 64', `${figure(shared)} updates a second`, '20', rounded(shared) >= 20],
  ];
}

async function distance(start) {
  const { players } = await start({ game: 'gems', options: { players: 2 } });
  const [far, slow] = [
    await lightClient(await fromAfar(players[0], 100), GEMS),
    await lightClient(players[1], GEMS, { pace: 200 }),
  ];
  await sleep(2000);
  const queues = [];
  const timer = setInterval(() => queues.push(slow.waiting), 20);
  const { updates } = await rates([far], 15);
  clearInterval(timer);
  const longest = Math.max(...queues);
  return [
    ['a round trip of 200 ms', `${figure(updates)} updates a second`, '18', updates >= 18],
    [
      'a client that takes 200 ms over each update',
      `${median(queues)} updates waiting, and ${longest} at most`,
      'no long queue',
      longest <= 4,
    ],
  ];
}

async function welcomes(start, save) {
  const [owner, ...guests] = (await start({ game: 'gems', options: { players: 256, save } })).players;
  const staller = await lightClient(owner, GEMS);
  let [opened, stall] = [0];
  const stalled = new Promise((resolve) => (stall = resolve));
  // All are connected as the stall begins, and send their hellos during it.
  const beforeHello = () => {
    if (++opened === guests.length) (void staller.send('stall', 5500), setTimeout(stall, 100));
    return stalled;
  };
  const outcomes = await Promise.allSettled(guests.map((guest) => lightClient(guest, GEMS, { beforeHello })));
  const count = outcomes.filter(({ status }) => status === 'fulfilled').length;
  return [['255 hellos at once, during a stall of 5.5 s', `${count} welcomed`, 'all', count === 255]];
}

async function idle(start, save) {
  if (!existsSync('/proc/self/io')) return [];
  const HOURS = 3;
  const megabytes =
    (await (await start({ game: 'dig', edits: 50_000, options: { save } })).ask('idle', HOURS)) / 1e6 / HOURS;
  return [['nobody connected, 50,000 edits', `${figure(megabytes)} MB written an hour`, '10', megabytes < 10]];
}

async function restart(start, save) {
  const timeOf = async (count) => {
    const settings = { game: 'gems', options: { save: `${save}${count}` } };
    let daemon = await start(settings);
    await lightClient(daemon.players[0], ['score']);
    await daemon.ask('log', count);
    const times = [];
    for (let turn = 0; turn < 5; turn++) {
      await daemon.kill();
      const before = performance.now();
      daemon = await start(settings);
      times.push((performance.now() - before) / 1000);
    }
    await daemon.kill();
    return median(times);
  };
  const [short, long] = [await timeOf(20_000), await timeOf(200_000)];
  const result = `${figure(long)} against ${figure(short)} s`;
  return [['a restart after a kill with 200,000 logged operations, against 20,000', result, '2×', long <= 2 * short]];
}

const CASES = { crowd, slowSteps, edits, rows, distance, welcomes, idle, restart };

/** BENCH_CASES may name some of the cases, with commas between them. */
export async function printCrowdTable() {
  console.log(`| Case, ${PINNED.length > 0 ? 'on one core' : 'on any core'} | Result | Target |\n| --- | --- | --- |`);
  for (const name of process.env.BENCH_CASES?.split(',') ?? Object.keys(CASES)) {
    for (const [work, result, target, isMet] of await withDaemons(CASES[name]))
      console.log(`| ${work} | ${result} | ${target}${isMet ? '' : ', missed'} |`);
  }
}
