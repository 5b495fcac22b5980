/** The nodes that show a value or take one. */
import type { Send } from '../../contract/actions.ts';
import { objectsIn, type Json } from '../../contract/json.ts';
import type { Leaf } from '../../contract/surfaces.ts';
import { capitalised } from '../../contract/words.ts';
import { clamp } from '../../math/vector.ts';
import { makeButton } from './button.ts';
import { make, setShown, setText } from './dom.ts';
import { format } from './format.ts';
import { listOf, type Session } from './session.ts';

export interface Widget {
  readonly element: HTMLElement;
  /** `item` is the current item of the enclosing list. */
  update(item: Json | undefined): void;
  dispose?(): void;
}

type LeafOf<Type> = Extract<Leaf, { type: Type }>;

export function text(node: LeafOf<'text'>, session: Session): Widget {
  const element = make(
    node.style === 'title' ? 'h2' : node.style === 'heading' ? 'h3' : 'p',
    `text ${node.style ?? ''}`,
  );
  return {
    element,
    update(item) {
      const parts = listOf(node.text).map((part) => format(session.read(part, item)));
      setText(element, parts.join(''));
      if (node.color) element.style.color = format(session.read(node.color, item));
    },
  };
}

export function meter(node: LeafOf<'meter'>, session: Session): Widget {
  const element = make('div', 'meter');
  const [label, figure] = [make('span', '', element), make('span', 'figure', element)];
  const bar = make('div', '', make('div', 'track', element));
  element.role = 'meter';
  if (node.color) element.style.setProperty('--accent', node.color);
  return {
    element,
    update(item) {
      const [value, max] = [node.value, node.max].map((given) => Number(session.read(given, item)) || 0);
      const share = max > 0 ? clamp(value / max, 0, 1) : 0;
      setText(label, format(session.read(node.label, item)));
      setText(
        figure,
        max === 1 ? `${Math.round(100 * value)}%` : `${format(max < 10 ? value : Math.round(value))} / ${format(max)}`,
      );
      bar.style.transform = `scaleX(${share})`;
      Object.assign(element, { ariaLabel: label.textContent, ariaValueNow: `${value}`, ariaValueMax: `${max}` });
    },
  };
}

export function input(node: LeafOf<'input'>, session: Session): Widget {
  const { local, kind = 'text', initial = { text: '', number: undefined, toggle: false }[kind] } = node;
  const element = make('label', `input ${kind}-input`);
  make('span', '', element, node.label);
  const box = Object.assign(make('input', '', element), { type: kind === 'toggle' ? 'checkbox' : kind, step: 'any' });
  const content = (): Json | undefined => {
    if (kind !== 'number') return kind === 'toggle' ? box.checked : box.value;
    return Number.isNaN(box.valueAsNumber) ? undefined : box.valueAsNumber;
  };
  let current: Json | undefined;
  if (!session.locals.has(local)) session.locals.set(local, initial);
  box.oninput = () => {
    session.locals.set(local, content());
    session.run(kind === 'toggle' ? node.onSubmit : undefined, current);
  };
  box.onclick = ({ detail }) => (kind === 'toggle' && detail > 0 ? box.blur() : undefined);
  box.onkeydown = ({ key, isComposing }) => {
    if (isComposing || kind === 'toggle') return;
    if (key === 'Enter') session.run(node.onSubmit, current);
    if (key === 'Enter' || key === 'Escape') box.blur();
  };
  return {
    element,
    update(item) {
      current = item;
      const value = session.locals.get(local);
      if (value === content()) return;
      if (kind === 'toggle') box.checked = Boolean(value);
      else box.value = typeof value === 'number' ? `${value}` : format(value);
    },
  };
}

/** Only a button in a list can come to stand for something else. */
const readsItem = (action: Send): boolean => objectsIn(action).some((value) => 'item' in value);

export function button(node: LeafOf<'button'>, session: Session): Widget {
  let current: Json | undefined;
  const element = makeButton(
    undefined,
    '',
    (isRepeat) => session.run(node.onPress, current, isRepeat),
    () =>
      JSON.stringify(
        listOf(node.onPress).map(
          (action) => 'operation' in action && readsItem(action) && session.orderOf(action, current),
        ),
      ),
  );
  return {
    element,
    update(item) {
      current = item;
      setText(element, format(session.read(node.label, item)));
      if (node.active) element.ariaPressed = `${session.holds(node.active, item)}`;
      element.disabled = (!!node.disabled && session.holds(node.disabled, item)) || !session.mayRun(node.onPress, item);
    },
  };
}

/** Adds or removes children until there are `count`. The rest are kept, so a press survives an update. */
function resize(parent: HTMLElement, count: number, add: (index: number) => void): void {
  while (parent.children.length > count) parent.lastElementChild?.remove();
  while (parent.children.length < count) add(parent.children.length);
}

export function selection(_: LeafOf<'selection'>, session: Session): Widget {
  const element = make('div', 'selection');
  const card = make('section', 'branch column panel', element);
  const [title, facts, buttons] = [make('h3', 'caption', card), make('dl', '', card), make('div', 'branch row', card)];
  // A finger cannot hover over a button to read why it is disabled.
  const reasons = make('p', 'text muted', card);
  Object.assign(
    makeButton(card, '×', () => session.select(undefined)),
    { className: 'dismiss', ariaLabel: 'Clear the selection' },
  );
  return {
    element,
    update() {
      const row = session.selected;
      setShown(card, !!row);
      if (!row) return;
      setText(title, row.label ?? row.kind);
      title.style.color = row.color ?? '';
      const cells = Object.entries(row.selection ?? {}).flat();
      resize(facts, cells.length, (index) => make(index % 2 ? 'dd' : 'dt', '', facts));
      cells.forEach((cell, index) => setText(facts.children[index], format(cell)));

      const { operations = [] } = row;
      resize(buttons, operations.length, (index) =>
        makeButton(buttons, '', () => session.send(session.selected?.operations?.[index])),
      );
      operations.forEach(({ label, disabled, operation }, index) => {
        setText(buttons.children[index], label);
        const isDisabled = disabled !== undefined || !session.mayRun({ operation });
        Object.assign(buttons.children[index], { disabled: isDisabled, title: disabled ?? '' });
      });
      const disabled = new Set(operations.flatMap((operation) => operation.disabled ?? []));
      setText(reasons, [...disabled].map(capitalised).join('. '));
    },
  };
}
