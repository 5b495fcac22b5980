/**
 * The field that a level of detail (LOD) meshes. A chunk's primitives grow fourfold with each level while its samples
 * do not, so the highest levels leave out those that their cells cannot show.
 */
import { Field } from '../../field/field.ts';
import { spacingOf } from './place.ts';

/** Lower levels mesh the very field that queries read. */
const FIRST_DISTANT_LEVEL = 6;

const simplifiedFields = new WeakMap<Field, Map<number, Field>>();

/** It has the same shape, and so the same kernels. */
function simplified(field: Field, cellWidth: number): Field {
  const byWidth = simplifiedFields.get(field) ?? new Map<number, Field>();
  const known = byWidth.get(cellWidth);
  if (known) return known;
  const { type, values } = field;
  const inputs = field.inputs.map((input) => simplified(input, cellWidth / (type.magnification?.(values) ?? 1)));
  const isSame = !type.simplified && inputs.every((input, at) => input === field.inputs[at]);
  const made = isSame ? field : new Field(type, type.simplified?.(values, cellWidth) ?? values, inputs);
  simplifiedFields.set(field, byWidth.set(cellWidth, made));
  return made;
}

export function fieldAtLevel(field: Field, level: number, voxel: number): Field {
  return level < FIRST_DISTANT_LEVEL ? field : simplified(field, spacingOf(level, voxel));
}
