import { buildBody, InputError, loadDefinition, planet } from 'terrella';
import { exportBody, toGlb, toPng } from 'terrella/export';
import { box, sphere } from 'terrella/field';
import { expect, test } from 'vitest';
import { assetWork } from '../../src/export/asset.ts';
import { evaluate } from '../../src/field/program/work.ts';
import { audit, SOUND_PLANET } from '../support/audit.js';
import { readGlb, validatorProblems } from '../support/glb.js';
import { chunks, largest, norm, quantile, sameBits } from '../support/points.js';

const moon = planet({ preset: 'moon', seed: 4 });
const SMALL = { grid: 12, patch: 2, size: 16 };
const EVERYTHING = { ...SMALL, maps: 64, lods: 2, collider: true };

const COMBINATIONS = [0, 64].flatMap((maps) =>
  [0, 2].flatMap((lods) =>
    [false, true].flatMap((collider) => [false, true].map((creases) => ({ maps, lods, collider, creases }))),
  ),
);

async function expectSound(body, options) {
  const { glb, meshes: listed } = await exportBody(body, options);
  expect(await validatorProblems(glb)).toEqual([]);
  const { root, meshes } = await readGlb(glb);
  expect(root.listExtensionsUsed()).toEqual([]);
  expect(meshes).toHaveLength(1 + (options.lods ?? 0) + (options.collider ? 1 : 0));
  for (const mesh of meshes) expect(audit(mesh)).toMatchObject(SOUND_PLANET);
  expect(listed).toEqual(
    meshes.map(({ name, indices, positions }) => ({
      name,
      triangles: indices.length / 3,
      vertices: positions.length / 3,
    })),
  );
  return { root, meshes };
}

test.each(COMBINATIONS)('%j is valid, and every mesh is closed', async (options) => {
  await expectSound(moon, { ...SMALL, ...options });
});

test.each([
  ['the least of everything', moon, { grid: 6, patch: 1, maps: 16, collider: true, radius: 1e-6, size: 16 }],
  ['the greatest radius', moon, { ...EVERYTHING, radius: 1e12 }],
  ['a focus', moon, { ...EVERYTHING, focus: { direction: [0, 1, 0], patch: 8 } }],
  ['a lumpy asteroid', planet({ preset: 'asteroid' }), EVERYTHING],
  ['a field', box({ size: [1, 2, 3] }), { ...EVERYTHING, grid: 24, maps: 0 }],
])('so is an export with %s', async (_, body, options) => {
  await expectSound(body, options);
});

test('the body comes first, and a viewer shows no level or collider through it', async () => {
  const { root, meshes } = await expectSound(moon, { ...EVERYTHING, maps: 0, name: 'Luna' });
  expect(sameBits(meshes[0].positions, buildBody(moon, { grid: 12, patch: 2 }).positions)).toBe(true);
  const namesIn = (scene) => scene.listChildren().map((node) => node.getName());
  expect(root.listScenes().map(namesIn)).toEqual([
    ['Luna_LOD0', 'Luna_collider-colonly'],
    ['Luna_LOD1'],
    ['Luna_LOD2'],
  ]);
  expect(root.getDefaultScene()).toBe(root.listScenes()[0]);
  const { material } = meshes[3];
  expect([material.getAlphaMode(), material.getAlpha()]).toEqual(['MASK', 0]);
});

test('each level has at most half the triangles and a quarter of the texels of the last, and keeps the shape', async () => {
  const { meshes } = await expectSound(moon, { grid: 24, patch: 2, lods: 2, maps: 384, size: 16 });
  expect(meshes.map(({ material }) => material.getNormalTexture().getSize()[0])).toEqual([384, 192, 96]);
  meshes.slice(1).forEach((mesh, above) => {
    expect(mesh.indices.length).toBeLessThanOrEqual(meshes[above].indices.length / 2);
    expect(audit(mesh).volume / audit(meshes[0]).volume).toBeCloseTo(1, 1);
  });
});

test('with lodFiles, each level is a GLB of one scene, with its sea and the definition', async () => {
  const earth = planet({ preset: 'earth' });
  const options = { ...SMALL, lods: 2, collider: true, name: 'home' };
  const [apart, together] = [await exportBody(earth, { ...options, lodFiles: true }), await exportBody(earth, options)];
  expect([apart.meshes, together.lodFiles]).toEqual([together.meshes, undefined]);
  const { meshes: all } = await readGlb(together.glb);
  const names = [];
  for (const file of [apart.glb, ...apart.lodFiles]) {
    expect(await validatorProblems(file)).toEqual([]);
    expect(loadDefinition(file).toJSON()).toEqual(earth.toJSON());
    const { root, meshes } = await readGlb(file);
    names.push(root.listScenes().map((scene) => scene.listChildren().map((node) => node.getName())));
    for (const { name, positions } of meshes) {
      expect(sameBits(positions, all.find((mesh) => mesh.name === name).positions)).toBe(true);
    }
  }
  expect(names).toEqual([
    [['home_LOD0', 'home_sea_LOD0', 'home_collider-colonly']],
    [['home_LOD1', 'home_sea_LOD1']],
    [['home_LOD2', 'home_sea_LOD2']],
  ]);
});

