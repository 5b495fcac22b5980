import { readTriples } from '../field/arguments.ts';
import { Field } from '../field/field.ts';
import { readRay, type RaycastOptions } from '../field/queries/ray.ts';
import { HEADER } from '../field/saving/save.ts';
import { InputError } from '../input/error.ts';
import { direction as anyDirection } from '../input/parameter.ts';
import { withErrorContext, isRecord, readRecord } from '../input/record.ts';
import type { Seed } from '../input/seed.ts';
import type { Vector3 } from '../math/vector.ts';
import type { Climate } from './climate/parameters.ts';
import { seaOf } from './climate/sea.ts';
import { checkDirections, groundAt, groundsAt, type SurfacePoint, type SurfacePoints } from './ground.ts';
import { PLANET_NODE } from './node.ts';
import type { GroupName, Groups, PlanetValues, Switches } from './parameters.ts';
import type { Placed } from './placed.ts';
import type { PresetName } from './presets.ts';
import { castRay, shellOf, type PlanetHit, type Shell } from './raycast.ts';
import { PLANET_OPTIONS, resolvePlanet } from './resolve.ts';
import { scatter, type ScatterOptions } from './scatter.ts';

/** Whatever is left out comes from the preset, or else from the archetype that the switches choose. */
export type PlanetOptions = Partial<Switches> & {
  readonly preset?: PresetName;
  readonly seed?: Seed;
  /** `{}` gives any planet a climate, and `null` takes a preset's away. */
  readonly climate?: Partial<Climate> | null;
  readonly placed?: Placed;
} & { readonly [Name in GroupName]?: Partial<Groups[Name]> };

/** A planet with every value resolved, so that it keeps its shape even if its preset is retuned. */
export type SavedPlanet = PlanetValues & {
  readonly $schema: string;
  readonly format: number;
  readonly kind: 'planet';
  readonly preset?: PresetName;
};

const DIRECTION = anyDirection({ meaning: 'From the centre' });

/** An immutable body of unit radius, centred on the origin, with its poles on the y axis. */
export class Planet {
  /** Negative underground. Every mesh and query reads this. */
  readonly field: Field;
  /** The surface of its water, if it has any: a body of its own, to mesh like any other. */
  readonly sea?: Field;
  readonly #preset?: PresetName;
  #shell?: Shell;

  /** @internal */
  constructor(options: unknown) {
    const given = readRecord(PLANET_OPTIONS, options);
    this.field = new Field(PLANET_NODE, resolvePlanet(given), []);
    this.sea = seaOf(this.field);
    this.#preset = given.preset;
    Object.freeze(this);
  }

  /** The ground in a direction from the centre, at full detail. */
  surfaceAt(direction: Vector3): SurfacePoint {
    return withErrorContext('surfaceAt', () => groundAt(this.field, DIRECTION.read(direction, [], 'direction')));
  }

  /** The same for many directions, given as x, y, z triples. */
  surfacesAt(directions: ArrayLike<number>): SurfacePoints {
    return withErrorContext('surfacesAt', () =>
      groundsAt(this.field, checkDirections(readTriples(directions, 'directions'))),
    );
  }

  /** Where a ray first meets the ground, if it does. One that starts underground hits at once. */
  raycast(origin: Vector3, direction: Vector3, options?: RaycastOptions): PlanetHit | undefined {
    const ray = withErrorContext('raycast', () => readRay(origin, direction, options));
    return castRay(this.field, (this.#shell ??= shellOf(this.field)), ray);
  }

  /**
   * Evenly spread places for props. Raising `count` keeps the earlier ones. It gives fewer only where
   * `where` leaves next to no ground.
   */
  scatter(options: ScatterOptions): SurfacePoint[] {
    return withErrorContext('scatter', () => scatter(this.field, options));
  }

  /** The definition that `loadDefinition` turns back into this planet. */
  toJSON(): SavedPlanet {
    const preset = this.#preset;
    return { ...HEADER, kind: 'planet', ...(preset && { preset }), ...(this.field.values as PlanetValues) };
  }
}

export function planet(options?: PlanetOptions): Planet {
  return withErrorContext('planet', () => {
    if (isRecord(options) && 'strata' in options)
      throw new InputError(
        'this is a cave world; make one with caveWorld, from terrella/caves, or open its file with loadDefinition',
      );
    if (isRecord(options) && 'edits' in options)
      throw new InputError('these are edits; apply them to a cave world with world.edit(loadEdits(file))');
    return new Planet(options);
  });
}
