/**
 * Evenly spread places on a planet, by dart throwing with a spacing that shrinks as room runs out.
 * No step depends on how many are wanted, so a longer list starts with a shorter one.
 */
import type { Field } from '../field/field.ts';
import { refusal, type Path } from '../input/error.ts';
import { choice, integer, optional, range, type Parameter, type Range } from '../input/parameter.ts';
import { group, list, readRecord } from '../input/record.ts';
import { seed, type Seed } from '../input/seed.ts';
import { Random } from '../math/random.ts';
import { addScaled, dot, type Vector3 } from '../math/vector.ts';
import { groundsAt, pointOf, type SurfacePoint } from './ground.ts';
import { MATERIALS, type Material } from './paint.ts';

export interface SurfaceFilter {
  /** The least and the greatest, in radians from level. */
  readonly slope?: Range;
  /** The least and the greatest, in radii above the unit sphere. */
  readonly height?: Range;
  readonly material?: Material | readonly Material[];
}

type Test = (point: SurfacePoint) => boolean;

export interface ScatterOptions {
  readonly count: number;
  readonly seed?: Seed;
  /** Which ground will do. */
  readonly where?: SurfaceFilter | Test;
}

const MATERIAL_LIST = list(choice({ meaning: 'The materials that will do', names: MATERIALS }), 4 * MATERIALS.length);

const FILTER = group('Which ground will do', {
  slope: optional(range({ meaning: 'From level', unit: 'radians', min: 0, max: 3.2 })),
  height: optional(range({ meaning: 'Above the unit sphere', unit: 'radii', min: -Infinity, max: Infinity })),
  material: optional<readonly Material[]>({
    ...MATERIAL_LIST,
    default: undefined,
    read: (given, parent, key) => MATERIAL_LIST.read(typeof given === 'string' ? [given] : given, parent, key),
  }),
});

const isWithin = (value: number, limits?: Range): boolean => !limits || (value >= limits[0] && value <= limits[1]);

const WHERE: Parameter<Test> = {
  ...FILTER,
  default: undefined,
  read(given: unknown = {}, parent: Path, key: string | number): Test {
    if (typeof given === 'function') return given as Test;
    if (typeof given !== 'object') throw refusal([...parent, key], given, 'an object or a function');
    const { slope, height, material } = FILTER.read(given, parent, key);
    return (point) =>
      isWithin(point.slope, slope) && isWithin(point.height, height) && (material?.includes(point.material) ?? true);
  },
};

const PARAMETERS = { count: integer({ meaning: 'How many places', min: 0, max: 100_000 }), seed, where: WHERE };

const BATCH = 64;
/** The spacing shrinks by this share once so many darts in a row have found suitable ground but no room. */
const SHRINKING = { share: 0.94, after: 12 };
/** The search ends after so many darts in all, or so many in a row on unsuitable ground. */
const PATIENCE = { inAll: 4_000_000, inARow: 200_000 };

/** Unit vectors, hashed into cubes that are at least twice as wide as the spacing. */
class Crowd {
  private readonly members: Vector3[] = [];
  private cubes = new Map<number, Vector3[]>();
  private width = 4;
  private spacing = 2;

  shrink(): void {
    this.spacing *= SHRINKING.share;
    if (this.width < 4 * this.spacing) return;
    this.width /= 2;
    this.cubes = new Map();
    for (const member of this.members) this.file(member);
  }

  /** Takes the direction in, unless it is too near another. */
  admit(direction: Vector3): boolean {
    for (let corner = 0; corner < 8; corner++) {
      const towards: Vector3 = [corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1];
      for (const member of this.cubes.get(this.keyOf(addScaled(direction, towards, this.spacing))) ?? []) {
        const apart = addScaled(direction, member, -1);
        if (dot(apart, apart) < this.spacing * this.spacing) return false;
      }
    }
    this.members.push(direction);
    this.file(direction);
    return true;
  }

  private keyOf(point: Vector3): number {
    return point.reduce((key, coordinate) => (Math.imul(key, 1021) + Math.floor(coordinate / this.width)) | 0, 0);
  }

  private file(member: Vector3): void {
    const key = this.keyOf(member);
    if (!this.cubes.get(key)?.push(member)) this.cubes.set(key, [member]);
  }
}

export function scatter(field: Field, options: unknown): SurfacePoint[] {
  const { count, seed, where } = readRecord(PARAMETERS, options);
  const random = new Random(seed, 'scatter');
  const crowd = new Crowd();
  const places: SurfacePoint[] = [];
  let [crowded, unsuitable] = [0, 0];
  for (let thrown = 0; thrown < PATIENCE.inAll && unsuitable < PATIENCE.inARow; thrown += BATCH) {
    const darts = Array.from({ length: BATCH }, () => random.unitVector(3) as unknown as Vector3);
    const grounds = groundsAt(field, Float32Array.from(darts.flat()));
    for (let dart = 0; dart < BATCH; dart++) {
      if (places.length === count) return places;
      const point = pointOf(grounds, dart);
      unsuitable = where(point) ? 0 : unsuitable + 1;
      if (unsuitable > 0) continue;
      crowded = crowd.admit(darts[dart]) ? 0 : crowded + 1;
      if (crowded === 0) places.push(point);
      else if (crowded % SHRINKING.after === 0) crowd.shrink();
    }
  }
  return places;
}
