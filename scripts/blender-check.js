// Imports exports into Blender, counts their non-manifold edges, and renders a textured planet into out/blender/.
import { mkdirSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { planet } from 'terrella';
import { exportBody } from 'terrella/export';
import { box, sphere, subtract } from 'terrella/field';
import { runBlender, VIEWS } from './blender/run.js';

const FOLDER = resolve('out/blender');
const EXPORTS = {
  plain: [planet({ preset: 'mars' }), { grid: 32, patch: 2, creases: false }],
  creases: [planet({ preset: 'europa' }), { grid: 32, patch: 4 }],
  maps: [planet({ preset: 'moon' }), { grid: 27, patch: 1, maps: 2048 }],
  lods: [planet({ preset: 'venus' }), { grid: 24, patch: 4, lods: 3, radius: 500 }],
  collider: [planet({ preset: 'asteroid' }), { grid: 24, patch: 4, collider: true }],
  everything: [planet({ preset: 'titan' }), { grid: 24, patch: 2, maps: 256, lods: 2, collider: true }],
  field: [
    subtract(box({ size: [2, 2, 2] }), sphere({ radius: 1.25 })),
    { grid: 32, patch: 2, lods: 1, collider: true },
  ],
};

mkdirSync(FOLDER, { recursive: true });
const written = [];
for (const [name, [body, options]] of Object.entries(EXPORTS)) {
  const { glb, png, meshes } = await exportBody(body, { ...options, name, size: 768 });
  const file = resolve(FOLDER, `${name}.glb`);
  writeFileSync(file, glb);
  writeFileSync(resolve(FOLDER, `${name}.png`), png);
  written.push(...meshes.map((mesh) => ({ file, ...mesh })));
}

const renders = Object.entries(VIEWS).map(([view, towards]) => ({
  file: resolve(FOLDER, 'maps.glb'),
  towards,
  size: 768,
  output: resolve(FOLDER, `maps-${view}.png`),
}));
const reports = runBlender(FOLDER, { files: [...new Set(written.map(({ file }) => file))], renders });

const rows = written.map(({ name, triangles }) => {
  const found = reports.find((report) => report.name === name);
  const sound = found?.triangles === triangles && found.nonManifold === 0 && found.volume > 0;
  return { mesh: name, written: triangles, imported: found?.triangles, 'non-manifold': found?.nonManifold, sound };
});
console.table(rows);
console.log(`Look at:\n${renders.map(({ output }) => `  ${output}`).join('\n')}`);
process.exitCode = rows.every(({ sound }) => sound) ? 0 : 1;
