import { Field } from '../field/field.ts';
import type { RaycastOptions } from '../field/queries/ray.ts';
import { HEADER } from '../field/saving/save.ts';
import { InputError } from '../input/error.ts';
import { integer, number } from '../input/parameter.ts';
import { withErrorContext, isRecord, readRecord } from '../input/record.ts';
import type { Seed } from '../input/seed.ts';
import type { Vector3 } from '../math/vector.ts';
import { readEdits } from './edit-log.ts';
import { readEdit, type Edit } from './edits.ts';
import { WORLD_REACH } from './measures.ts';
import { CAVE_NODE, CAVE_PARAMETERS, type CaveValues } from './node.ts';
import { planOf } from './plan.ts';
import { readCaveRay, type CaveHit } from './probe.ts';
import { castRay } from './raycast.ts';
import type { Stratum } from './stacked.ts';
import type { StratumOptions, StratumValues } from './strata/stratum.ts';
import { auditStratum, type AuditOptions, type StratumAudit } from './survey/audit.ts';
import { columnsAt, landOf, type Column } from './survey/land.ts';
import { findSpawn, type SpawnOptions } from './survey/spawn.ts';
import { SPHERE_RADIUS, sweepSphere, type SphereHit } from './sweep.ts';

export interface CaveWorldOptions {
  readonly seed?: Seed;
  /** Top first. */
  readonly strata?: readonly StratumOptions[];
  readonly edits?: readonly Edit[];
}

/** A world with every value resolved, so that it keeps its shape even if an archetype is retuned. */
export interface SavedCaveWorld {
  readonly $schema: string;
  readonly format: number;
  readonly kind: 'caves';
  readonly seed: Seed;
  readonly strata: readonly StratumValues[];
  readonly edits: readonly Edit[];
}

/** A world's edits apart from the world. */
export interface SavedEdits {
  readonly $schema: string;
  readonly format: number;
  readonly kind: 'edits';
  readonly edits: readonly Edit[];
}

const COORDINATE = number({ meaning: 'Where', unit: 'metres', min: -WORLD_REACH, max: WORLD_REACH });

/** An immutable stack of strata, in metres, from y = 0 downwards. */
export class CaveWorld {
  /** Solid where it is at most zero. Every mesh and query reads this. */
  readonly field: Field;
  /** Top first. */
  readonly strata: readonly Stratum[];
  /** @internal */
  readonly values: CaveValues;

  /** @internal */
  constructor(values: CaveValues, strata: readonly Stratum[] = describeStrata(values)) {
    this.values = values;
    this.field = new Field(CAVE_NODE, values, []);
    this.strata = strata;
    Object.freeze(this);
  }

  /** All that has been dug and filled, in order. */
  get edits(): Edit[] {
    return this.values.edits.toJSON();
  }

  /** A new world, with an edit or a list of them made after this one's. */
  edit(edits: Edit | readonly Edit[]): CaveWorld {
    return withErrorContext('edit', () => {
      if (isRecord(edits) && 'edits' in edits)
        throw new InputError(
          'this is a file of edits; expected an edit or a list of them, such as loadEdits(file) gives',
        );
      const added = Array.isArray(edits) ? readEdits(edits, ['edits']) : [readEdit(edits, [])];
      return new CaveWorld(Object.freeze({ ...this.values, edits: this.values.edits.with(added) }), this.strata);
    });
  }

  /** Where a ray first meets rock, if it does before the world's edge. One that starts in rock hits at once. */
  raycast(origin: Vector3, direction: Vector3, options?: RaycastOptions): CaveHit | undefined {
    return withErrorContext('raycast', () => castRay(this, readCaveRay(origin, direction, options)));
  }

  /** The same for a sphere, which stops 5 mm short of the rock so that it can move on from there. */
  sweepSphere(origin: Vector3, direction: Vector3, radius: number, options?: RaycastOptions): SphereHit | undefined {
    return withErrorContext('sweepSphere', () =>
      sweepSphere(this, readCaveRay(origin, direction, options), SPHERE_RADIUS.read(radius, [], 'radius')),
    );
  }

  /** Where a player's feet can go: on a level floor joined to the stratum's passages, and dry if one near by is. */
  spawnPoint(options?: SpawnOptions): Vector3 {
    const stratum = integer({ meaning: 'An index into strata', default: 0, min: 0, max: this.strata.length - 1 });
    return withErrorContext('spawnPoint', () => findSpawn(this, readRecord({ stratum }, options).stratum));
  }

  /** The ground of the topmost open land at a place, and the snow or ice on it. */
  columnAt(x: number, z: number): Column {
    return withErrorContext(
      'columnAt',
      () => columnsAt(this, landOf(this), [COORDINATE.read(x, [], 'x'), COORDINATE.read(z, [], 'z')])[0],
    );
  }

  /** For each stratum, whether the player's capsule can cross it and how much of it is joined up. It takes seconds. */
  audit(options?: AuditOptions): StratumAudit[] {
    return withErrorContext('audit', () => this.strata.map((_, index) => auditStratum(this, index, options)));
  }

  /** The edits alone, as JSON that `loadEdits` reads. */
  saveEdits(): SavedEdits {
    return { ...HEADER, kind: 'edits', edits: this.edits };
  }

  /** The definition that `loadDefinition` turns back into this world, edits and all. */
  toJSON(): SavedCaveWorld {
    const { seed, strata } = this.values;
    return { ...HEADER, kind: 'caves', seed, strata, edits: this.edits };
  }
}

function describeStrata(values: CaveValues): readonly Stratum[] {
  const copy = ([x, y, z]: Vector3): Vector3 => Object.freeze([x, y, z] as const);
  const strata = planOf(values).sites.map(({ top, bottom, arrival, departure, hub, water }, index) =>
    Object.freeze({
      name: values.strata[index].name,
      top,
      bottom,
      arrival: copy(arrival),
      departure: copy(departure),
      hub: copy(hub),
      ...(water !== undefined && { waterLevel: water }),
    }),
  );
  return Object.freeze(strata);
}

export function readCaveWorld(options: unknown): CaveWorld {
  return new CaveWorld(readRecord(CAVE_PARAMETERS, options));
}

export function caveWorld(options?: CaveWorldOptions): CaveWorld {
  return withErrorContext('caveWorld', () => readCaveWorld(options));
}
