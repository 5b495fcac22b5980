/** Samples any field: grids and splats at once, and graphs on a worker that starts when the first is met. */
import type { Answer, Question } from './graph-worker.ts';
import { WIDTHS, type Lattice, type Samples } from './lattice.ts';
import { sampleGrid, sampleSplats, type Reading } from './sample.ts';

export interface TimedSamples extends Samples {
  readonly milliseconds: number;
}

export class Surveyor {
  readonly #warn: (text: string) => void;
  /** The worker answers in the order that it is asked. */
  readonly #waiting: ((answer: Answer) => void)[] = [];
  readonly #sent = new Map<string, Question['source']>();
  /** Errors already reported, so that a broken field is reported only once. */
  readonly #errors = new Set<string>();
  #worker?: Worker;

  constructor(warn: (text: string) => void) {
    this.#warn = warn;
  }

  /** Resolves to undefined for a graph that cannot be read. */
  async sample(name: string, reading: Reading, lattice: Lattice): Promise<TimedSamples | undefined> {
    const [{ field, edits }, start] = [reading, performance.now()];
    const [{ source, type }, width] = [field, WIDTHS[field.type]];
    if (source.kind !== 'graph') {
      const values =
        source.kind === 'grid' ? sampleGrid(field, source, lattice) : sampleSplats(reading, source, lattice);
      return { ...lattice, width, values, milliseconds: performance.now() - start };
    }

    const [sent, { definition }] = [this.#sent.get(name), source];
    const isKnown = sent?.definition === definition && sent.edits === edits;
    this.#sent.set(name, { definition, edits });
    const answer = await this.#ask({ name, type, lattice, source: isKnown ? undefined : { definition, edits } });
    if ('values' in answer) return { ...lattice, width, ...answer };
    this.#sent.delete(name);
    if (!this.#errors.has(name)) this.#warn(`The field ${name} cannot be read: ${answer.error}`);
    this.#errors.add(name);
    return undefined;
  }

  dispose(): void {
    this.#worker?.terminate();
  }

  #ask(question: Question): Promise<Answer> {
    if (!this.#worker) {
      this.#worker = new Worker(new URL('./graph-worker.ts', import.meta.url), { type: 'module' });
      this.#worker.onmessage = ({ data }: MessageEvent<Answer>) => this.#waiting.shift()?.(data);
      this.#worker.onerror = () => {
        this.#worker = undefined;
        this.#sent.clear();
        for (const waiter of this.#waiting.splice(0)) waiter({ error: 'its worker has failed' });
      };
    }
    this.#worker.postMessage(question);
    return new Promise((resolve) => this.#waiting.push(resolve));
  }
}
