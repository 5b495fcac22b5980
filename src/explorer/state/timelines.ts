/** The state of every tab. The URL holds only that of the open one, so session storage takes the rest through a reload. */
import { readAddress, writeAddress, type Address } from './address.ts';
import { Timeline } from './timeline.ts';

const keyOf = (tab: string): string => `terrella ${tab}`;

function recall(tab: string): Address | undefined {
  try {
    const hash = sessionStorage.getItem(keyOf(tab));
    // It was written from an address, so it all reads back.
    return hash === null ? undefined : readAddress(hash, () => undefined);
  } catch {
    // Storage is turned off.
    return undefined;
  }
}

export class Timelines {
  readonly #byTab = new Map<string, Timeline>();

  /** `first` is where a tab starts if it has never been open. */
  of(tab: string, first: Address = new Map()): Timeline {
    const timeline = this.#byTab.get(tab) ?? new Timeline(recall(tab) ?? first);
    this.#byTab.set(tab, timeline);
    return timeline;
  }

  /** The state of a tab, if it has ever been open. */
  peek(tab: string): Address | undefined {
    return this.#byTab.get(tab)?.address ?? recall(tab);
  }

  save(tab: string): void {
    try {
      sessionStorage.setItem(keyOf(tab), writeAddress(this.of(tab).address));
    } catch {
      // Without storage, tabs keep their state until the page is reloaded, and the URL still holds the open one's.
    }
  }
}
