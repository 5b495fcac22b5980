/** On-screen sticks and buttons, which press a surface's keys for a finger or a mouse. */
import type { Surface } from '../../contract/surfaces.ts';
import { capturePointer, make } from './dom.ts';
import type { Keyboard } from './keyboard.ts';
import { padOf, type PadButton, type Stick } from './pad-layout.ts';

/** As shares of a stick's radius: how far it must lean along an axis to press a key, and how far its knob goes. */
const [SLACK, TRAVEL] = [0.3, 0.6];

/** Follows one pointer from its press to its end, and then gives undefined. */
function track(element: HTMLElement, onChange: (event?: PointerEvent) => void): void {
  let pointer: number | undefined;
  element.onpointerdown = (event) => {
    if (pointer !== undefined || !capturePointer(element, event)) return;
    pointer = event.pointerId;
    onChange(event);
  };
  element.onpointermove = (event) => event.pointerId === pointer && onChange(event);
  element.onlostpointercapture = ({ pointerId }) => {
    if (pointerId !== pointer) return;
    pointer = undefined;
    onChange();
  };
  element.oncontextmenu = (event) => event.preventDefault();
}

/** Gives a function that makes exactly these keys the ones that are down. */
function holder(keyboard: Keyboard): (codes: readonly string[]) => void {
  let down: readonly string[] = [];
  return (codes) => {
    for (const code of down) if (!codes.includes(code)) keyboard.release(code);
    for (const code of codes) if (!down.includes(code)) keyboard.press(code);
    down = codes;
  };
}

function makeStick(codes: Stick, keyboard: Keyboard): HTMLElement {
  const element = Object.assign(make('div', 'stick'), { role: 'group', ariaLabel: 'Stick' });
  const [knob, hold] = [make('div', 'knob', element), holder(keyboard)];
  track(element, (event) => {
    const { left, top, width } = element.getBoundingClientRect();
    const radius = width / 2;
    const [x, y] = event ? [(event.clientX - left) / radius - 1, (event.clientY - top) / radius - 1] : [0, 0];
    const lean = Math.sqrt(x * x + y * y);
    // The further it leans, the more it must lean sideways too, so that each of the eight ways has an equal angle.
    hold(codes.filter((_, way) => [-y, -x, y, x][way] > Math.max(SLACK, 0.38 * lean)));
    const scale = radius * Math.min(1, TRAVEL / (lean || 1));
    knob.style.translate = `${x * scale}px ${y * scale}px`;
  });
  return element;
}

function makePadButton({ code, label }: PadButton, keyboard: Keyboard): HTMLElement {
  const [element, hold] = [Object.assign(make('button', '', undefined, label), { tabIndex: -1 }), holder(keyboard)];
  track(element, (event) => {
    hold(event ? [code] : []);
    element.ariaPressed = `${!!event}`;
  });
  // With the focus, it would take the space bar and Enter from the game.
  element.onmousedown = (event) => event.preventDefault();
  return element;
}

/** The controls for the left thumb and for the right. Both are empty if the surface needs no keys. */
export function makePad(surface: Surface, keyboard: Keyboard): [left: HTMLElement[], right: HTMLElement[]] {
  const { sticks, buttons } = padOf(surface);
  const made = sticks.map((stick) => makeStick(stick, keyboard));
  return [made.slice(0, 1), [...made.slice(1), ...buttons.map((button) => makePadButton(button, keyboard))]];
}
