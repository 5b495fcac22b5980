/** Changes to a document, as the `add`, `replace` and `remove` of JSON Patch (RFC 6902). */
import { escapeKey, isJsonList, isJsonObject, keysOf, memberOf, type Json } from './json.ts';

export type Change =
  | { readonly op: 'add' | 'replace'; readonly path: string; readonly value: Json }
  | { readonly op: 'remove'; readonly path: string };

function collect(before: Json | undefined, after: Json | undefined, path: string, changes: Change[]): void {
  if (before === after) return;
  if (after === undefined) changes.push({ op: 'remove', path });
  else if (before === undefined) changes.push({ op: 'add', path, value: after });
  else if (isJsonList(before) && isJsonList(after)) {
    // Remove from the end, so that no removal shifts the index of the next.
    for (let i = before.length - 1; i >= after.length; i--) changes.push({ op: 'remove', path: `${path}/${i}` });
    after.forEach((item, i) => collect(before[i], item, `${path}/${i}`, changes));
  } else if (isJsonObject(before) && isJsonObject(after)) {
    for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
      collect(memberOf(before, key), memberOf(after, key), `${path}/${escapeKey(key)}`, changes);
    }
  } else changes.push({ op: 'replace', path, value: after });
}

/** `path` is where the two lie in their document. */
export function changesBetween(before: Json | undefined, after: Json, path = ''): Change[] {
  const changes: Change[] = [];
  collect(before, after, path, changes);
  return changes;
}

type Container = Json[] | Record<string, Json>;

function put(container: Container, key: string, value: Json): void {
  // Defined, not assigned: a key may be `__proto__`.
  Object.defineProperty(container, key, { value, enumerable: true, writable: true, configurable: true });
}

/** A new document that shares every unchanged part with the old, so `===` tells a reader what has changed. */
export function applyChanges(document: Json, changes: readonly Change[]): Json {
  const root: Container = [document];
  const copies = new Set<Json | undefined>();
  for (const change of changes) {
    let container: Container = root;
    let key = '0';
    for (const next of keysOf(change.path)) {
      const member = memberOf(container, key);
      if (!copies.has(member)) put(container, key, isJsonList(member) ? [...member] : { ...(member as object) });
      container = memberOf(container, key) as Container;
      copies.add(container);
      key = next;
    }
    if (Array.isArray(container) && change.op === 'add') container.splice(Number(key), 0, change.value);
    else if (change.op !== 'remove') put(container, key, change.value);
    else if (Array.isArray(container)) container.splice(Number(key), 1);
    else delete container[key];
  }
  return root[0];
}
