/** Which names a player may take. */
import type { Seat } from './session.ts';

export const LONGEST_NAME = 32;
export const CONTROL_CHARACTER = /[\p{Cc}\p{Cs}\p{Bidi_Control}]/u;

/** Characters that draw nothing. The last three are an empty Braille cell, a null notehead and a stand-in for an object. */
const BLANK = /[\p{Default_Ignorable_Code_Point}\p{Cf}\s\u2800\u{1d159}\ufffc]/gu;
/** Cyrillic and Greek letters, and under them the Latin ones that they pass for. */
const [FOREIGN, LATIN] = ['АВЕКМНОРСТХУІЈЅаеорсхуіјѕΑΒΕΖΗΙΚΜΝΟΡΤΥΧο', 'ABEKMHOPCTXYIJSaeopcxyijsABEZHIKMNOPTYXo'];

/** What a name looks like. Case, width, spacing and characters that draw nothing make no difference. */
function lookOf(name: string): string {
  const letters = [...name.normalize('NFKC').replace(BLANK, '')];
  return letters
    .map((letter) => LATIN[FOREIGN.indexOf(letter)] ?? letter)
    .join('')
    .toLowerCase();
}

/** Why a player cannot take a name, if they cannot. */
export function refuseName(given: string, player: string, seats: readonly Seat[]): string | undefined {
  const [name, look] = [given.trim(), lookOf(given)];
  if (CONTROL_CHARACTER.test(name)) return 'a name cannot hold control characters';
  if (!/\P{Mark}/u.test(look)) return 'a name needs at least one character that can be seen';
  if (name.length > LONGEST_NAME) return `a name can have at most ${LONGEST_NAME} characters`;
  // A player who has not come yet will be given the name with their number.
  const isReserved = /^player\d+$/.test(look) && look !== `player${player.slice(1)}`;
  const isTaken = seats.some((seat) => seat.id !== player && lookOf(seat.name) === look);
  if (isTaken) return "that is another player's name";
  return isReserved ? 'that name is kept for the player with that number' : undefined;
}
