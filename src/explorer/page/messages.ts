/** The errors and notices at the top of the page. Each stays for as long as it is true. */
import { messageOf } from '../../input/error.ts';
import { element } from './page.ts';

/**
 * What an error is about: a file that is broken now, a view that cannot show its present state, or the last thing that
 * the user did.
 */
export type Topic = 'file' | 'view' | 'input';

const errors = new Map<Topic, string>();
/** Whether the answer to the user's input has come since their latest press. */
let isFresh = false;

function write(box: string, text: string): void {
  const paragraph = element(`${box} p`);
  if (paragraph.textContent !== text) paragraph.textContent = text;
  element(box).hidden = text === '';
}

/** It replaces any earlier error on that topic. */
export function showError(error: unknown, topic: Topic = 'input'): void {
  errors.set(topic, messageOf(error));
  isFresh ||= topic === 'input';
  write('#error', [...errors.values()].join('\n'));
}

export function hideErrors(...topics: Topic[]): void {
  for (const topic of topics) errors.delete(topic);
  write('#error', [...errors.values()].join('\n'));
}

/** For what the user should know, but is no fault. An empty text hides it. */
export function showNotice(text: string): void {
  write('#notice', text);
}

/**
 * Hides what was said of the last input, as another begins. A typed value is refused when its field loses the focus,
 * so the click that took the focus leaves that refusal in place.
 */
export function hideAnswers(): void {
  if (!isFresh) hideErrors('input');
  showNotice('');
}

export function startMessages(): void {
  for (const type of ['pointerdown', 'keydown', 'wheel', 'change', 'drop'])
    addEventListener(type, () => (isFresh = false), { capture: true });
  element('#error button').onclick = () => hideErrors(...errors.keys());
  element('#notice button').onclick = () => showNotice('');
}
