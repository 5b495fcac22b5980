// Imports exports into Blender, checks their edges and tangents, and renders textured planets into out/blender/.
import { mkdirSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { planet } from 'terrella';
import { exportBody } from 'terrella/export';
import { box, sphere, subtract } from 'terrella/field';
import { readGlb } from '../test/support/glb.js';
import { degreesBetween, largest } from '../test/support/points.js';
import { hasBlender, NEEDS_BLENDER, runBlender, VIEWS } from './blender/run.js';

if (!hasBlender()) {
  console.error(NEEDS_BLENDER);
  process.exit(1);
}

const FOLDER = resolve('out/blender');
const EXPORTS = {
  plain: [planet({ preset: 'mars' }), { grid: 32, patch: 2, creases: false }],
  creases: [planet({ preset: 'europa' }), { grid: 32, patch: 4 }],
  moon: [planet({ preset: 'moon' }), { grid: 27, patch: 1, maps: 2048 }],
  mars: [planet({ preset: 'mars' }), { grid: 27, patch: 1, maps: 2048 }],
  lods: [planet({ preset: 'venus' }), { grid: 24, patch: 4, lods: 3, radius: 500 }],
  collider: [planet({ preset: 'asteroid' }), { grid: 24, patch: 4, collider: true }],
  everything: [planet({ preset: 'titan' }), { grid: 24, patch: 2, maps: 256, lods: 2, collider: true }],
  field: [
    subtract(box({ size: [2, 2, 2] }), sphere({ radius: 1.25 })),
    { grid: 32, patch: 2, lods: 1, collider: true },
  ],
};

const RENDERED = ['moon', 'mars'];
const MOST_TANGENT_DEGREES = 1;

mkdirSync(FOLDER, { recursive: true });
const fileOf = (name) => resolve(FOLDER, `${name}.glb`);
const written = [];
for (const [name, [body, options]] of Object.entries(EXPORTS)) {
  const { glb, png } = await exportBody(body, { ...options, name, size: 768 });
  writeFileSync(fileOf(name), glb);
  writeFileSync(resolve(FOLDER, `${name}.png`), png);
  written.push(...(await readGlb(glb)).meshes);
}

const renders = RENDERED.flatMap((name) =>
  Object.entries(VIEWS).map(([view, towards]) => ({
    file: fileOf(name),
    towards,
    size: 768,
    output: resolve(FOLDER, `${name}-${view}.png`),
  })),
);
const reports = runBlender(FOLDER, { files: Object.keys(EXPORTS).map(fileOf), renders });

/** The widest angle between a tangent in the file and Blender's own for the same corner. */
function tangentGap({ indices, tangents }, theirs) {
  const ours = (corner) => [...tangents.subarray(4 * indices[corner], 4 * indices[corner] + 3)];
  return +largest(theirs.map((tangent, corner) => degreesBetween(tangent, ours(corner)))).toFixed(2);
}

const rows = written.map((mesh) => {
  const { triangles, nonManifold, volume, tangents } = reports.find(({ name }) => name === mesh.name) ?? {};
  const gap = mesh.tangents && tangents ? tangentGap(mesh, tangents) : undefined;
  const isSolid = triangles === mesh.indices.length / 3 && nonManifold === 0 && volume > 0;
  const sound = isSolid && (!mesh.tangents || gap < MOST_TANGENT_DEGREES);
  return {
    mesh: mesh.name,
    triangles,
    'non-manifold': nonManifold,
    ...(mesh.tangents && { 'tangent gap°': gap }),
    sound,
  };
});
console.table(rows);
console.log(`Look at:\n${renders.map(({ output }) => `  ${output}`).join('\n')}`);
process.exitCode = rows.every(({ sound }) => sound) ? 0 : 1;
