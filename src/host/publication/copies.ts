/**
 * A copy is a document at one moment. It never changes, so any number of clients can hold it, and what takes a client
 * from one copy to another is worked out once for all of them.
 */
import type { Json } from '../../contract/json.ts';
import { changesBetween, type Change } from '../../contract/patch.ts';

export abstract class Copy {
  #text?: string;
  readonly #updates = new WeakMap<Copy, string>();

  abstract get value(): Json;

  /** Undefined if the whole document is to be sent. */
  protected abstract patchFrom(earlier: this): string | undefined;

  get text(): string {
    return (this.#text ??= this.stringify());
  }

  /** The JSON of this document's part of an update, for a client that holds `earlier`. */
  updateFrom(earlier: Copy | undefined): string {
    if (!earlier) return `{"value":${this.text}}`;
    let update = this.#updates.get(earlier);
    if (update === undefined) {
      const patch = this.patchFrom(earlier as this);
      this.#updates.set(earlier, (update = patch === undefined ? `{"value":${this.text}}` : `{"patch":${patch}}`));
    }
    return update;
  }

  protected stringify(): string {
    return JSON.stringify(this.value);
  }

  /** The patch, unless the whole document is shorter. */
  protected ifShorter(changes: readonly Change[]): string | undefined {
    const patch = JSON.stringify(changes);
    return patch.length < this.text.length ? patch : undefined;
  }
}

/** Any document. Finding what has changed costs as much as the whole of it. */
export class PlainCopy extends Copy {
  readonly value: Json;
  readonly #source: string;

  private constructor(text: string) {
    super();
    this.#source = text;
    this.value = JSON.parse(text) as Json;
  }

  /** Gives `previous` itself if nothing has changed. */
  static of(value: unknown, previous: Copy | undefined): Copy {
    const text = JSON.stringify(value ?? null);
    return text === previous?.text ? previous : new PlainCopy(text);
  }

  protected override stringify(): string {
    return this.#source;
  }

  protected patchFrom(earlier: this): string | undefined {
    return this.ifShorter(changesBetween(earlier.value, this.value));
  }
}

/** The items of a list that only grows, each as JSON. All the copies of the list share it. */
type Items = string[];

/** A list that only grows, at the cost of its new items alone. */
export class GrowingCopy extends Copy {
  readonly #items: Items;
  readonly #length: number;

  private constructor(items: Items) {
    super();
    this.#items = items;
    this.#length = items.length;
  }

  /** With no `previous`, or one that was longer, the list starts afresh. */
  static of(list: readonly unknown[], previous: GrowingCopy | undefined): GrowingCopy {
    if (previous && previous.#length === list.length) return previous;
    const items = previous && previous.#items.length <= list.length ? previous.#items : [];
    while (items.length < list.length) items.push(JSON.stringify(list[items.length] ?? null));
    return new GrowingCopy(items);
  }

  get value(): Json {
    return JSON.parse(this.text) as Json;
  }

  protected override stringify(): string {
    return `[${this.#items.slice(0, this.#length).join()}]`;
  }

  protected patchFrom(earlier: this): string | undefined {
    if (earlier.#items !== this.#items) return undefined;
    const added = this.#items.slice(earlier.#length, this.#length);
    return `[${added.map((item, at) => `{"op":"add","path":"/${earlier.#length + at}","value":${item}}`).join()}]`;
  }
}
