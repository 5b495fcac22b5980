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

export function makeButton(parent: Element | undefined, text: string, onPress: () => void): HTMLButtonElement {
  const button = make('button', '', parent, text);
  button.onclick = ({ detail }) => {
    // A clicked button gives up the focus, or the game's keys would press it again.
    if (detail > 0) button.blur();
    onPress();
  };
  return button;
}