test('the collider is light, has one vertex for each position, and follows the ground in metres', async () => {
  const { glb } = await exportBody(moon, { grid: 27, patch: 2, collider: true, radius: 40, size: 16 });
  const [, { positions, indices, normals }] = (await readGlb(glb)).meshes;
  expect(indices.length / 3).toBeLessThanOrEqual(5000);
  expect([positions.length / 3, normals]).toEqual([indices.length / 6 + 2, undefined]);
  const gaps = chunks(positions, 3).map((point) => Math.abs(norm(point) / 40 - 1 - moon.surfaceAt(point).height));
  expect(quantile(gaps, 0.5)).toBeLessThan(0.01);
  expect(largest(gaps)).toBeLessThan(0.05);
});

test('a box’s collider keeps its edges', async () => {
  const { meshes } = await expectSound(box({ size: [2, 2, 2] }), { ...SMALL, collider: true });
  expect(audit(meshes[1]).volume).toBeCloseTo(8, 3);
});

test('as work, it reports progress that only rises, up to the end', () => {
  const spans = [];
  const work = assetWork(moon, EVERYTHING);
  for (let step = work.next(); !step.done; step = work.next(evaluate(step.value))) spans.push(step.value.span);
  const marks = spans.flat();
  expect([marks[0], marks.at(-1)]).toEqual([0, 1]);
  expect(marks.filter((mark, at) => mark < marks[at - 1] - 1e-12)).toEqual([]);
});

test.each([
  [moon, { maps: 17 }, 'maps is 17; expected an even number from 16 to 8192'],
  [moon, { maps: 16384 }, 'maps is 16384'],
  [moon, { lods: 1.5 }, 'lods is 1.5; expected a whole number from 0 to 10'],
  [moon, { grid: 6, patch: 2, lods: 2 }, 'lods is 2; expected at most 1, since grid 6 with patch 2'],
  [moon, { colider: true }, 'unknown key "colider"; did you mean "collider"?'],
  [moon, { collider: true, colliderError: -1 }, 'colliderError is -1; expected a number from 0 to'],
  [moon, { colliderError: 1 }, 'colliderError has no effect without collider'],
  [moon, { ...SMALL, collider: true, colliderError: 0, compress: true }, 'since compress moves the visible mesh'],
  [moon, { lodFiles: true }, 'lodFiles has no effect without lods'],
  [moon, { compress: 'yes' }, 'compress is "yes"; expected true or false'],
  [moon, { name: 7 }, 'name is 7; expected text'],
  [sphere({ radius: 1 }), { maps: 64 }, 'maps is 64; expected 0, since only a whole planet or radial field has maps'],
  [moon, { maps: 64, bounds: { min: [0, 0, 0], max: [2, 2, 2] } }, 'only a whole planet'],
  ['moon', {}, 'body is "moon"; expected a planet or a field'],
])('bad input %# is refused by name', async (body, options, message) => {
  const error = await exportBody(body, options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(/^exportBody: /);
  expect(error.message).toContain(message);
});

test.each([
  [() => moon, 'mesh.positions is missing; expected a Float32Array, as buildBody gives'],
  [() => null, 'mesh is null'],
  [(mesh) => ({ ...mesh, colors: mesh.colors.subarray(3) }), 'expected three numbers for each vertex'],
  [(mesh) => ({ ...mesh, normals: mesh.normals.with(4, NaN) }), 'mesh.normals[4] is NaN'],
  [(mesh) => ({ ...mesh, indices: mesh.indices.with(2, 99999) }), 'mesh.indices[2] is 99999'],
  [(mesh) => ({ ...mesh, indices: mesh.indices.subarray(1) }), 'expected three vertices for each triangle'],
  [(mesh) => ({ ...mesh, indices: new Uint32Array() }), 'the mesh has no triangles'],
])('toGlb and toPng refuse bad mesh %#', async (spoil, message) => {
  const mesh = spoil(buildBody(moon, { grid: 6, patch: 1 }));
  await expect(toGlb(mesh)).rejects.toThrow(message);
  expect(() => toPng(mesh)).toThrow(message);
});
