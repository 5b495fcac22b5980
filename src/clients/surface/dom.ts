/** Making and changing elements. Text only ever goes in through `textContent`. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = '',
  parent?: Element,
  text = '',
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.textContent = text;
  parent?.append(element);
  return element;
}

/** Writing the same text again would cost a layout, and drop the user's selection of it. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function setShown(element: HTMLElement, isShown: boolean): void {
  if (element.hidden === isShown) element.hidden = !isShown;
}

const OPEN_DIALOG = '.modal:not([hidden], [hidden] *)';

export const isDialogOpen = (): boolean => !!document.querySelector(OPEN_DIALOG);

/** The topmost of the open dialogues that the player can close, which a `cancel` event does. */
export function playersDialog(): Element | undefined {
  return [...document.querySelectorAll(`${OPEN_DIALOG}.closable`)].at(-1);
}

/** False if the pointer has gone, or has been locked since it was pressed. A page learns of either only afterwards. */
export function capturePointer(element: Element, { pointerId }: PointerEvent): boolean {
  try {
    element.setPointerCapture(pointerId);
    return true;
  } catch {
    return false;
  }
}
