/** A field travels as the text of its definition, which is also the key under which a worker keeps it. */
import { readDefinition } from '../definition/load.ts';
import type { Field } from '../field/field.ts';

/** How many fields a worker keeps. The one used longest ago goes first. */
const KEPT_FIELDS = 16;

const texts = new WeakMap<Field, string>();
const fields = new Map<string, Field>();

export function packField(field: Field): string {
  const text = texts.get(field) ?? JSON.stringify(field);
  texts.set(field, text);
  return text;
}

export function unpackField(text: string): Field {
  const field = fields.get(text) ?? (readDefinition(JSON.parse(text)) as Field);
  fields.delete(text);
  fields.set(text, field);
  if (fields.size > KEPT_FIELDS) fields.delete(fields.keys().next().value as string);
  return field;
}
