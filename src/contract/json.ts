/** JSON values, and the pointers (RFC 6901) that name places in them. */
export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
export type JsonObject = { readonly [key: string]: Json | undefined };

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isJsonList(value: unknown): value is readonly Json[] {
  return Array.isArray(value);
}

export function escapeKey(key: string | number): string {
  return String(key).replaceAll('~', '~0').replaceAll('/', '~1');
}

export function keysOf(pointer: string): string[] {
  const keys = pointer.split('/').slice(1);
  return keys.map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** Reads own properties only, so `constructor` is as absent as any other key. */
export function memberOf(value: Json | undefined, key: string): Json | undefined {
  return typeof value === 'object' && value && Object.hasOwn(value, key) ? (value as JsonObject)[key] : undefined;
}

export function valueAt(value: Json | undefined, pointer = ''): Json | undefined {
  return keysOf(pointer).reduce(memberOf, value);
}

/** Every object in a value, at any depth. */
export function objectsIn(value: Json | undefined): JsonObject[] {
  if (isJsonList(value)) return value.flatMap(objectsIn);
  return isJsonObject(value) ? [value, ...Object.values(value).flatMap(objectsIn)] : [];
}

export function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((member) => nestsDeeperThan(member, levels - 1));
}
