/** Shows one surface at a time, and follows the documents that it needs. */
import type { Clock } from '../../contract/documents.ts';
import type { Surface } from '../../contract/surfaces.ts';
import { wordsOf } from '../../contract/words.ts';
import type { Client, ClientEvents } from '../headless/client.ts';
import { makeButton } from '../surface/button.ts';
import { setShown, setText } from '../surface/dom.ts';
import { Keyboard } from '../surface/keyboard.ts';
import type { Widget } from '../surface/leaves.ts';
import { documentsOf, documentsOfEdits } from '../surface/needs.ts';
import { Session, type Shell } from '../surface/session.ts';
import { buildWidget } from '../surface/tree.ts';
import { find, showBanner, showEnding, showToast } from './notices.ts';
import { PadFrame } from './pad-frame.ts';

export const ALWAYS_FOLLOWED = ['surfaces', 'clock', 'operations'];

/** In milliseconds: how long a daemon may be away before the page says what else to try. */
const PATIENCE = 4000;

interface Showing {
  readonly name: string;
  /** The JSON of every surface, which a restarted daemon sends again and may have changed. */
  readonly text: string;
  readonly needs: readonly string[];
  readonly root: Widget;
  readonly keyboard: Keyboard;
}

export function fragment(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

export class Page implements Shell {
  readonly #client: Client;
  readonly #session: Session;
  readonly #pad = new PadFrame();
  #surfaces: Readonly<Record<string, Surface>> = {};
  #showing?: Showing;
  #followed = '';
  #isDue = false;
  #adviceTimer?: ReturnType<typeof setTimeout>;

  constructor(client: Client) {
    this.#client = client;
    this.#session = new Session(client, this);
    client.on('update', () => this.#receive());
    client.on('error', (reason) => this.warn(reason));
    client.on('interrupted', ({ text, cause }) => showToast(text ?? `Stopped for: ${wordsOf(cause)}`, 'interruption'));
    client.on('status', (status) => this.#setStatus(status));
    this.#receive();
  }

  /** The first player owns the daemon. */
  get isOwner(): boolean {
    return this.#client.player === 'p1';
  }

  get showsPad(): boolean {
    return this.#pad.isShown;
  }

  changed(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      const showing = this.#showing;
      // Until its documents have come, a surface's conditions would flash the wrong things.
      if (!showing?.needs.every((name) => name in this.#client.documents)) return;
      showing.root.update(undefined);
      showing.keyboard.update();
    });
  }

  warn(text: string): void {
    showToast(text);
  }

  /** With no name, or an unknown one, it shows the first. */
  show(wanted: string | null): void {
    const names = Object.keys(this.#surfaces);
    const name = names.find((other) => other === wanted) ?? names.at(0);
    if (name === undefined) return showEnding('Nothing to show', 'This game has no surfaces.');
    if (wanted && wanted !== name) this.warn(`There is no surface called ${wanted}`);
    const text = JSON.stringify(this.#surfaces);
    if (name === this.#showing?.name && text === this.#showing.text) return;

    this.#hide();
    const surface = this.#surfaces[name];
    const [root, keyboard] = [buildWidget(surface.root, this.#session), new Keyboard(this.#session, surface)];
    this.#showing = { name, text, root, keyboard, needs: documentsOf(surface).filter((need) => this.#exists(need)) };
    this.#pad.show(surface, keyboard);
    setShown(root.element, false);
    find('main').replaceChildren(root.element);
    this.#showTabs(name);
    if (wanted) {
      const entries = fragment();
      entries.set('surface', name);
      history.replaceState(null, '', `#${entries.toString()}`);
    }
    this.#follow();
    this.changed();
  }

  #hide(): void {
    this.#showing?.keyboard.dispose();
    this.#showing?.root.dispose?.();
    this.#showing = undefined;
  }

  #showTabs(current: string): void {
    const tabs = Object.entries(this.#surfaces).map(([name, { title }]) =>
      Object.assign(
        makeButton(undefined, title, () => this.show(name)),
        { ariaCurrent: name === current ? 'page' : null },
      ),
    );
    find('nav').replaceChildren(...tabs);
    setShown(find('nav'), tabs.length > 1);
    setText(find('h1'), this.#client.game);
    document.title = `${this.#surfaces[current].title} · ${this.#client.game}`;
  }

  #exists(document: string): boolean {
    return Object.hasOwn(this.#client.catalogue, document);
  }

  #follow(): void {
    const needs = this.#showing?.needs ?? [];
    const all = new Set([...ALWAYS_FOLLOWED, ...needs, ...documentsOfEdits(this.#client.documents, needs)]);
    const names = [...all].filter((name) => this.#exists(name));
    if (names.join() === this.#followed) return;
    this.#followed = names.join();
    // This rejects only when the client closes, which its status already reports.
    this.#client.subscribe(names).catch(() => {});
  }

  #receive(): void {
    const { surfaces, clock } = this.#client.documents;
    if (surfaces !== this.#surfaces) {
      this.#surfaces = surfaces as Record<string, Surface>;
      this.show(fragment().get('surface'));
    }
    const { fault } = clock as Clock;
    showBanner(fault === null ? undefined : `The game has stopped: ${fault}`);
    this.#follow();
    this.changed();
  }

  #setStatus(status: ClientEvents['status']): void {
    const wasOnline = this.#session.isOnline;
    this.#session.isOnline = status === 'open';
    this.changed();
    if (status !== 'reconnecting') clearTimeout(this.#adviceTimer);
    else if (wasOnline) {
      this.#showing?.keyboard.forgetSent();
      showBanner('The connection was lost. Reconnecting…');
      const advice = `Nothing answers at ${location.host}. If the daemon was started again on another port, open the link that it printed.`;
      this.#adviceTimer = setTimeout(() => showBanner(`Still reconnecting… ${advice}`), PATIENCE);
    }
    if (status !== 'closed') return;
    this.#hide();
    showBanner(undefined);
    showEnding(
      'Disconnected',
      'Open the link that the daemon printed to join again.',
      this.#client.failure?.message ?? '',
    );
  }
}
