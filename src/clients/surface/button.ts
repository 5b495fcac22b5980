/** Buttons. What a press does often moves things about, and the second half of a double click must not land on those. */
import { make } from './dom.ts';

/** In milliseconds and in pixels: how near to one click another is still the same double click. */
const DOUBLE_CLICK = { time: 500, distance: 6 };

let last: { readonly click: MouseEvent; readonly button: Element; readonly meaning: string } | undefined;

/** Whether a press is the second half of a double click on a button. */
export function followsButton({ timeStamp, clientX, clientY }: MouseEvent): boolean {
  if (!last || timeStamp - last.click.timeStamp > DOUBLE_CLICK.time) return false;
  return Math.abs(clientX - last.click.clientX) + Math.abs(clientY - last.click.clientY) < DOUBLE_CLICK.distance;
}

/**
 * `onPress` is told whether it is the same press again. `meaningOf` tells what a press would do now, for a button whose
 * purpose changes.
 */
export function makeButton(
  parent: Element | undefined,
  text: string,
  onPress: (isRepeat: boolean) => unknown,
  meaningOf: () => string = () => '',
): HTMLButtonElement {
  const button = make('button', '', parent, text);
  button.onclick = (click) => {
    // A clicked button gives up the focus, or the game's keys would press it again.
    if (click.detail > 0) button.blur();
    const [isSame, meaning] = [last?.button === button, meaningOf()];
    const isRepeat = click.detail > 1 && followsButton(click);
    // The first click may have been on the view, and have brought this button up.
    if (isRepeat ? !isSame || last?.meaning !== meaning : click.detail === 2 && !isSame) return;
    last = { click, button, meaning };
    onPress(isRepeat);
  };
  return button;
}
