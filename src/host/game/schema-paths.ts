/** Follows the keys of a JSON Pointer through a JSON Schema, to find those that lead nowhere. */
import { isJsonList, isJsonObject, keysOf, valueAt, type Json, type JsonObject } from '../../contract/json.ts';

/** A place in a schema: the forms that a value may have there. */
export interface Shape {
  readonly root: JsonObject;
  readonly forms: readonly JsonObject[];
}

export interface DeadEnd {
  readonly key: string;
  readonly names: readonly string[];
  /** Whether the schema rules the key out, and does not merely leave it unsaid. */
  readonly isCertain: boolean;
}

/** Unions and references are opened out, so that every form is a plain one. */
function formsOf(root: JsonObject, schema: Json | undefined, seen = new Set<Json>()): JsonObject[] {
  if (!isJsonObject(schema)) return [{}];
  if (seen.has(schema)) return [];
  seen.add(schema);
  if (typeof schema.$ref === 'string') return formsOf(root, valueAt(root, schema.$ref.slice(1)), seen);
  const parts = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  return isJsonList(parts) ? parts.flatMap((part) => formsOf(root, part, seen)) : [schema];
}

export const shapeOf = (root: JsonObject): Shape => ({ root, forms: formsOf(root, root) });

const propertiesOf = ({ properties }: JsonObject): JsonObject => (isJsonObject(properties) ? properties : {});

/** The schemas that one form has for a member, or with no key for every member. */
function membersOf(form: JsonObject, key?: string): (Json | undefined)[] {
  const { type, items, prefixItems, additionalProperties: others } = form;
  if (type === undefined) return [{}];
  if (type === 'array') {
    if (key !== undefined && !/^(\d+|length)$/.test(key)) return [];
    return key === 'length' ? [{ type: 'integer' }] : isJsonList(prefixItems) ? [{}] : [items];
  }
  if (type !== 'object') return [];
  const properties = propertiesOf(form);
  if (key !== undefined && Object.hasOwn(properties, key)) return [properties[key]];
  const isOpen = others || (others === undefined && Object.keys(properties).length === 0);
  return [...(key === undefined ? Object.values(properties) : []), ...(isOpen ? [others] : [])];
}

/** The shape of one member, or with no key that of any item. */
export function memberShape({ root, forms }: Shape, key?: string): Shape {
  return { root, forms: forms.flatMap((form) => membersOf(form, key)).flatMap((member) => formsOf(root, member)) };
}

export function follow(start: Shape, pointer: string): Shape | DeadEnd {
  let shape = start;
  for (const key of keysOf(pointer)) {
    const next = memberShape(shape, key);
    if (next.forms.length === 0) {
      const names = [...new Set(shape.forms.flatMap((form) => Object.keys(propertiesOf(form))))];
      const isCertain = shape.forms.every((form) => form.type !== 'object' || form.additionalProperties === false);
      return { key, names, isCertain };
    }
    shape = next;
  }
  return shape;
}
