/** Makes a control for each declared parameter. */
import { Pane, type BindingParams, type FolderApi } from 'tweakpane';
import type { Parameter, Parameters } from '../input/parameter.ts';
import { isRecord, type Entries } from '../input/record.ts';
import type { Form } from './view.ts';

/** A wider range gets a number to type or drag, unless the form says where a slider should run. */
const WIDEST_SLIDER = 2000;
const NARROW_PAGE = '(max-width: 780px)';

interface Control {
  readonly path: string;
  readonly parameter: Parameter<unknown>;
  /** The value in the widget's own form. */
  readonly value: unknown;
  /** Converts the widget's value to what the parameter reads. */
  readonly toGiven: (value: unknown) => unknown;
}

function parsed(text: unknown): unknown {
  try {
    return JSON.parse(String(text));
  } catch {
    // The parameter will refuse it, and say what it expects.
    return text;
  }
}

function controlsOf(parameters: Parameters, values: Entries, prefix = ''): Control[] {
  return Object.entries(parameters).flatMap(([key, parameter]): Control[] => {
    const [path, value, { schema, members }] = [prefix + key, values[key], parameter];
    if (value === undefined) return [];
    if (Array.isArray(value)) return [{ path, parameter, value: JSON.stringify(value), toGiven: parsed }];
    if (!members) {
      const text = typeof value === 'number' && schema.anyOf ? String(value) : value;
      // A colour picker offers an alpha only if its first value has one.
      return [
        { path, parameter, value: schema.pattern ? (value as string).padEnd(9, 'f') : text, toGiven: (same) => same },
      ];
    }
    const inner = isRecord(value) ? controlsOf(members, value, `${path}.`) : [];
    const mayBeNull = Array.isArray(schema.type) && schema.type.includes('null');
    return mayBeNull ? [{ path, parameter, value: !!value, toGiven: (isOn) => (isOn ? {} : null) }, ...inner] : inner;
  });
}

function widgetFor({ path, parameter: { schema }, value }: Control, { sliders }: Form): BindingParams {
  if (Array.isArray(schema.enum)) {
    return { options: (schema.enum as unknown[]).map((option) => ({ text: String(option), value: option })) };
  }
  if (typeof value === 'string') return schema.pattern ? { picker: 'inline' } : { view: 'text' };
  if (typeof value !== 'number') return {};
  const [min, max] = sliders?.[path] ?? [Number(schema.minimum), Number(schema.maximum)];
  return {
    ...(max - min <= WIDEST_SLIDER && { min: Math.min(min, value), max: Math.max(max, value) }),
    ...(schema.type === 'integer' ? { step: 1 } : { keyScale: Math.min((max - min) / 100, 10) }),
    format: (shown: number) => String(Math.abs(shown) < 1000 ? Number(shown.toPrecision(3)) : Math.round(shown)),
  };
}

const inWords = (key: string): string => key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

export class Panel {
  readonly #pane: Pane;
  readonly #onChange: (path: string, value: unknown) => void;
  /** What the widgets are bound to, by path. */
  #held: Record<string, unknown> = {};
  #folders = new Map<string, FolderApi>();
  #shape = '';
  #isShowing = false;

  constructor(container: HTMLElement, onChange: (path: string, value: unknown) => void) {
    this.#pane = new Pane({ container, title: 'Parameters', expanded: !matchMedia(NARROW_PAGE).matches });
    this.#onChange = onChange;
  }

  /** Keeps the existing controls, with their focus and any drag, as long as the form needs the same ones. */
  show(form: Form): void {
    const controls = controlsOf(form.parameters, form.values);
    const shape = JSON.stringify(controls.map(({ path, parameter }) => [path, parameter.allowed]));
    this.#isShowing = true;
    if (shape === this.#shape) {
      for (const { path, value } of controls) this.#held[path] = value;
      this.#pane.refresh();
    } else {
      this.#rebuild(controls, form);
    }
    [this.#shape, this.#isShowing] = [shape, false];
  }

  #rebuild(controls: readonly Control[], form: Form): void {
    const focused = this.#pane.element.contains(document.activeElement) && document.activeElement?.ariaLabel;
    const wasUnfolded = new Map([...this.#folders].map(([name, { expanded }]) => [name, expanded]));
    for (const child of [...this.#pane.children]) child.dispose();
    this.#held = Object.fromEntries(controls.map(({ path, value }) => [path, value]));
    this.#folders = new Map();

    for (const control of controls) {
      const { path, parameter, toGiven } = control;
      const [top, key = parameter.members ? 'on' : top] = path.split('.');
      if (form.parameters[top].members && !this.#folders.has(top)) {
        const expanded = wasUnfolded.get(top) ?? !!form.unfolded?.includes(top);
        this.#folders.set(top, this.#pane.addFolder({ title: top, expanded }));
      }
      const parent = this.#folders.get(top) ?? this.#pane;
      const binding = parent.addBinding(this.#held, path, { label: inWords(key), ...widgetFor(control, form) });
      binding.on('change', ({ value }) => {
        const given = typeof value === 'number' ? Number(value.toPrecision(6)) : toGiven(value);
        // Defer, since the widget must finish its own change before it is refreshed or removed.
        if (!this.#isShowing) queueMicrotask(() => this.#onChange(path, given));
      });
      const { meaning, unit, allowed } = parameter;
      binding.element.title = `${meaning}${unit ? ` (${unit})` : ''}: ${allowed}`;
      const input = binding.element.querySelector<HTMLElement>('input, select');
      input?.setAttribute('aria-label', path);
      if (path === focused) input?.focus();
    }
  }
}
