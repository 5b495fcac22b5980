/** Gives the on-screen controls room of their own, beside or under the surface, so that they cover none of it. */
import type { Surface } from '../../contract/surfaces.ts';
import { makeButton } from '../surface/button.ts';
import { setShown } from '../surface/dom.ts';
import type { Keyboard } from '../surface/keyboard.ts';
import { makePad } from '../surface/pad.ts';
import { find } from './notices.ts';

export class PadFrame {
  /** Whether the surface has any such controls. */
  #isNeeded = false;
  readonly #sides = [find('.pad.left'), find('.pad.right')];
  readonly #toggle = makeButton(find('header'), 'Controls', () => {
    this.#isChosen = true;
    this.#want(!this.#isWanted);
  });
  #isWanted = matchMedia('(any-pointer: coarse)').matches;
  #isChosen = false;

  constructor() {
    Object.assign(this.#toggle, { hidden: true, title: 'Shows or hides the on-screen controls' });
    // Not every touch screen says that it is one.
    addEventListener('pointerup', ({ pointerType, target }) => {
      if (pointerType === 'touch' && !this.#isChosen && target !== this.#toggle) this.#want(true);
    });
  }

  get isShown(): boolean {
    return this.#isNeeded && this.#isWanted;
  }

  show(surface: Surface, keyboard: Keyboard): void {
    const sides = makePad(surface, keyboard);
    sides.forEach((controls, side) => this.#sides[side].replaceChildren(...controls));
    this.#isNeeded = sides.flat().length > 0;
    this.#want(this.#isWanted);
  }

  #want(isWanted: boolean): void {
    this.#isWanted = isWanted;
    this.#toggle.ariaPressed = `${isWanted}`;
    setShown(this.#toggle, this.#isNeeded);
    for (const side of this.#sides) setShown(side, this.isShown);
  }
}
