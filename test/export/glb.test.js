import { buildBody, planet } from 'terrella';
import { toGlb } from 'terrella/export';
import { expect, test } from 'vitest';
import { PRESET_NAMES } from '../../src/planet/presets.ts';
import { audit, SOUND_PLANET } from '../support/audit.js';
import { readGlb, validatorProblems } from '../support/glb.js';
import { sameBits } from '../support/points.js';

test.each(PRESET_NAMES)('%s passes the Khronos validator clean', async (preset) => {
  const bytes = await toGlb(buildBody(planet({ preset }), { grid: 24, patch: 2 }));
  expect(await validatorProblems(bytes)).toEqual([]);
});

test.each([12, 48])('at grid %i the file holds the mesh in metres, matt, with no extension', async (grid) => {
  const mesh = buildBody(planet({ preset: 'moon' }), { grid });
  const { root, meshes } = await readGlb(await toGlb(mesh, { radius: 1737.4, name: 'Luna' }));
  const [body] = meshes;
  expect(audit(body)).toMatchObject(SOUND_PLANET);
  expect(
    sameBits(
      body.positions,
      mesh.positions.map((coordinate) => 1737.4 * coordinate),
    ),
  ).toBe(true);
  expect(sameBits(body.colors, mesh.colors)).toBe(true);
  expect([body.name, body.material.getMetallicFactor(), root.listExtensionsUsed()]).toEqual(['Luna', 0, []]);
});
