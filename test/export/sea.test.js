import { decode } from 'fast-png';
import { buildBody, loadDefinition, planet } from 'terrella';
import { exportBody, toPng } from 'terrella/export';
import { expect, test } from 'vitest';
import { readGlb, validatorProblems } from '../support/glb.js';
import { chunks, norm } from '../support/points.js';

const SMALL = { grid: 16, patch: 2, size: 64, name: 'home' };
const home = planet({ seed: 2, craters: { layers: 0 }, climate: { seaLevel: 0.005, temperature: 40 } });

const pixelsOf = (png) => chunks(decode(png).data, 3);
const isBlue = ([red, , blue]) => blue > 60 && blue > 1.6 * red;
const blueShare = (png) => pixelsOf(png).filter(isBlue).length / pixelsOf(png).length;

test.each([0, 64])(
  'with maps %i, each level has its sea in its scene, and the GLB is clean and rebuilds',
  async (maps) => {
    const { glb, png, meshes } = await exportBody(home, { ...SMALL, maps, lods: 1, collider: true, radius: 100 });
    expect(await validatorProblems(glb)).toEqual([]);
    const { root, meshes: read } = await readGlb(glb);
    expect(read.map(({ name }) => name)).toEqual(meshes.map(({ name }) => name));
    expect(root.listScenes().map((scene) => scene.listChildren().map((node) => node.getName()))).toEqual([
      ['home_LOD0', 'home_sea_LOD0', 'home_collider-colonly'],
      ['home_LOD1', 'home_sea_LOD1'],
    ]);
    const [ground, , sea] = read;
    expect(chunks(sea.positions, 3).every((position) => Math.abs(norm(position) - 100.5) < 1e-3)).toBe(true);
    expect(sea.material.getRoughnessFactor()).toBeLessThan(ground.material.getRoughnessFactor());
    expect(!!sea.material.getBaseColorTexture()).toBe(maps > 0);
    expect(blueShare(png)).toBeGreaterThan(0.1);

    const again = await exportBody(loadDefinition(glb), root.getExtras().terrella.options);
    expect(Buffer.from(again.glb).equals(glb)).toBe(true);
  },
);

test('the sea map differs from the colour map just where the height map is below sea level', async () => {
  const { maps } = await exportBody(home, { ...SMALL, maps: 64 });
  const [[black, white], bare, flooded] = [maps.heightRange, pixelsOf(maps.color), pixelsOf(maps.sea)];
  const isWet = Array.from(decode(maps.height).data, (level) => black + ((white - black) * level) / 0xffff < 0.005);
  expect(flooded.map((pixel, at) => pixel.join() !== bare[at].join())).toEqual(isWet);
  expect(new Set(isWet).size).toBe(2);
});

test('a planet with no water has no sea mesh and no sea map', async () => {
  const dry = planet({ seed: 2, craters: { layers: 0 }, climate: { water: 'none' } });
  const { meshes, maps } = await exportBody(dry, { ...SMALL, maps: 32 });
  expect([meshes.map(({ name }) => name), maps.sea]).toEqual([['home'], undefined]);
});

test('toPng draws a sea only when given one, with a glint, and refuses one that is no mesh', () => {
  const flooded = planet({ seed: 2, craters: { layers: 0 }, climate: { seaLevel: 0.3, temperature: 40 } });
  const [ground, sea] = [flooded, flooded.sea].map((body) => buildBody(body, { grid: 16, patch: 2 }));
  const reddest = (png) => Math.max(...pixelsOf(png).map(([red]) => red));
  expect(blueShare(toPng(ground, { size: 64 }))).toBe(0);
  expect(blueShare(toPng(ground, { size: 64, sea }))).toBeGreaterThan(0.3);
  expect(reddest(toPng(ground, { size: 64, sea }))).toBeGreaterThan(reddest(toPng(sea, { size: 64 })) + 80);
  expect(() => toPng(ground, { sea: flooded.sea })).toThrow('toPng: sea: mesh.positions');
});
