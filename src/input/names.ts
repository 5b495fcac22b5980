import { closest, distance } from 'fastest-levenshtein';
import { describe, InputError, spellPath, type Path } from './error.ts';

/** The member of `names` that `given` spells, in any letter case. */
export function matchName<Name extends string>(given: string, names: readonly Name[]): Name | undefined {
  const wanted = given.trim().toLowerCase();
  return names.find((name) => name === given) ?? names.find((name) => name.toLowerCase() === wanted);
}

/** The second half of a message about an unknown name: the nearest known one, and all of them. */
export function suggestName(given: string, names: readonly string[]): string {
  if (names.length === 0) return 'none is allowed here';
  const wanted = given.slice(0, 64).toLowerCase();
  const lowered = names.map((name) => name.toLowerCase());
  const nearest = closest(wanted, lowered);
  // Any two letters, or none, are within two slips of a name as short as "io".
  const isAkin = [...nearest].some((letter) => wanted.includes(letter));
  const plausible = isAkin && distance(wanted, nearest) <= Math.max(2, nearest.length / 2);
  const choices = `one of ${names.join(', ')}`;
  return plausible ? `did you mean "${names[lowered.indexOf(nearest)]}"? Expected ${choices}` : `expected ${choices}`;
}

/** Reads one of a fixed set of names. */
export function readName<Name extends string>(given: unknown, names: readonly Name[], path: Path): Name {
  const text = typeof given === 'string' ? given : '';
  const name = matchName(text, names);
  if (name !== undefined) return name;
  throw new InputError(`${spellPath(path)} is ${describe(given)}; ${suggestName(text, names)}`, path);
}
