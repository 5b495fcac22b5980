/** What a tab shows. Each kind has one view, whether it is built in or comes from a file. */
import type { Field } from '../field/field.ts';
import type { Entries } from '../input/record.ts';
import type { Vector3 } from '../math/vector.ts';
import type { WorldSource } from './world/source.ts';

export interface Ball {
  readonly center: Vector3;
  readonly radius: number;
}

export interface PlanetFile {
  /** A stem for the names of downloads. */
  readonly name: string;
  /** The options of `planet` that the file states. The controls override them. */
  readonly options: Entries;
  readonly extraHeight?: Field;
}

export interface PlanetSubject {
  readonly kind: 'planet';
  /** Absent where the user picks a preset. */
  readonly file?: PlanetFile;
}

/** A closed field. */
export interface BodySubject {
  readonly kind: 'body';
  /** A stem for the names of downloads. */
  readonly name: string;
  readonly field: Field;
  /** Around all of its solid. */
  readonly ball: Ball;
}

export interface WorldSubject {
  readonly kind: 'world';
  readonly source: WorldSource;
}

export type Subject = PlanetSubject | BodySubject | WorldSubject | { readonly kind: 'asteroids' | 'noise' | 'empty' };
