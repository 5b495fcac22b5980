/** Shows a form's controls as Tweakpane widgets. */
import { Pane, SliderInputBindingApi, type BindingParams, type FolderApi } from 'tweakpane';
import type { Changes } from '../state/address.ts';
import type { Form } from '../view.ts';
import { controlsOf, type Control } from './controls.ts';

/** A wider range gets a number to type or drag, unless the form says where a slider should run. */
const WIDEST_SLIDER = 2000;
const NARROW_PAGE = '(max-width: 780px)';

/** `isDragging` says that the same gesture will change the value again. */
export type PanelListener = (path: string, value: unknown, isDragging: boolean) => void;

interface Widget {
  readonly binding: ReturnType<FolderApi['addBinding']>;
  readonly input: HTMLElement | null;
}

function widgetFor({ parameter: { schema }, value, range: [min, max] }: Control): BindingParams {
  if (Array.isArray(schema.enum)) {
    return { options: (schema.enum as unknown[]).map((option) => ({ text: String(option), value: option })) };
  }
  if (typeof value === 'string') return schema.pattern ? { picker: 'inline' } : { view: 'text' };
  if (typeof value !== 'number') return {};
  return {
    ...(max - min <= WIDEST_SLIDER && { min: Math.min(min, value), max: Math.max(max, value) }),
    ...(schema.type === 'integer' ? { step: 1 } : { keyScale: Math.min((max - min) / 100, 10) }),
    format: String,
  };
}

const inWords = (key: string): string => key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

export class Panel {
  readonly #pane: Pane;
  readonly #onChange: PanelListener;
  /** What the widgets are bound to, by path. */
  #held: Record<string, unknown> = {};
  #widgets = new Map<string, Widget>();
  /** Every folder that has been shown, so that it comes back as it was left. */
  readonly #unfolded = new Map<string, boolean>();
  #controls: readonly Control[] = [];
  #shape = '';
  #isShowing = false;
  #isDragging = false;

  constructor(container: HTMLElement, onChange: PanelListener) {
    this.#pane = new Pane({ container, title: 'Parameters', expanded: !matchMedia(NARROW_PAGE).matches });
    this.#onChange = onChange;
  }

  /** Keeps the existing controls, with their focus and any drag, as long as the form needs the same ones. */
  show(form: Form): void {
    const controls = (this.#controls = controlsOf(form));
    const shape = JSON.stringify(controls.map(({ path, parameter }) => [path, parameter.allowed]));
    this.#isShowing = true;
    if (shape === this.#shape) for (const control of controls) this.#refresh(control);
    else this.#rebuild(form);
    [this.#shape, this.#isShowing] = [shape, false];
    this.#pane.element.hidden = controls.length === 0;
  }

  /** Shows values that change by themselves, but not under the user's hands. */
  showLive(values: Changes): void {
    this.#isShowing = true;
    for (const control of this.#controls) {
      const isInUse = this.#widgets.get(control.path)?.binding.element.contains(document.activeElement);
      if (control.path in values && !isInUse) this.#refresh({ ...control, value: values[control.path] });
    }
    this.#isShowing = false;
  }

  #refresh({ path, value, range: [min, max] }: Control): void {
    const binding = this.#widgets.get(path)?.binding;
    // A slider would clamp a value beyond its ends, so they move to take it in.
    if (binding instanceof SliderInputBindingApi && !this.#isDragging)
      [binding.min, binding.max] = [Math.min(min, Number(value)), Math.max(max, Number(value))];
    this.#held[path] = value;
    binding?.refresh();
  }

  #rebuild(form: Form): void {
    const focused = this.#pane.element.contains(document.activeElement) && document.activeElement?.ariaLabel;
    for (const child of [...this.#pane.children]) child.dispose();
    this.#held = Object.fromEntries(this.#controls.map(({ path, value }) => [path, value]));
    this.#widgets = new Map();

    const folders = new Map<string, FolderApi>();
    for (const control of this.#controls) {
      const [top, key = control.parameter.members ? 'on' : top] = control.path.split('.');
      if (form.parameters[top].members && !folders.has(top)) {
        const expanded = this.#unfolded.get(top) ?? !!form.unfolded?.includes(top);
        const folder = this.#pane.addFolder({ title: top, expanded });
        folders.set(
          top,
          folder.on('fold', (event) => void this.#unfolded.set(top, event.expanded)),
        );
      }
      this.#widgets.set(control.path, this.#addWidget(folders.get(top) ?? this.#pane, inWords(key), control));
    }
    if (focused) this.#widgets.get(focused)?.input?.focus();
  }

  #addWidget(parent: FolderApi, label: string, control: Control): Widget {
    const { path, parameter, toGiven } = control;
    const binding = parent.addBinding(this.#held, path, { label, ...widgetFor(control) });
    binding.on('change', ({ value, last }) => {
      if (this.#isShowing) return;
      // Defer, since the widget must finish its own change before it is refreshed or removed.
      queueMicrotask(() => {
        this.#isDragging = !last;
        this.#onChange(path, toGiven(value), !last);
        this.#isDragging = false;
      });
    });
    const { meaning, unit, allowed } = parameter;
    binding.element.title = `${meaning}${unit ? ` (${unit})` : ''}: ${allowed}`;
    const input = binding.element.querySelector<HTMLElement>('input, select');
    input?.setAttribute('aria-label', path);
    if (input instanceof HTMLInputElement && input.type === 'text') this.#takeTyping(binding.element, input, control);
    return { binding, input };
  }

  /** Tweakpane would clamp, round or drop typed text in silence, so it goes straight to the parameter instead. */
  #takeTyping(row: HTMLElement, input: HTMLInputElement, { path, toGiven }: Control): void {
    const onChange = (event: Event): void => {
      event.stopPropagation();
      // A field that is removed with text in it gives one last event.
      if (this.#isShowing) return;
      this.#onChange(path, toGiven(input.value), false);
      input.value = String(this.#held[path]);
      delete input.dataset.typing;
    };
    row.addEventListener('change', onChange, { capture: true });
    input.addEventListener('input', () => (input.dataset.typing = ''));
    input.addEventListener('blur', () => delete input.dataset.typing);
  }
}
