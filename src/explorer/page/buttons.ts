/** Rows of buttons, each of which may stand for a key. */
import type { Action } from '../view.ts';
import type { Gestures } from './gestures.ts';
import { hideAnswers, showError } from './messages.ts';
import { create, element } from './page.ts';

function buttonFor({ label, code, run }: Action, gestures: Gestures): HTMLButtonElement {
  const button = create('button', label);
  if (code) [button.dataset.code, button.title] = [code, `Key: ${code.replace('Key', '')}`];
  if (run) {
    button.onclick = async () => {
      hideAnswers();
      try {
        const running = run();
        if (!running) return;
        [button.disabled, button.ariaBusy] = [true, 'true'];
        await running.finally(() => ([button.disabled, button.ariaBusy] = [false, 'false']));
      } catch (error) {
        showError(error);
      }
    };
  } else if (code) {
    button.onpointerdown = () => gestures.hold(code);
    button.onkeydown = ({ key }) => void ((key === 'Enter' || key === ' ') && gestures.hold(code));
    button.onpointerup = button.onpointerleave = button.onkeyup = button.onblur = () => gestures.release(code);
    button.oncontextmenu = (event) => event.preventDefault();
  }
  return button;
}

export function showButtons(row: string, actions: readonly Action[], gestures: Gestures): void {
  element(row).replaceChildren(...actions.map((action) => buttonFor(action, gestures)));
}

const buttonOf = (code: string): HTMLElement | null => document.querySelector(`[data-code="${CSS.escape(code)}"]`);

/** Returns whether a button is bound to that key. */
export function pressButton(code: string): boolean {
  buttonOf(code)?.click();
  return !!buttonOf(code);
}

/** It keeps the focus, and can still be pressed to learn why it does nothing. */
export function dimButton(code: string, isDim: boolean): void {
  buttonOf(code)?.setAttribute('aria-disabled', String(isDim));
}
