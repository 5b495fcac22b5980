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

export const releaseRows = process.env.TERRELLA_RELEASE
  ? [marsMesh, on('wasm', marsMesh), command('planet', 'mars'), command('caves')]
  : [];
