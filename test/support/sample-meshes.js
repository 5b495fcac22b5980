// Meshes that every engine must build to the same bits. This runs in Node and in pages.
import { buildBody, planet } from 'terrella';
import { buildChunk, caveWorld } from 'terrella/caves';

/** Between them the planets have every term. They are built on the pool, if there is one. */
export async function sampleMeshes(pool) {
  const options = { grid: 12, patch: 2, focus: { direction: [1, 2, 3], patch: 4 } };
  const planets = ['mars', 'europa', 'io', 'asteroid'].map((preset) => planet({ preset, seed: 'same' }));
  const bodies = planets.map((body) => pool?.buildBody(body, options) ?? buildBody(body, options));

  const world = caveWorld({ seed: 7, strata: ['surface', 'crystal', 'maze'] });
  const chunks = world.strata.flatMap((_, stratum) => {
    const center = world.spawnPoint({ stratum });
    const dug = world.edit({ brush: 'sphere', center, radius: 2 });
    return [0, 1].map((level) => {
      const place = center.map((metres) => Math.floor(metres / (8 << level)));
      const { positions, normals, colors, materials, indices } = buildChunk(dug, {
        level,
        place,
        coarser: [[1, 0, 0]],
      });
      return { positions, normals, colors, materials, indices };
    });
  });
  return [...(await Promise.all(bodies)), ...chunks];
}
