/** Keeps the URL, the controls and the open view in step, and makes each change a step that can be undone. */
import type { WebGLRenderer } from 'three';
import { messageOf } from '../input/error.ts';
import { createPool } from '../pool/pool.ts';
import { Follower } from './files/follower.ts';
import { OpenedFiles } from './files/opened.ts';
import { chooseFile, listenForFiles } from './files/picker.ts';
import { dimButton, pressButton, showButtons } from './page/buttons.ts';
import { Gestures, REDO_KEY, UNDO_KEY } from './page/gestures.ts';
import { hideAnswers, hideErrors, showError, showNotice } from './page/messages.ts';
import { element, showBusy, showLinks, showReadings } from './page/page.ts';
import { Panel } from './page/panel.ts';
import { Screen } from './screen.ts';
import { AddressBar } from './state/address-bar.ts';
import { changed, nested, readAddress, withoutRefused, writeAddress } from './state/address.ts';
import type { Address, Changes } from './state/address.ts';
import { lossNotice, overrideNotice } from './state/notices.ts';
import { isSame, type Timeline } from './state/timeline.ts';
import { Timelines } from './state/timelines.ts';
import type { Subject } from './subject.ts';
import { fileIn, labelsOf, subjectOf, TAB, type Files, type Tab } from './tabs.ts';
import type { Form, Services, View } from './view.ts';

