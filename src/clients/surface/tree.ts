/** Turns a surface's tree into elements once, and then keeps them up to date. */
import { isJsonList, isJsonObject, type Json } from '../../contract/json.ts';
import type { Branch, SurfaceNode } from '../../contract/surfaces.ts';
import { World } from '../world/world.ts';
import { make, setShown, setText } from './dom.ts';
import { format } from './format.ts';
import { button, input, meter, selection, text, type Widget } from './leaves.ts';
import type { Session } from './session.ts';

function itemsOf(list: Json | undefined): readonly (Json | undefined)[] {
  return isJsonList(list) ? list : isJsonObject(list) ? Object.values(list) : [];
}

/** The anchored children of a stack lie in three lanes, where they make room for each other. */
function laneOf(stack: HTMLElement, anchor: string): Element {
  if (!stack.querySelector(':scope > .lanes')) {
    const lanes = make('div', 'lanes', stack);
    make('div', 'lane middle', lanes);
    const sides = make('div', 'sides', lanes);
    for (const side of ['left', 'right']) make('div', `lane ${side}`, sides);
  }
  const lane = anchor.endsWith('left') ? '.sides > .left' : anchor.endsWith('right') ? '.sides > .right' : '.middle';
  return stack.querySelector(`:scope > .lanes > ${lane}`) as Element;
}

/** Escape closes a dialogue that a local value opened, by clearing that. Only the game can close any other. */
function closeOnEscape(element: HTMLElement, { when }: Branch, session: Session): void {
  if (!when || when.not || when.equals === false || !isJsonObject(when.value) || !('local' in when.value)) return;
  const set = when.value.local;
  element.classList.add('closable');
  element.addEventListener('cancel', () => session.run({ set, to: false }));
}

/** A column whose first cell is to `grow` takes the spare width. If none is, they share it. */
function columnsOf({ columns = 2, children }: Branch): string {
  const growing = children.slice(0, columns).map(({ grow }) => (grow ? '1fr' : 'auto'));
  return growing.length === columns ? growing.join(' ') : `repeat(${columns}, auto)`;
}

function branch(node: Branch, session: Session): Widget {
  const isModal = node.type === 'modal';
  const box = make('div', `branch ${isModal ? 'column' : node.type}${(node.panel ?? isModal) ? ' panel' : ''}`);
  const element = isModal ? make('div', 'modal') : box;
  const title = node.title === undefined ? undefined : make(isModal ? 'h2' : 'h3', 'caption', box);
  if (isModal) element.append(Object.assign(box, { role: 'dialog' }));
  if (isModal) closeOnEscape(element, node, session);
  if (node.type === 'grid') box.style.gridTemplateColumns = columnsOf(node);

  const copies: Widget[][] = [];
  const addCopy = (): void => {
    const widgets = node.children.map((child) => buildWidget(child, session));
    node.children.forEach(({ anchor, type }, index) => {
      const isAnchored = node.type === 'stack' && anchor !== undefined && type !== 'modal';
      (isAnchored ? laneOf(box, anchor) : box).append(widgets[index].element);
    });
    copies.push(widgets);
  };
  const dropCopies = (kept: number): void => {
    for (const widget of copies.splice(kept).flat()) {
      widget.dispose?.();
      widget.element.remove();
    }
  };
  // Build it now, so that the inputs of a hidden branch have their initial values.
  if (node.each === undefined) addCopy();
  return {
    element,
    update(item) {
      if (title) setText(title, format(session.read(node.title, item)));
      if (title && isModal) box.ariaLabel = title.textContent;
      const items = node.each === undefined ? [item] : itemsOf(session.read(node.each, item));
      dropCopies(items.length);
      while (copies.length < items.length) addCopy();
      copies.forEach((widgets, index) => widgets.forEach((widget) => widget.update(items[index])));
    },
    dispose: () => dropCopies(0),
  };
}

function widgetOf(node: SurfaceNode, session: Session): Widget {
  switch (node.type) {
    case 'text':
      return text(node, session);
    case 'meter':
      return meter(node, session);
    case 'input':
      return input(node, session);
    case 'button':
      return button(node, session);
    case 'selection':
      return selection(node, session);
    case 'world':
      return new World(node, session);
    default:
      return branch(node, session);
  }
}

export function buildWidget(node: SurfaceNode, session: Session): Widget {
  const widget = widgetOf(node, session);
  const { element } = widget;
  const sized = node.type === 'modal' ? (element.firstElementChild as HTMLElement) : element;
  if (node.width !== undefined) Object.assign(sized.style, { width: `${node.width}px`, flex: 'none' });
  if (node.grow) element.classList.add('grow');
  if (node.anchor) element.dataset.anchor = node.anchor;
  return {
    element,
    update(item) {
      const isShown = session.holds(node.when, item);
      setShown(element, isShown);
      if (isShown) widget.update(item);
    },
    dispose: () => widget.dispose?.(),
  };
}
