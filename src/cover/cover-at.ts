import type { Path } from '../input/error.ts';
import { choice, integer, number, type Parameter } from '../input/parameter.ts';
import { withErrorContext, readRecord } from '../input/record.ts';
import { seed, type Seed } from '../input/seed.ts';
import { lazyKernel } from '../kernel/backends/compile.ts';
import { packUniforms, readUniforms } from '../kernel/language/uniforms.ts';
import { trace } from '../kernel/language/values.ts';
import { coverSalt, LEAD_WIDTH, squareDraws } from './cells.ts';
import { COVERS, decideCover, SURFACES, type Cover, type Surface } from './rule.ts';

export interface CoverQuery {
  /** The world's. */
  readonly seed?: Seed;
  /** Tells apart the bodies of one world. */
  readonly body?: Seed;
  /** In metres. */
  readonly x: number;
  readonly z: number;
  /** Lakes, rivers and tidal flats are `fresh` where they are wet, and `land` where they are dry. */
  readonly surface: Surface;
  /** In whole °C; `null` on an airless body. */
  readonly temperature: number | null;
  /** A whole number from 0 to 100. Land drier than 30 gets no snow. */
  readonly moisture?: number;
  /** The side of a patch, in whole metres. */
  readonly cellSize?: number;
}

const DEGREES = integer({ meaning: 'The temperature, or null on an airless body', unit: '°C', min: -273, max: 10_000 });

const TEMPERATURE: Parameter<number | null> = {
  ...DEGREES,
  read: (given: unknown, parent: Path, key: string | number): number | null =>
    given === null ? null : DEGREES.read(given, parent, key),
};

export const CELL_SIZE = integer({ meaning: 'The side of a patch', unit: 'metres', default: 6, min: 1, max: 10_000 });

const coordinate = number({ meaning: 'Where', unit: 'metres', min: -2e9, max: 2e9 });

const COVER_QUERY = {
  seed,
  body: { ...seed, meaning: 'Tells apart the bodies of one world', default: 0 },
  x: coordinate,
  z: coordinate,
  surface: choice({ meaning: 'What lies there', names: SURFACES }),
  temperature: TEMPERATURE,
  moisture: integer({ meaning: 'How damp it is', default: 50, min: 0, max: 100 }),
  cellSize: CELL_SIZE,
};

const ASKED = {
  salt: 'i32',
  i: 'i32',
  j: 'i32',
  leadI: 'i32',
  leadJ: 'i32',
  surface: 'i32',
  temperature: 'i32',
  moisture: 'i32',
} as const;

const decide = lazyKernel({ inputs: [1], outputs: [1] }, () =>
  trace('cover', ['f32'], () => {
    const { salt, i, j, leadI, leadJ, ...weather } = readUniforms(ASKED, 0);
    return [decideCover(squareDraws(salt, [i, j], [leadI, leadJ]), weather).toFloat()];
  }),
);

/** Rounds down, so that the cells on either side of zero are the same size. */
function floorDivide(whole: number, divisor: number): number {
  return (whole - (((whole % divisor) + divisor) % divisor)) / divisor;
}

/** Whether snow or ice lies at a place. It comes in patches, and cooling never removes any. */
export function coverAt(query: CoverQuery): Cover {
  const { seed, body, x, z, surface, temperature, moisture, cellSize } = withErrorContext('coverAt', () =>
    readRecord(COVER_QUERY, query),
  );
  if (temperature === null) return 'none';
  const [i, j] = [x, z].map((metres) => floorDivide(Math.floor(metres), cellSize));
  const [leadI, leadJ] = [i, j].map((cell) => floorDivide(cell, LEAD_WIDTH));
  const asked = {
    salt: coverSalt(seed, body),
    i,
    j,
    leadI,
    leadJ,
    surface: SURFACES.indexOf(surface),
    temperature,
    moisture,
  };
  const answer = new Float32Array(1);
  decide(packUniforms([ASKED], [asked]), [answer], [answer]);
  return COVERS[answer[0]];
}
