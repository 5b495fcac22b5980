import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { loadDefinition, planet } from 'terrella';
import { exportBody } from 'terrella/export';
import { box, paint, sphere } from 'terrella/field';
import { Vector3 } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, test } from 'vitest';
import { quantizePositions } from '../../src/export/gltf/quantize.ts';
import { audit, SOUND_PLANET, WATERTIGHT } from '../support/audit.js';
import { distanceBetween } from '../support/distance.js';
import { readGlb, validatorProblems } from '../support/glb.js';
import { chunks, degreesBetween, largest } from '../support/points.js';

const SMALL = { grid: 10, patch: 2, size: 16 };
const moon = planet({ preset: 'moon' });

/** Every mesh of every scene as three.js reads it, with positions in world space. Node decodes no images. */
async function loadInThree(glb) {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
  loader.register(() => ({ name: 'no images', loadTexture: () => Promise.resolve(null) }));
  const { scenes } = await loader.parseAsync(glb.slice().buffer, '');
  return scenes.flatMap((scene) => {
    scene.updateMatrixWorld();
    return scene.children.map(({ name, geometry: { attributes, index }, matrixWorld, scale }) => {
      const { position, ...others } = attributes;
      const positions = new Float64Array(3 * position.count);
      for (let at = 0; at < position.count; at++) {
        new Vector3()
          .fromBufferAttribute(position, at)
          .applyMatrix4(matrixWorld)
          .toArray(positions, 3 * at);
      }
      const read = (kind, at) =>
        Array.from({ length: others[kind].itemSize }, (_, k) => others[kind].getComponent(at, k));
      return { name, positions, indices: index.array, kinds: Object.keys(others), read, scale: scale.x };
    });
  });
}

/** The validator cannot see into compressed buffers, so it is given the decoded ones too. */
async function expectValid(glb) {
  await MeshoptDecoder.ready;
  const io = new NodeIO()
    .registerExtensions(ALL_EXTENSIONS)
    .registerDependencies({ 'meshopt.decoder': MeshoptDecoder });
  const gltf = await io.readBinary(glb.slice());
  const required = gltf.getRoot().listExtensionsRequired();
  expect(required.map(({ extensionName }) => extensionName).sort()).toEqual([
    'EXT_meshopt_compression',
    'KHR_mesh_quantization',
  ]);
  required.find(({ extensionName }) => extensionName === 'EXT_meshopt_compression').dispose();
  expect([await validatorProblems(glb), await validatorProblems(await io.writeBinary(gltf))]).toEqual([[], []]);
}

test('the default Mars is at least 5 times smaller, is valid, and is closed in three.js', async () => {
  const mars = planet({ preset: 'mars' });
  const { glb, meshes } = await exportBody(mars, { size: 16, compress: true });
  // A plain GLB has 36 bytes for each vertex and 12 for each triangle, besides its JSON.
  expect(5 * glb.length).toBeLessThan(36 * meshes[0].vertices + 12 * meshes[0].triangles);
  expect(await validatorProblems(glb)).toEqual([]);
  expect(loadDefinition(glb).toJSON()).toEqual(mars.toJSON());
  const [loaded] = await loadInThree(glb);
  expect(loaded.indices.length / 3).toBe(meshes[0].triangles);
  expect(audit(loaded)).toMatchObject({ ...WATERTIGHT, euler: 2 });
});

/** How far each attribute may move: directions in degrees, and the rest in their own units. */
const ALLOWED = { normal: 1.5, tangent: 1.5, color: 0.002, uv: 1e-5 };

test.each([
  ['levels with seas', planet({ preset: 'earth' }), { lods: 1, radius: 6e6 }],
  ['textures', moon, { maps: 32 }],
  ['the least radius', moon, { radius: 1e-6 }],
  ['a side of one metre', box({ size: [1.000008, 0.5, 0.5] }), {}],
])('with %s, three.js finds each vertex as it is in the plain GLB', async (_, body, options) => {
  const { glb } = await exportBody(body, { ...SMALL, ...options, compress: true });
  await expectValid(glb);
  const [packed, plain] = [
    await loadInThree(glb),
    await loadInThree((await exportBody(body, { ...SMALL, ...options })).glb),
  ];
  expect(packed.map(({ name, kinds }) => [name, kinds.sort()])).toEqual(
    plain.map(({ name, kinds }) => [name, kinds.sort()]),
  );
  packed.forEach((mesh, index) => {
    const original = plain[index];
    const places = chunks(original.positions, 3);
    const drift = 1.33e-5 * 2 * largest(original.positions.map(Math.abs));
    const isAlike = (at, other) =>
      mesh.kinds.every((kind) => {
        const [found, wanted] = [mesh.read(kind, at), original.read(kind, other)];
        if (ALLOWED[kind] < 1) return found.every((part, k) => Math.abs(part - wanted[k]) <= ALLOWED[kind]);
        return found[3] === wanted[3] && degreesBetween(found.slice(0, 3), wanted.slice(0, 3)) <= ALLOWED[kind];
      });
    const lost = chunks(mesh.positions, 3).filter(
      ([x, y, z], at) =>
        !places.some((p, other) => Math.hypot(x - p[0], y - p[1], z - p[2]) <= drift && isAlike(at, other)),
    );
    expect([lost, mesh.indices.length]).toEqual([[], original.indices.length]);
    expect(audit(mesh)).toMatchObject(SOUND_PLANET);
  });
});

test('the collider stays in metres, and its error holds against the compressed ground', async () => {
  const { glb, collider: report } = await exportBody(moon, { ...SMALL, radius: 500, collider: true, compress: true });
  await expectValid(glb);
  const [visible, collider] = await loadInThree(glb);
  expect(collider.scale).toBe(1);
  expect(distanceBetween(visible, collider)).toBeLessThanOrEqual(report.error);
});

test('a dark body keeps its colour', async () => {
  const body = paint(sphere(), { color: '#080808' });
  const [plain] = (await readGlb((await exportBody(body, SMALL)).glb)).meshes;
  const [packed] = await loadInThree((await exportBody(body, { ...SMALL, compress: true })).glb);
  expect(packed.read('color', 0)[0] / plain.colors[0]).toBeCloseTo(1, 2);
});

test('positions stay as floats where 16 bits would merge two of them', () => {
  const withGap = (gap) => quantizePositions(Float32Array.of(-500, 0, 0, 500, 0, 0, 500, 0, 0, 500, gap, 0));
  expect([withGap(0.001), withGap(0.1)?.scale]).toEqual([undefined, 1000]);
});

test('options that are off leave no trace in the GLB', async () => {
  const { glb } = await exportBody(moon, { ...SMALL, compress: false, lodFiles: false });
  const { options } = (await readGlb(glb)).root.getExtras().terrella;
  expect(Object.keys(options).join()).toBe('grid,patch,creases,radius,name,maps,lods,collider,size');
});
