/** The values of fields under the pointer. */
import type { Vector3 } from '../../contract/values.ts';
import type { Visualiser } from '../../contract/world.ts';
import { isFlat } from '../fields/lattice.ts';
import type { Reading } from '../fields/sample.ts';
import type { Surveyor } from '../fields/surveyor.ts';
import { make, setShown } from '../surface/dom.ts';
import { format } from '../surface/format.ts';
import type { ScreenPosition } from './gestures.ts';
import type { Moment } from './projection.ts';

/** In milliseconds. */
const INTERVAL = 80;

export class Probes {
  readonly #element: HTMLElement;
  readonly #surveyor: Surveyor;
  #dueAt = 0;

  constructor(parent: HTMLElement, surveyor: Surveyor) {
    this.#element = make('div', 'probe', parent);
    this.#surveyor = surveyor;
    setShown(this.#element, false);
  }

  /** `point` is where the pointer meets y = 0. A 3D field is read at `level`. */
  show(
    { readings, now }: Moment,
    position: ScreenPosition | undefined,
    point: Vector3 | undefined,
    level: number,
  ): void {
    if (!position || !point) return setShown(this.#element, false);
    this.#element.style.transform = `translate(${position[0] + 14}px, ${position[1] + 14}px)`;
    if (now < this.#dueAt) return;
    this.#dueAt = Infinity;
    const lines = [...readings].map(([visualiser, reading]) =>
      this.#read(visualiser, reading, [point[0], isFlat(reading.field) ? 0 : level, point[2]]),
    );
    void Promise.all(lines).then((texts) => {
      this.#dueAt = now + INTERVAL;
      this.#element.replaceChildren(...texts.filter(Boolean).map((text) => make('p', '', undefined, text)));
      setShown(this.#element, texts.some(Boolean));
    });
  }

  async #read(visualiser: Visualiser, reading: Reading, point: Vector3): Promise<string> {
    const { domain, units } = reading.field;
    const isInside = [0, 2].every((axis) => point[axis] >= domain.min[axis] && point[axis] <= domain.max[axis]);
    if (visualiser.type !== 'probe' || !isInside) return '';
    const samples = await this.#surveyor.sample(visualiser.field, reading, { origin: point, step: 0, size: [1, 1, 1] });
    return samples ? `${visualiser.label} ${format([...samples.values])} ${units}`.trim() : '';
  }
}
