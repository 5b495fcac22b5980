/** The page's own messages: toasts, the banner, and the reason why it has stopped. */
import { make, setShown, setText } from '../surface/dom.ts';

/** In milliseconds. */
const TOAST_LIFE = 5000;
const MOST_TOASTS = 3;

const timers = new WeakMap<Element, ReturnType<typeof setTimeout>>();

export function find(selector: string): HTMLElement {
  return document.querySelector(selector) as HTMLElement;
}

/** Repeating a message extends its toast, and does not add another. An interruption takes the place of the last. */
export function showToast(text: string, kind: 'warning' | 'interruption' = 'warning'): void {
  const list = find('#toasts');
  if (kind === 'interruption') list.querySelector('.interruption')?.remove();
  const toast = [...list.children].find((old) => old.textContent === text) ?? make('p', `toast ${kind}`, list, text);
  clearTimeout(timers.get(toast));
  timers.set(
    toast,
    setTimeout(() => toast.remove(), TOAST_LIFE),
  );
  if (list.children.length > MOST_TOASTS) list.firstElementChild?.remove();
}

export function showBanner(text: string | undefined): void {
  setText(find('#banner'), text ?? '');
  setShown(find('#banner'), text !== undefined);
}

export function showEnding(title: string, ...lines: string[]): void {
  const panel = make('div', 'branch column panel');
  make('h2', 'caption', panel, title);
  lines.forEach((line, index) => make('p', index > 0 ? 'text muted' : 'text', panel, line));
  find('#ending').replaceChildren(panel);
  setShown(find('#ending'), true);
}
