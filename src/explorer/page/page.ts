/** The parts of the page around the canvas: links and readings. */
import type { View } from '../view.ts';

export function element<Found extends HTMLElement>(selector: string): Found {
  const found = document.querySelector<Found>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (string | Node)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function createLink(tab: string, onChoose: () => void): HTMLAnchorElement {
  const link = Object.assign(create('a'), { href: `#view=${tab}` });
  link.onclick = (event) => {
    // With a modifier, the browser opens the link in a new window.
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    onChoose();
  };
  return link;
}

/** `labels` are by tab. A link that is there already is kept, with its focus. */
export function showLinks<Tab extends string>(
  labels: ReadonlyMap<Tab, string>,
  current: Tab,
  onChoose: (tab: Tab) => void,
): void {
  const nav = element('#views');
  for (const [tab, label] of labels) {
    const link =
      nav.querySelector<HTMLElement>(`[href="#view=${tab}"]`) ?? nav.appendChild(createLink(tab, () => onChoose(tab)));
    if (link.textContent !== label) link.textContent = link.title = label;
    link.ariaCurrent = tab === current ? 'page' : 'false';
  }
  nav.querySelector('[aria-current="page"]')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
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
