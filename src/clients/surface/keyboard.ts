/** A surface's keys, and its controls: the operations that are sent whenever their payload changes. */
import type { Surface } from '../../contract/surfaces.ts';
import { playersDialog } from './dom.ts';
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

  constructor(session: Session, surface: Surface) {
    this.#session = session;
    this.#surface = surface;
    this.#watched = heldKeysOf(surface);
    const options = { signal: this.#listening.signal };
    addEventListener('keydown', (event) => this.#onKeyDown(event), options);
    addEventListener('keyup', ({ code }) => this.release(code), options);
    addEventListener('blur', () => this.#releaseKeys(), options);
    addEventListener('focusin', ({ target }) => target instanceof HTMLInputElement && this.#releaseKeys(), options);
  }

  /** Sends the controls that have changed, now or as soon as the interval allows. */
  update(): void {
    this.#isDue = this.#timer !== undefined;
    if (this.#isDue) return;
    const session = this.#session;
    if (playersDialog()) [this.#down, session.held].forEach((keys) => keys.clear());
    const sent = (this.#surface.controls ?? []).filter((control) => session.isOnline && this.#follow(control));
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

  /** The daemon lets go of the controls when a connection drops, so each that was in use is sent again afterwards. */
  forgetSent(): void {
    for (const [control, text] of this.#sent) if (text !== this.#atRest(control)) this.#sent.set(control, undefined);
  }

  /** For a real key or one on the screen. No key counts as held while the player has a dialogue open. */
  press(code: string): void {
    const [session, bound] = [this.#session, this.#bindingOf(code)];
    this.#down.add(code);
    session.held.add(code);
    if (!bound && code === 'Escape') session.select(undefined);
    this.update();
    session.run(bound?.onPress);
  }

  release(code: string): void {
    if (this.#down.delete(code)) this.update();
  }

  dispose(): void {
    this.#listening.abort();
    clearTimeout(this.#timer);
    this.#session.held = new Set();
    if (this.#session.isOnline) for (const control of this.#sent.keys()) this.#send(control);
  }

  #bindingOf(code: string): NonNullable<Surface['keys']>[number] | undefined {
    return this.#surface.keys?.find(({ key, when }) => key === code && this.#session.holds(when));
  }

  #onKeyDown(event: KeyboardEvent): void {
    const [{ code, repeat }, dialog] = [event, playersDialog()];
    const bound = this.#bindingOf(code);
    if (dialog && code === 'Escape' && !bound) return void dialog.dispatchEvent(new Event('cancel'));
    if (isMeantForPage(event)) return;
    if (bound || (this.#watched.has(code) && !dialog)) event.preventDefault();
    if (!repeat) this.press(code);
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
