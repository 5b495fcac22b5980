// Races against an earlier release. TERRELLA_RELEASE names the folder of a checkout of it that has been built.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expectAlike, on } from './measure.js';

const ROOTS = {
  ours: fileURLToPath(new URL('..', import.meta.url)),
  peer: resolve(process.env.TERRELLA_RELEASE ?? ''),
};
const AGAINST = { against: 'the earlier release', turns: 5, warmUp: 0 };

async function marsMesh(backend) {
  const meshes = {};
  const builder = async (side) => {
    const { buildBody, planet } = await import(pathToFileURL(join(ROOTS[side], 'dist/entry/terrella.js')));
    return () => void (meshes[side] = buildBody(planet({ preset: 'mars' }), { grid: 64, patch: 4 }));
  };
  return {
    ...AGAINST,
    work: '`buildBody` of Mars at grid 64, patch 4',
    target: backend === 'wasm' ? 1.3 : 2.5,
    turns: 9,
    warmUp: 3000,
    unit: 'ms',
    scale: 1,
    ours: await builder('ours'),
    peer: await builder('peer'),
    check() {
      const [ours, peer] = [meshes.ours, meshes.peer].map(({ positions }) => Buffer.from(positions.buffer));
      if (!ours.equals(peer)) throw new Error('The meshes differ');
    },
  };
}

function command(...words) {
  return () => {
    const folder = mkdtempSync(join(tmpdir(), 'terrella-bench-'));
    const runner = (side) => () =>
      void execFileSync(process.execPath, [join(ROOTS[side], 'dist/cli/main.js'), ...words, '-o', `${side}.glb`], {
        cwd: folder,
      });
    const size = (name) => readFileSync(join(folder, name)).length;
    return {
      ...AGAINST,
      work: `\`terrella ${words.join(' ')}\`, cold`,
      target: 2.5,
      unit: 's',
      scale: 1e-3,
      ours: runner('ours'),
      peer: runner('peer'),
      check: () =>
        ['glb', 'png'].forEach((kind) => expectAlike(`The ${kind}`, size(`ours.${kind}`), size(`peer.${kind}`), 0.02)),
      dispose: () => rmSync(folder, { recursive: true }),
    };
  };
}

/** Prints the milliseconds from the start of the process until a stream shows its first chunk, and its full view. */
const STREAM = `
  const [{ caveWorld, streamCaves }, { createPool }] = await Promise.all([import('terrella/caves'), import('terrella/pool')]);
  const [world, pool, times] = [caveWorld({ seed: 1 }), createPool(), { triangles: 0 }];
  const onSwap = ({ add }) => {
    times.first ??= performance.now();
    for (const { indices } of add) times.triangles += indices.length / 3;
    if (process.argv[1] === 'first') process.exit(void console.log(JSON.stringify(times)));
  };
  const stream = streamCaves(world, { pool, onSwap });
  stream.update([world.strata[1].arrival]);
  await stream.settled();
  console.log(JSON.stringify({ ...times, full: performance.now() }));
  await pool.dispose();`;

function coldStream(moment, work, target) {
  return () => {
    const found = {};
    const runner = (side) => () => {
      const args = ['--eval', `(async () => {${STREAM}})()`, moment];
      found[side] = JSON.parse(execFileSync(process.execPath, args, { cwd: ROOTS[side], encoding: 'utf8' }));
      return found[side][moment];
    };
    return {
      ...AGAINST,
      work: `a cave stream from cold, to its ${work}`,
      target,
      timesItself: true,
      unit: 's',
      scale: 1e-3,
      ours: runner('ours'),
      peer: runner('peer'),
      check: () =>
        moment === 'full' && expectAlike('The triangle count', found.ours.triangles, found.peer.triangles, 0.05),
    };
  };
}

export const releaseRows = process.env.TERRELLA_RELEASE
  ? [
      marsMesh,
      on('wasm', marsMesh),
      command('planet', 'mars'),
      command('caves'),
      on('wasm', coldStream('first', 'first chunk', 3)),
      on('wasm', coldStream('full', 'full view', 1.5)),
    ]
  : [];
