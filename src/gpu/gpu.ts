import { FOOTPRINT, readTriples } from '../field/arguments.ts';
import type { BoundOptions, Field } from '../field/field.ts';
import { GRADIENT, VALUE } from '../field/program/kernel-specs.ts';
import type { KernelSpec } from '../field/program/program.ts';
import { evaluate, WHOLE, type Work } from '../field/program/work.ts';
import type { Resolved } from '../input/parameter.ts';
import { withErrorContext, readRecord } from '../input/record.ts';
import { bodyWork } from '../mesh/body/body.ts';
import type { Body } from '../mesh/body/request.ts';
import type { Mesh } from '../mesh/body/mesh.ts';
import type { BuildOptions } from '../mesh/body/options.ts';
import { describeAdapter, requestDevice, type Adapter } from './device.ts';
import { Dispatcher } from './dispatcher.ts';
import { FIELD, readGrids, requestFor, type Grid, type GridRequest } from './grids.ts';
import { GPU_PARAMETERS, type Driver, type GpuOptions } from './options.ts';
import type { Request } from './pieces.ts';

function warn(reason: string): void {
  console.warn(`Terrella carries on with the CPU, because ${reason}`);
}

function* alone(request: Request): Work<Float32Array[]> {
  return yield { ...request, span: WHOLE };
}

/** Samples fields and builds bodies on a WebGPU device, or on the CPU when there is none. Bad input rejects, but `trySampleGrids` throws. */
export class Gpu {
  readonly #pool?: Driver;
  readonly #ownDevice?: GPUDevice;
  #running?: { readonly dispatcher: Dispatcher; readonly adapter: Adapter };
  #isDisposed = false;
  /** Calls of `trySampleGrids` that the CPU has yet to answer. */
  #tried = 0;

  /** @internal */
  constructor(found: GPUDevice | string, { device, pool, onFallback = warn }: Resolved<typeof GPU_PARAMETERS>) {
    this.#pool = pool;
    if (typeof found === 'string') {
      onFallback(found);
      return;
    }
    const dispatcher = new Dispatcher(found, (reason) => {
      this.#running = undefined;
      onFallback(reason);
    });
    this.#running = { dispatcher, adapter: describeAdapter(found) };
    if (!device) this.#ownDevice = found;
  }

  /** What the work runs on. Nothing once the CPU has taken over. */
  get adapter(): Adapter | undefined {
    return this.#running?.adapter;
  }

  /** As `field.sample`. */
  sample(field: Field, points: ArrayLike<number>, options?: BoundOptions): Promise<Float32Array> {
    return this.#sample('sample', VALUE, field, points, options);
  }

  /** As `field.sampleGradient`. */
  sampleGradient(field: Field, points: ArrayLike<number>, options?: BoundOptions): Promise<Float32Array> {
    return this.#sample('sampleGradient', GRADIENT, field, points, options);
  }

  /** The samples of each grid, x varying fastest. Grids whose fields have one shape share a dispatch. */
  async sampleGrids(grids: readonly GridRequest[]): Promise<Float32Array[]> {
    return this.#sampleGrids(withErrorContext('sampleGrids', () => readGrids(grids)));
  }

  /** The same, for calling in every frame: it gives nothing, and queues nothing, while the device is behind. */
  trySampleGrids(grids: readonly GridRequest[]): Promise<Float32Array[]> | undefined {
    const checked = withErrorContext('trySampleGrids', () => readGrids(grids));
    const dispatcher = this.#running?.dispatcher;
    dispatcher?.flush();
    if (dispatcher ? dispatcher.isBusy : this.#tried > 0) return undefined;
    this.#tried++;
    const samples = this.#sampleGrids(checked).finally(() => this.#tried--);
    dispatcher?.flush();
    return samples;
  }

  /** As `buildBody`, to within rounding. Only the field is evaluated on the GPU; meshing is on the calling thread. */
  async buildBody(body: Body, options?: BuildOptions): Promise<Mesh> {
    return this.run(bodyWork(body, options)).catch((error: unknown) =>
      withErrorContext('buildBody', () => {
        throw error;
      }),
    );
  }

  /**
   * What `perform(work)` gives, with the evaluations on the device.
   * @internal
   */
  async run<Result>(work: Work<Result>, onProgress?: (fraction: number) => void): Promise<Result> {
    let step = work.next();
    while (!step.done) {
      const outputs = await this.#evaluate(step.value);
      onProgress?.(step.value.span[1]);
      step = work.next(outputs);
    }
    return step.value;
  }

  /** Rejects what is unfinished, frees every buffer, and destroys the device unless it was given. */
  dispose(): void {
    this.#isDisposed = true;
    this.#running?.dispatcher.dispose();
    this.#running = undefined;
    this.#ownDevice?.destroy();
  }

  async #sample(
    name: string,
    spec: KernelSpec,
    field: unknown,
    points: unknown,
    options: unknown,
  ): Promise<Float32Array> {
    const request = withErrorContext(name, () => ({
      field: FIELD.read(field, [], 'field'),
      // A copy, so that the caller may go on to change them.
      inputs: [readTriples(points, 'points').slice()],
      ...readRecord({ footprint: FOOTPRINT }, options),
    }));
    return (await this.#evaluate({ ...request, spec }))[0];
  }

  #sampleGrids(grids: readonly Grid[]): Promise<Float32Array[]> {
    return Promise.all(grids.map(async (grid) => (await this.#evaluate(requestFor(grid)))[0]));
  }

  async #evaluate(request: Request): Promise<Float32Array[]> {
    // Interval bounds rely on exact rounding and on infinities. A GPU guarantees neither, so they run on the CPU.
    const outputs = request.spec.unknown ? undefined : await this.#running?.dispatcher.evaluate(request);
    if (this.#isDisposed) throw new Error('this GPU has been disposed; make another with createGpu');
    return outputs ?? this.#pool?.run(alone(request)) ?? evaluate(request);
  }
}

/** With no adapter it still resolves, and works on the CPU. In Node it rejects if the `webgpu` package is missing. */
export async function createGpu(options?: GpuOptions): Promise<Gpu> {
  const settings = withErrorContext('createGpu', () => readRecord(GPU_PARAMETERS, options));
  return new Gpu(settings.device ?? (await requestDevice()), settings);
}
