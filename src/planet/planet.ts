import { Field } from '../field/field.ts';
import { HEADER } from '../field/save.ts';
import { during, readRecord } from '../input/record.ts';
import type { Seed } from '../input/seed.ts';
import { PLANET_NODE } from './node.ts';
import type { GroupName, Groups, PlanetValues, Switches } from './parameters.ts';
import type { PresetName } from './presets.ts';
import { PLANET_OPTIONS, resolvePlanet } from './resolve.ts';

/** Whatever is left out comes from the preset, or else from the archetype that the switches choose. */
export type PlanetOptions = Partial<Switches> & {
  readonly preset?: PresetName;
  readonly seed?: Seed;
} & { readonly [Name in GroupName]?: Partial<Groups[Name]> };

/** A planet with every value resolved, so that it keeps its shape even if its preset is retuned. */
export type SavedPlanet = PlanetValues & {
  readonly $schema: string;
  readonly format: number;
  readonly kind: 'planet';
  readonly preset?: PresetName;
};

/** An immutable body of unit radius, centred on the origin, with its poles on the y axis. */
export class Planet {
  /** Negative underground. Every mesh and query reads this. */
  readonly field: Field;
  readonly #preset?: PresetName;

  /** @internal */
  constructor(options: unknown) {
    const given = readRecord(PLANET_OPTIONS, options);
    this.field = new Field(PLANET_NODE, resolvePlanet(given), []);
    this.#preset = given.preset;
    Object.freeze(this);
  }

  /** The definition that `loadDefinition` turns back into this planet. */
  toJSON(): SavedPlanet {
    const preset = this.#preset;
    return { ...HEADER, kind: 'planet', ...(preset && { preset }), ...(this.field.values as PlanetValues) };
  }
}

export function planet(options?: PlanetOptions): Planet {
  return during('planet', () => new Planet(options));
}
