import { closest, distance } from 'fastest-levenshtein';
import { describe, InputError, spellPath, type Path } from './error.ts';

/** The member of `names` that `given` spells, in any letter case. */
export function matchName<Name extends string>(given: string, names: readonly Name[]): Name | undefined {
  const wanted = given.trim().toLowerCase();
  return names.find((name) => name === given) ?? names.find((name) => name.toLowerCase() === wanted);
}

/** The member of `names` that `given` may be a slip for. */
export function nearestName(given: string, names: readonly string[]): string | undefined {
  if (names.length === 0) return undefined;
  const wanted = given.slice(0, 64).toLowerCase();
  const lowered = names.map((name) => name.toLowerCase());
  const nearest = closest(wanted, lowered);
  // Any two letters, or none, are within two slips of a name as short as "io".
  const isAkin = [...nearest].some((letter) => wanted.includes(letter));
  const plausible = isAkin && distance(wanted, nearest) <= Math.max(2, nearest.length / 2);
  return plausible ? names[lowered.indexOf(nearest)] : undefined;
}

/** The second half of a message about an unknown name: the nearest known one, and all of them. */
export function suggestName(given: string, names: readonly string[]): string {
  if (names.length === 0) return 'none is allowed here';
  const [nearest, choices] = [nearestName(given, names), `one of ${names.join(', ')}`];
  return nearest === undefined ? `expected ${choices}` : `did you mean "${nearest}"? Expected ${choices}`;
}

/** Reads one of a fixed set of names. */
export function readName<Name extends string>(given: unknown, names: readonly Name[], path: Path): Name {
  const text = typeof given === 'string' ? given : '';
  const name = matchName(text, names);
  if (name !== undefined) return name;
  throw new InputError(`${spellPath(path)} is ${describe(given)}; ${suggestName(text, names)}`, path);
}
