/** The parts of the page around the canvas: links, readings, buttons and errors. */
import { messageOf } from '../input/error.ts';
import type { Gestures } from './gestures.ts';
import type { Action, View } from './view.ts';

export function element<Found extends HTMLElement>(selector: string): Found {
  const found = document.querySelector<Found>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (string | Node)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

export function showError(error: unknown): void {
  element('#error p').textContent = messageOf(error);
  element('#error').hidden = false;
}

export function hideError(): void {
  element('#error').hidden = true;
}

export function showLinks(names: readonly string[], current: string): void {
  const nav = element('#views');
  if (nav.childElementCount === 0) {
    nav.append(...names.map((name) => Object.assign(create('a', name), { href: `#view=${name}` })));
  }
  for (const link of nav.children) link.setAttribute('aria-current', link.textContent === current ? 'page' : 'false');
  document.body.dataset.view = current;
}

function buttonFor({ label, code, run }: Action, gestures: Gestures): HTMLButtonElement {
  const button = create('button', label);
  button.dataset.code = code;
  button.title = `Key: ${code.replace('Key', '')}`;
  if (run) {
    button.onclick = async () => {
      try {
        const running = run();
        button.disabled = !!running;
        await running;
      } catch (error) {
        showError(error);
      }
      button.disabled = false;
    };
  } else {
    button.onpointerdown = () => gestures.hold(code);
    button.onkeydown = ({ key }) => void ((key === 'Enter' || key === ' ') && gestures.hold(code));
    button.onpointerup = button.onpointerleave = button.onkeyup = button.onblur = () => gestures.release(code);
    button.oncontextmenu = (event) => event.preventDefault();
  }
  return button;
}

export function showActions({ actions, hint }: View, gestures: Gestures): void {
  element('#actions').replaceChildren(...actions.map((action) => buttonFor(action, gestures)));
  element('#hint').textContent = hint;
}

/** Returns whether a button is bound to that key. */
export function pressButton(code: string): boolean {
  const button = document.querySelector<HTMLElement>(`#actions [data-code="${CSS.escape(code)}"]`);
  button?.click();
  return !!button;
}

export function showBusy(isBusy: boolean): void {
  const readings = element('#readings');
  if (readings.ariaBusy !== String(isBusy)) readings.ariaBusy = String(isBusy);
}

export function showReadings(readings: ReturnType<View['readings']>): void {
  const rows = Object.entries(readings).map(([name, value]) =>
    create('div', create('dt', name), create('dd', value.toLocaleString('en'))),
  );
  const list = element('#readings');
  if (rows.map((row) => row.textContent).join('') !== list.textContent) list.replaceChildren(...rows);
}

export function download(name: string, contents: Uint8Array | string, type: string): void {
  const href = URL.createObjectURL(new Blob([contents as BlobPart], { type }));
  Object.assign(create('a'), { href, download: name }).click();
  // The browser reads it some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
