/** Works out the sticks and buttons that stand in for a surface's keys. */
import { isJsonList, isJsonObject, objectsIn, type Json, type JsonObject } from '../../contract/json.ts';
import type { Surface } from '../../contract/surfaces.ts';
import { capitalised, wordsOf } from '../../contract/words.ts';

/** The keys that it presses: up, left, down and right. */
export type Stick = readonly string[];

export interface PadButton {
  readonly code: string;
  readonly label: string;
}

const STICKS: readonly Stick[] = [
  ['KeyW', 'KeyA', 'KeyS', 'KeyD'],
  ['ArrowUp', 'ArrowLeft', 'ArrowDown', 'ArrowRight'],
  ['KeyI', 'KeyJ', 'KeyK', 'KeyL'],
];
const OPPOSITES = new Map(Object.entries({ up: 'down', right: 'left', forward: 'back', rise: 'sink' }));

/** Any one of the `codes` does it. */
interface Input {
  readonly codes: readonly string[];
  readonly name?: string;
  /** The keys of the opposite input, if it has one. */
  readonly opposed?: readonly string[];
}

const textOf = (value: Json | undefined): string | undefined => (typeof value === 'string' ? value : undefined);

function heldInputs(surface: Surface): Input[] {
  const objects = objectsIn(surface);
  const names = new Map<Json | undefined, string | undefined>();
  for (const { operation, payload, payloadFrom } of objects) {
    names.set(payloadFrom, textOf(operation));
    for (const [member, value] of Object.entries(isJsonObject(payload) ? payload : {})) names.set(value, member);
  }
  return objects.flatMap((value): Input[] => {
    if (!isJsonList(value.held)) return [];
    const [held, against, name] = [value.held as string[], (value.against ?? []) as string[], names.get(value)];
    if (against.length === 0) return [{ codes: held, name }];
    const [more, less] = name && !OPPOSITES.has(name) ? [`${name} +`, `${name} −`] : [name, OPPOSITES.get(name ?? '')];
    return [
      { codes: held, name: more, opposed: against },
      { codes: against, name: less, opposed: held },
    ];
  });
}

/** The keys that do something which no button does. */
function boundInputs(surface: Surface): Input[] {
  const buttons = objectsIn(surface.root).filter(({ type }) => type === 'button');
  const pressable = new Set(buttons.map(({ onPress }) => JSON.stringify([onPress].flat())));
  const keys = (surface.keys ?? []).filter(({ onPress }) => !pressable.has(JSON.stringify([onPress].flat())));
  return keys.map(({ key, onPress }) => {
    const [first = {}] = [onPress].flat() as JsonObject[];
    const name = textOf(first.operation ?? first.toggle ?? first.set ?? first.surface);
    return { codes: [key], name, opposed: keys.map((other) => other.key) };
  });
}

/** An input goes on a stick if its key and its opposite's key face each other there. A lone key gets a button. */
function stickOf({ codes, opposed = [] }: Input): Stick | undefined {
  return STICKS.find((stick) =>
    stick.some((code, way) => codes.includes(code) && opposed.includes(stick[(way + 2) % 4])),
  );
}

export function padOf(surface: Surface): { readonly sticks: Stick[]; readonly buttons: PadButton[] } {
  const inputs = [...heldInputs(surface), ...boundInputs(surface)].filter(({ codes }) => codes.length > 0);
  const sticks = STICKS.filter((stick) => inputs.some((input) => stickOf(input) === stick));
  const rest = inputs.filter(({ codes }) => !sticks.flat().some((code) => codes.includes(code)));
  const buttons = new Map<string, PadButton>();
  for (const {
    codes: [code],
    name,
  } of rest) {
    const isTelling = name !== undefined && !rest.some((other) => other.name === name && other.codes[0] !== code);
    const label = capitalised(wordsOf(isTelling ? name : code.replace(/^(Key|Digit|Arrow)/, '')));
    if (!buttons.has(code)) buttons.set(code, { code, label });
  }
  return { sticks, buttons: [...buttons.values()] };
}
