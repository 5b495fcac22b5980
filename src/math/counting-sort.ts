/**
 * Sorts items by their keys, and keeps the order of those that tie. `starts` has a zero for each possible key, and is
 * left holding where that key's items begin.
 */
export function countingSort(items: Uint32Array, keys: Uint16Array, starts: Uint32Array): Uint32Array {
  for (let at = 0; at < keys.length; at++) starts[keys[at]]++;
  for (let key = 1; key < starts.length; key++) starts[key] += starts[key - 1];
  const sorted = new Uint32Array(items.length);
  for (let at = items.length - 1; at >= 0; at--) sorted[--starts[keys[at]]] = items[at];
  return sorted;
}
