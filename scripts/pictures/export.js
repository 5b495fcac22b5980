// Remakes the pictures of docs/export.md. The one that Blender renders is kept as it is where there is no Blender.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { buildBody, planet } from 'terrella';
import { assetWork } from '../../dist/export/asset.js';
import { encodeAsset } from '../../dist/export/files.js';
import { drawMesh } from '../../dist/export/preview/picture.js';
import { encodePng } from '../../dist/export/preview/png.js';
import { contactSheet } from '../../dist/export/preview/sheet.js';
import { perform } from '../../dist/field/program/work.js';
import { hasBlender, NEEDS_BLENDER, runBlender, VIEWS } from '../blender/run.js';

const FOLDER = new URL('../../docs/pictures/', import.meta.url);
const LIGHT = { grid: 27, patch: 1 };

function save(name, image) {
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(new URL(`export-${name}.png`, FOLDER), encodePng(image));
}

const saveRow = (name, tiles) => save(name, contactSheet(tiles, tiles.length));
const tile = (mesh, size, label) => ({ image: drawMesh(mesh, { size }), label: `${label} ${mesh.indices.length / 3}` });

function sideBySide(images) {
  const { width, height } = images[0];
  const rows = Array.from({ length: height }, (_, row) =>
    images.map(({ data }) => data.subarray(3 * width * row, 3 * width * (row + 1))),
  );
  return { width: width * images.length, height, data: Buffer.concat(rows.flat()) };
}

function renderInBlender(glb) {
  const scratch = mkdtempSync(join(tmpdir(), 'terrella-'));
  try {
    const file = join(scratch, 'body.glb');
    writeFileSync(file, glb);
    const output = (view) => join(scratch, `${view}.png`);
    const renders = Object.entries(VIEWS).map(([view, towards]) => ({
      file,
      towards,
      size: 264,
      output: output(view),
    }));
    runBlender(scratch, { renders });
    return Object.keys(VIEWS).map((view) => ({ image: decode(readFileSync(output(view))), label: view }));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

const [moon, mars] = [planet({ preset: 'moon' }), planet({ preset: 'mars' })];

const { levels } = perform(assetWork(moon, { ...LIGHT, maps: 1536, lods: 2 }));
saveRow('textures', [tile(buildBody(moon, LIGHT), 380, 'vertex colours'), tile(levels[0].mesh, 380, 'textures')]);
saveRow(
  'levels',
  levels.map(({ mesh }, level) => tile(mesh, 280, `LOD${level} -`)),
);

const { color, normal, heights } = perform(assetWork(mars, { ...LIGHT, maps: 320 })).maps;
const grey = { ...color, data: color.data.map((_, at) => heights[Math.floor(at / 3)] >> 8) };
save('maps', sideBySide([color, normal, grey]));

if (hasBlender()) {
  const { glb } = await encodeAsset(perform(assetWork(mars, { ...LIGHT, maps: 1024, size: 16 })));
  saveRow('blender', renderInBlender(glb));
} else {
  console.error(`export-blender.png was not remade. ${NEEDS_BLENDER}`);
}
