/** Reads the columns of a stratum of open land: the height of the ground, and what lies on it. */
import { COVERS, SURFACES, type Cover, type Surface } from '../../cover/rule.ts';
import { stagesOf } from '../../field/program/columns.ts';
import { InputError } from '../../input/error.ts';
import { lazyKernel } from '../../kernel/backends/compile.ts';
import { packUniforms, readUniforms } from '../../kernel/language/uniforms.ts';
import { trace } from '../../kernel/language/values.ts';
import { vec3, type Vec3 } from '../../kernel/language/vec3.ts';
import { planOf } from '../plan.ts';
import type { StackedCaves } from '../stacked.ts';
import { groundColumn, stackColumnCount } from '../strata/stack.ts';
import { packWeather, WEATHER, weatherOver } from '../walls/climate.ts';

export interface Column {
  /** The y of the ground, before roughness, overhangs, disturbances and edits. `raycast` finds the true one. */
  readonly height: number;
  readonly surface: Surface;
  /** In whole °C; `null` where the stratum has no climate. */
  readonly temperature: number | null;
  readonly moisture: number;
  readonly cover: Cover;
}

const decide = lazyKernel({ inputs: [3], outputs: [4] }, () =>
  trace('weather', ['f32', 'f32', 'f32'], (args) => {
    const { surface, temperature, moisture, cover } = weatherOver(
      vec3(...(args as Vec3['components'])),
      readUniforms(WEATHER, 0),
    );
    return [surface, temperature, moisture, cover].map((whole) => whole.toFloat());
  }),
);

/** The place of the topmost stratum that has land. */
export function landOf(world: StackedCaves): number {
  const { values } = world;
  const index = values.strata.findIndex((stratum) => groundColumn(stratum) !== undefined);
  if (index < 0) throw new InputError('this world has no open land; expected a stratum with terrain, such as surface');
  return index;
}

/** `places` holds x and z for each column. */
export function columnsAt(world: StackedCaves, index: number, places: readonly number[]): Column[] {
  const { field, values } = world;
  const [stratum, site] = [values.strata[index], planOf(values).sites[index]];
  const [count, width] = [places.length / 2, field.program.columnCount];
  const points = new Float32Array(3 * count);
  for (let at = 0; at < count; at++) points.set([places[2 * at], 0, places[2 * at + 1]], 3 * at);
  const numbers = new Float32Array(width * count);
  // A column needs no primitives, so any region of the stratum will do.
  field.program.run(stagesOf(field.program).column, 0, [points], [numbers], { min: site.hub, max: site.hub });
  const offset =
    values.strata.slice(0, index).reduce((before, above) => before + stackColumnCount(above), 1) +
    (groundColumn(stratum) as number);
  for (let at = 0; at < count; at++) points[3 * at + 1] = numbers[width * at + offset];

  const found = new Float32Array(4 * count);
  if (stratum.climate) decide(packUniforms([WEATHER], [packWeather(stratum.climate, site)]), [points], [found]);
  return Array.from({ length: count }, (_, at): Column => {
    const [height, [surface, temperature, moisture, cover]] = [points[3 * at + 1], found.subarray(4 * at)];
    if (stratum.climate) return { height, surface: SURFACES[surface], temperature, moisture, cover: COVERS[cover] };
    return {
      height,
      surface: height < (site.water ?? -Infinity) ? 'fresh' : 'land',
      temperature: null,
      moisture,
      cover: 'none',
    };
  });
}

/** Tells whether the water at a place is frozen, or would be if the ground there were low enough. */
export function iceOf(world: StackedCaves, index: number): ((x: number, z: number) => boolean) | undefined {
  const { values } = world;
  const [{ climate }, site] = [values.strata[index], planOf(values).sites[index]];
  if (!climate || site.water === undefined) return undefined;
  const [uniforms, found] = [packUniforms([WEATHER], [packWeather(climate, site)]), new Float32Array(4)];
  return (x, z) => {
    decide(uniforms, [Float32Array.of(x, site.bottom - 1, z)], [found]);
    return COVERS[found[3]] === 'ice';
  };
}