/** It lasts as long as the page. */
export class Explorer {
  readonly #timelines = new Timelines();
  readonly #bar = new AddressBar((hash) => this.#visit(hash));
  readonly #panel = new Panel(element('#panel'), (path, value, isDragging) =>
    this.#change({ [path]: value }, isDragging),
  );
  readonly #files: Files;
  readonly #gestures: Gestures;
  readonly #screen: Screen;
  #tab: Tab = 'planet';
  /** `live` is what the view gave when the address was last brought up to date, serialised for comparison. */
  #shown?: { readonly subject: Subject; readonly form: Form; live: string };
  /** The paths of a drag that has made its step already. */
  #dragged?: string;

  constructor(renderer: WebGLRenderer) {
    const pool = createPool();
    this.#files = { followed: new Follower(pool, () => this.#follow()), opened: new OpenedFiles(pool) };
    this.#gestures = new Gestures(renderer.domElement, {
      begin: hideAnswers,
      press: pressButton,
      tap: (x, y) => this.#screen.view?.tap?.(x, y),
    });
    const services: Services = {
      pool,
      change: (changes) => this.#change(changes),
      report: (error) => showError(error, 'view'),
      refuse: showError,
      notify: showNotice,
    };
    this.#screen = new Screen(renderer, services, this.#gestures, (view) => this.#note(view));
    renderer.domElement.addEventListener('webglcontextrestored', () => {
      this.#noteLive();
      this.#screen.stop();
      this.#show();
    });
  }

  async start(): Promise<void> {
    await this.#files.followed.follow();
    const tools = [
      { label: 'Open', code: 'KeyO', run: chooseFile },
      { label: 'Undo', code: UNDO_KEY, run: () => this.#undo() },
      { label: 'Redo', code: REDO_KEY, run: () => this.#redo() },
      { label: 'Reset', run: () => this.#reset() },
    ];
    showButtons('#tools', tools, this.#gestures);
    listenForFiles((file) => void this.#whileReading(this.#open(file)));
    this.#visit(location.hash);
  }

  get #timeline(): Timeline {
    return this.#timelines.of(this.#tab);
  }

  /** Opens what the URL asks for, dropping any invalid part. */
  #visit(hash: string): void {
    this.#noteLive();
    if (this.#shown) this.#timelines.save(this.#tab);
    const refusals: unknown[] = [];
    const given = readAddress(hash, (error) => refusals.push(error));
    this.#tab = given.size === 0 && this.#files.followed.path !== undefined ? 'followed' : 'planet';
    try {
      this.#tab = TAB.read(given.get('view') ?? this.#tab, [], 'view');
    } catch (error) {
      refusals.push(error);
    }
    const address = changed(given, { view: undefined });
    this.#timelines.of(this.#tab, address).visit(address);
    this.#show(refusals);
    this.#publish(false);
  }

  /** Goes on from the present state to the one that `move` leaves, as a new entry in the browser's history. */
  #navigate(move: () => void): void {
    this.#noteLive();
    this.#publish(false);
    move();
    this.#show();
    this.#publish(true);
  }

  #undo(): void {
    const earlier = this.#screen.view?.earlier?.();
    if (!this.#timeline.canUndo && !earlier) return showNotice('There is nothing to undo in this tab.');
    this.#navigate(() => this.#timeline.undo(earlier && changed(this.#timeline.address, earlier)));
  }

  #redo(): void {
    if (!this.#timeline.canRedo) return showNotice('There is nothing to redo in this tab.');
    this.#navigate(() => this.#timeline.redo());
  }

  #reset(): void {
    const bare = changed(new Map(), { file: fileIn(this.#timeline.address) });
    this.#noteLive();
    if (!isSame(bare, this.#timeline.address)) this.#navigate(() => this.#timeline.record(bare));
  }

  async #open(file: File): Promise<void> {
    const { id, isKept } = await this.#files.opened.open(file);
    const address = new Map([['file', id]]);
    this.#navigate(() => {
      const timeline = this.#timelines.of((this.#tab = 'opened'), address);
      if (fileIn(timeline.address) !== id) timeline.record(address);
    });
    if (!isKept) showNotice(`This browser could not keep a copy of ${file.name}, so open it again after a reload.`);
  }

  /** Shows the opened file of the present state, if the browser has kept it. */
  async #recall(id: string): Promise<void> {
    await this.#files.opened.recall(id);
    if (fileIn(this.#timeline.address) === id) this.#show();
  }

  async #whileReading(reading: Promise<void>): Promise<void> {
    this.#screen.reading++;
    showBusy(true);
    await reading.catch(showError);
    this.#screen.reading--;
  }

  /** The followed file has a new version, or a new fault. */
  #follow(): void {
    const { subject } = this.#files.followed;
    if (!this.#shown || this.#tab !== 'followed') return;
    if (subject && subject !== this.#shown.subject) {
      // Where a world opens depends on its shape, and the camera should not jump at every save.
      this.#noteLive(subject.kind === this.#shown.subject.kind);
      if (subject.kind !== this.#shown.subject.kind && this.#shown.subject.kind !== 'empty')
        this.#timeline.address = changed(this.#timeline.address, { camera: undefined });
      this.#show();
      this.#publish(false);
      const notice = overrideNotice(this.#timeline.address);
      if (notice) showNotice(notice);
    }
    this.#showFileFault();
  }

  #showFileFault(): void {
    const { path, fault, subject } = this.#files.followed;
    const message = path === undefined ? 'No file is followed; run terrella explore FILE' : fault;
    if (this.#tab !== 'followed' || message === undefined) return hideErrors('file');
    showError(subject ? `${message}\nThe last good version is shown.` : message, 'file');
  }

  /** Shows the open tab's state, less any part of it that is refused. */
  #show(refusals: unknown[] = []): void {
    const timeline = this.#timeline;
    const file = this.#tab === 'opened' ? fileIn(timeline.address) : undefined;
    hideErrors('input', 'view');
    showNotice('');
    this.#dragged = undefined;
    for (;;) {
      try {
        this.#apply(timeline.address);
        break;
      } catch (error) {
        const rest = changed(withoutRefused(timeline.address, error), { file });
        if (rest.size === timeline.address.size) {
          this.#apply(rest, { kind: 'empty' });
          showError(error, 'view');
          break;
        }
        refusals.push(error);
        timeline.address = rest;
      }
    }
    const more = refusals.length > 3 ? `, and ${refusals.length - 3} more` : '';
    if (refusals.length > 0)
      showError(`Part of the URL was left out: ${refusals.slice(0, 3).map(messageOf).join('. ')}${more}.`);
    if (file !== undefined && !this.#files.opened.get(file)) void this.#whileReading(this.#recall(file));
    this.#showFileFault();
    const labels = labelsOf(this.#files.followed.path, fileIn(this.#timelines.peek('opened')));
    showLinks(labels, this.#tab, (tab) => this.#navigate(() => (this.#tab = tab)));
  }

  /** If any of the address is invalid, it throws and nothing changes. */
  #apply(address: Address, subject = subjectOf(this.#tab, address, this.#files)): void {
    const given = nested(this.#tab === 'opened' ? changed(address, { file: undefined }) : address);
    const before = this.#screen.view;
    const form = this.#screen.show(`${this.#tab} ${fileIn(address)}`, subject, given);
    const view = this.#screen.view as View;
    if (view !== before || subject !== this.#shown?.subject) {
      showButtons('#actions', view.actions, this.#gestures);
      element('#hint').textContent = view.hint;
      document.body.dataset.kind = subject.kind;
    }
    this.#shown = { subject, form, live: JSON.stringify(view.live()) };
    this.#panel.show(form);
  }

  #change(changes: Changes, isDragging = false): void {
    const [view, timeline, paths] = [this.#screen.view, this.#timeline, Object.keys(changes)];
    if (!view || !this.#shown) return;
    const isSameDrag = this.#dragged === String(paths);
    hideAnswers();
    this.#noteLive();
    const [before, cleared] = [timeline.address, paths.flatMap((path) => view.clears[path] ?? [])];
    const kept = changed(before, Object.fromEntries(cleared.map((path) => [path, undefined])));
    const address = changed(kept, changes);
    try {
      this.#apply(address);
    } catch (error) {
      this.#panel.show(this.#shown.form);
      return showError(error);
    }
    hideErrors('view');
    if (isSameDrag) {
      timeline.address = address;
    } else if (!isSame(address, before)) {
      this.#publish(false);
      timeline.record(address, [...paths, ...cleared]);
      const notice = lossNotice(before, address, paths);
      if (notice) showNotice(notice);
    } else return;
    this.#dragged = isDragging ? String(paths) : undefined;
    if (isSameDrag && isDragging) this.#bar.set(this.#hash);
    else this.#publish(!isSameDrag);
  }

  /** Takes the camera and the time into the address, if they have moved. Returns whether they had. */
  #noteLive(isForced = false): boolean {
    const live = this.#screen.view?.live() ?? {};
    if (!this.#shown || (JSON.stringify(live) === this.#shown.live && !isForced)) return false;
    this.#timeline.address = changed(this.#timeline.address, live);
    this.#shown.live = JSON.stringify(live);
    this.#panel.showLive(live);
    return true;
  }

  #note(view: View): void {
    if (this.#noteLive()) this.#publish(false);
    else this.#bar.flush();
    showReadings(view.readings());
  }

  get #hash(): string {
    return writeAddress(new Map([['view', this.#tab], ...this.#timeline.address]));
  }

  /** Writes the state at once, so that a reload or Back finds it. */
  #publish(isNewEntry: boolean): void {
    this.#bar.set(this.#hash, isNewEntry);
    this.#bar.flush();
    this.#timelines.save(this.#tab);
    dimButton(UNDO_KEY, !this.#timeline.canUndo && !this.#screen.view?.earlier?.());
    dimButton(REDO_KEY, !this.#timeline.canRedo);
  }
}
