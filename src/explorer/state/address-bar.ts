/** Writes the page's state to the browser's history, and never over a URL that the user has just gone to. */

/** It lasts as long as the page. */
export class AddressBar {
  readonly #onVisit: (hash: string) => void;
  /** The URL as this page last wrote or read it. */
  #known = location.hash;
  #unwritten?: { readonly hash: string; readonly isNewEntry: boolean };

  constructor(onVisit: (hash: string) => void) {
    this.#onVisit = onVisit;
    addEventListener('popstate', () => this.#notice());
    addEventListener('hashchange', () => this.#notice());
  }

  /** It is written at the next `flush`. Back returns from a new entry to the one before. */
  set(hash: string, isNewEntry = false): void {
    this.#unwritten = { hash, isNewEntry: isNewEntry || !!this.#unwritten?.isNewEntry };
  }

  flush(): void {
    // The URL changes some time before the event that says so.
    if (!this.#unwritten || location.hash !== this.#known) return;
    const { hash, isNewEntry } = this.#unwritten;
    const { href } = new URL(hash, location.href);
    try {
      if (href !== location.href) history[isNewEntry ? 'pushState' : 'replaceState'](null, '', href);
    } catch {
      // Browsers limit how often a URL may change. Some throw and some ignore it, and the next flush tries again.
    }
    this.#known = location.hash;
    if (href === location.href) this.#unwritten = undefined;
  }

  #notice(): void {
    if (location.hash === this.#known) return;
    [this.#known, this.#unwritten] = [location.hash, undefined];
    this.#onVisit(location.hash);
  }
}
