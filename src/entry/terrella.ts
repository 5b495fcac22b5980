/** `terrella`: planets, meshing and definitions. */
export { loadDefinition } from '../definition/load.ts';
export type { Field } from '../field/field.ts';
export type { RaycastOptions } from '../field/ray.ts';
export type { SavedField } from '../field/save.ts';
export { InputError } from '../input/error.ts';
export type { Seed } from '../input/seed.ts';
export type { Box, Vector3 } from '../math/vector.ts';
export { buildBody, type Body, type Mesh } from '../mesh/body.ts';
export { chooseLevel, type Level, type View } from '../mesh/level.ts';
export type { BuildOptions, Focus } from '../mesh/options.ts';
export { faceWeightedNormals } from '../mesh/normals.ts';
export { surfaceNets, type Net, type SurfaceNetsOptions } from '../mesh/surface-nets.ts';
export type { SurfacePoint, SurfacePoints } from '../planet/ground.ts';
export { MATERIALS, type Material } from '../planet/paint.ts';
export { planet, type Planet, type PlanetOptions, type SavedPlanet } from '../planet/planet.ts';
export type { PresetName } from '../planet/presets.ts';
export type { Hit } from '../planet/raycast.ts';
export type { ScatterOptions, SurfaceFilter } from '../planet/scatter.ts';
