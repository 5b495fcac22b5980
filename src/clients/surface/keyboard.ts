/** A surface's keys, and its controls: the operations that are sent whenever their payload changes. */
import type { Surface } from '../../contract/surfaces.ts';
import { heldKeysOf } from './needs.ts';
import type { Session } from './session.ts';

type Control = NonNullable<Surface['controls']>[number];

/** In milliseconds. */
const CONTROL_INTERVAL = 50;

function isMeantForPage({ target, code, key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const isShortcut = (ctrlKey || metaKey || altKey) && !/^(Control|Meta|Alt)/.test(code);
  const isToggle = target instanceof HTMLInputElement && target.type === 'checkbox';
  if (target instanceof HTMLButtonElement || isToggle) return isShortcut || key === 'Enter' || key === ' ';
  return isShortcut || target instanceof HTMLInputElement;
}

export class Keyboard {
  readonly #session: Session;
  readonly #surface: Surface;
  readonly #watched: ReadonlySet<string>;
  readonly #listening = new AbortController();
  readonly #down = new Set<string>();
  /** The payload that the daemon is assumed to have, for each control whose condition holds. */
  readonly #sent = new Map<Control, string | undefined>();
  #timer?: ReturnType<typeof setTimeout>;
  #isDue = false;
  #isOnline = true;

  constructor(session: Session, surface: Surface) {
    this.#session = session;
    this.#surface = surface;
    this.#watched = heldKeysOf(surface);
    const options = { signal: this.#listening.signal };
    addEventListener('keydown', (event) => this.#press(event), options);
    addEventListener('keyup', ({ code }) => this.#down.delete(code) && this.update(), options);
    addEventListener('blur', () => this.#releaseKeys(), options);
    addEventListener('focusin', ({ target }) => target instanceof HTMLInputElement && this.#releaseKeys(), options);
  }

  /** Sends the controls that have changed, now or as soon as the interval allows. */
  update(): void {
    this.#isDue = this.#timer !== undefined;
    if (this.#isDue) return;
    const session = this.#session;
    const sent = (this.#surface.controls ?? []).filter((control) => this.#isOnline && this.#follow(control));
    // A key stays held until it has been read once, so that the shortest tap still counts.
    this.#isDue = session.held.size > this.#down.size;
    session.held = new Set(this.#down);
    if (this.#isDue) session.shell.changed();
    if (sent.length === 0 && !this.#isDue) return;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      if (this.#isDue) this.update();
    }, CONTROL_INTERVAL);
  }

  /** Nothing is queued while offline. The daemon may have lost its state, so every control is sent again afterwards. */
  setOnline(isOnline: boolean): void {
    for (const [control, text] of this.#isOnline ? this.#sent : []) {
      if (text !== this.#atRest(control)) this.#sent.set(control, undefined);
    }
    this.#isOnline = isOnline;
    this.update();
  }

  dispose(): void {
    this.#listening.abort();
    clearTimeout(this.#timer);
    this.#session.held = new Set();
    for (const control of this.#sent.keys()) this.#send(control);
  }

  #press(event: KeyboardEvent): void {
    if (isMeantForPage(event)) return;
    const [session, { code, repeat }] = [this.#session, event];
    const bound = this.#surface.keys?.find(({ key, when }) => key === code && session.holds(when));
    if (bound || this.#watched.has(code)) event.preventDefault();
    if (repeat) return;
    this.#down.add(code);
    session.held.add(code);
    if (!bound && code === 'Escape') session.selection = undefined;
    this.update();
    session.run(bound?.onPress);
  }

  #releaseKeys(): void {
    this.#down.clear();
    this.#session.held.clear();
    this.update();
  }

  /** Returns whether anything was sent. */
  #follow(control: Control): boolean {
    if (this.#session.holds(control.when)) {
      if (!this.#sent.has(control)) this.#sent.set(control, this.#atRest(control));
      return this.#send(control);
    }
    const wasSent = this.#sent.has(control) && this.#withNoKeys(() => this.#send(control));
    this.#sent.delete(control);
    return wasSent;
  }

  #send(control: Control): boolean {
    const order = this.#session.orderOf(control);
    const text = JSON.stringify(order);
    if (!order || text === this.#sent.get(control)) return false;
    this.#sent.set(control, text);
    this.#session.send(order);
    return true;
  }

  #atRest(control: Control): string {
    return this.#withNoKeys(() => JSON.stringify(this.#session.orderOf(control)));
  }

  #withNoKeys<Result>(action: () => Result): Result {
    const { held } = this.#session;
    this.#session.held = new Set();
    const result = action();
    this.#session.held = held;
    return result;
  }
}
