/**
 * Gives the keyboard back to the world once a mouse or a finger has used a control. Otherwise Enter or Space would press
 * the same button again, and W would pick from the same list. A control that was reached by Tab keeps the focus.
 */
export function releaseFocusAfterPointers(): void {
  let isPointing = false;
  const release = (selector: string): void => {
    const focused = document.activeElement;
    if (isPointing && focused instanceof HTMLElement && focused.matches(selector)) focused.blur();
  };
  addEventListener('pointerdown', () => (isPointing = true), { capture: true });
  addEventListener('keydown', () => (isPointing = false), { capture: true });
  // A press that slides off a button focuses it too, and gives no click.
  for (const type of ['click', 'pointerup', 'dragend'])
    addEventListener(type, () => release('a, button, [type="checkbox"]'));
  addEventListener('change', () => release('select'), { capture: true });
}
