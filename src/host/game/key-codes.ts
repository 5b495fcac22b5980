/** The values of `KeyboardEvent.code`, from the W3C's "UI Events KeyboardEvent code Values" and what browsers add. */

const numbered = (stem: string, first: number, last: number): string[] =>
  Array.from({ length: last - first + 1 }, (_, index) => `${stem}${first + index}`);
const suffixed = (stem: string, endings: string): string[] => endings.split(' ').map((ending) => stem + ending);

export const KEY_CODES: readonly string[] = [
  ...[...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter) => `Key${letter}`),
  ...numbered('Digit', 0, 9),
  ...numbered('Numpad', 0, 9),
  ...numbered('F', 1, 35),
  ...numbered('Lang', 1, 5),
  ...suffixed('Arrow', 'Up Down Left Right'),
  ...['Alt', 'Bracket', 'Control', 'Meta', 'OS', 'Shift', 'NumpadParen'].flatMap((stem) =>
    suffixed(stem, 'Left Right'),
  ),
  ...suffixed('Numpad', 'Add Backspace Clear ClearEntry Comma Decimal Divide Enter Equal Hash Multiply Star Subtract'),
  ...suffixed('NumpadMemory', 'Add Clear Recall Store Subtract'),
  ...suffixed('Intl', 'Backslash Ro Yen'),
  ...suffixed('Browser', 'Back Favorites Forward Home Refresh Search Stop'),
  ...suffixed('Launch', 'App1 App2 Mail'),
  ...suffixed('Media', 'FastForward Pause Play PlayPause Record Rewind Select Stop TrackNext TrackPrevious'),
  ...['Volume', 'AudioVolume'].flatMap((stem) => suffixed(stem, 'Down Mute Up')),
  ...`Backquote Backslash Comma Equal Minus Period Quote Semicolon Slash Backspace CapsLock ContextMenu Enter Space Tab
    Convert KanaMode NonConvert Delete End Help Home Insert PageDown PageUp NumLock Escape Fn FnLock PrintScreen
    ScrollLock Pause Eject Power Sleep WakeUp Hyper Super Turbo Abort Resume Suspend Again Copy Cut Find Open Paste Props
    Select Undo Hiragana Katakana Unidentified`.split(/\s+/),
];

/** What people write for a key, where that is too far from its code to pass for a slip. */
export function codeMeantBy(given: string): string | undefined {
  const wanted = given === ' ' ? 'space' : given.toLowerCase().replace(/^ctrl/, 'control');
  const guesses = [wanted, `key${wanted}`, `digit${wanted}`, `arrow${wanted}`, `${wanted}left`];
  return KEY_CODES.find((code) => guesses.includes(code.toLowerCase()));
}
