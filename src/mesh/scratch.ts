/**
 * Gives a function that lends working space of at least some length, holding whatever its last use left.
 * Fresh memory costs more to touch than meshing costs to run, so up to `kept` numbers stay allocated.
 */
export function scratch(kept: number): (length: number) => Int32Array {
  let space: Int32Array | undefined;
  return (length) => (length > kept ? new Int32Array(length) : (space ??= new Int32Array(kept)));
}
