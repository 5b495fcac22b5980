/** Buttons. What a press does often moves things about, and the second half of a double click must not land on those. */
import { make } from './dom.ts';

/** In milliseconds and in pixels: how near to one click another is still the same double click. */
const DOUBLE_CLICK = { time: 500, distance: 6 };

let last: { readonly click: MouseEvent; readonly button: Element; readonly text: string | null } | undefined;

/** Whether a press is the second half of a double click on a button. */
export function followsButton({ timeStamp, clientX, clientY }: MouseEvent): boolean {
  if (!last || timeStamp - last.click.timeStamp > DOUBLE_CLICK.time) return false;
  return Math.abs(clientX - last.click.clientX) + Math.abs(clientY - last.click.clientY) < DOUBLE_CLICK.distance;
}

/** If `onPress` gives a promise, a double click presses only once until that has settled. */
export function makeButton(parent: Element | undefined, text: string, onPress: () => unknown): HTMLButtonElement {
  const button = make('button', '', parent, text);
  let pending = 0;
  button.onclick = (click) => {
    // A clicked button gives up the focus, or the game's keys would press it again.
    if (click.detail > 0) button.blur();
    const isUnchanged = last?.button === button && last.text === button.textContent && pending === 0;
    if (click.detail > 1 && !isUnchanged) return;
    last = { click, button, text: button.textContent };
    pending++;
    void Promise.resolve(onPress()).finally(() => pending--);
  };
  return button;
}
