/** The 3D scene, drawn by three.js with WebGL. */
import { Fog, Scene, WebGLRenderer } from 'three';
import { createPool, type Pool } from '../../pool/pool.ts';
import { rollOffHighlights } from '../../three/highlights.ts';
import type { Pointer } from '../surface/session.ts';
import { Library } from '../world/library.ts';
import {
  BACKGROUND,
  pixelRatio,
  type Moment,
  type Picture,
  type Projection,
  type Setting,
} from '../world/projection.ts';
import { Backdrop } from './backdrop.ts';
import { Cast } from './cast.ts';
import { Layers } from './layers.ts';
import { Lights } from './lights.ts';
import { MODELS, type Model } from './models.ts';
import { Rig } from './rig.ts';

/** Fog starts at this fraction of its distance. */
const CLEAR = 0.2;

export class SceneProjection implements Projection {
  readonly #setting: Setting;
  readonly #renderer: WebGLRenderer;
  readonly #scene = new Scene();
  readonly #backdrop = new Backdrop();
  readonly #pool: Pool;
  readonly #library: Library<Model>;
  readonly #rig: Rig;
  readonly #cast: Cast;
  readonly #lights: Lights;
  readonly #layers: Layers;
  #size = '';

  constructor(setting: Setting) {
    const [{ canvas, view, session }, scene] = [(this.#setting = setting), this.#scene];
    const context = canvas.getContext('webgl2', { alpha: false, antialias: true, powerPreference: 'high-performance' });
    if (!context) throw new Error('it needs WebGL 2, which this browser lacks or has turned off');
    const renderer = (this.#renderer = new WebGLRenderer({ canvas, context }));
    rollOffHighlights(renderer);
    renderer.autoClear = false;
    if (view.fog) scene.fog = new Fog(view.background ?? BACKGROUND, CLEAR * view.fog, view.fog);

    this.#pool = createPool();
    this.#library = new Library(session.client, MODELS);
    this.#rig = new Rig(session);
    this.#cast = new Cast(scene, this.#library, renderer, this.#pool);
    this.#lights = new Lights(scene, this.#rig.camera, view.ambient);
    this.#layers = new Layers(setting, scene, renderer, this.#pool);
  }

  draw(moment: Moment): Picture {
    const [{ view }, renderer, rig, cast] = [this.#setting, this.#renderer, this.#rig, this.#cast];
    const size = [moment.width, moment.height, pixelRatio()] as const;
    if (size.join() !== this.#size) renderer.setDrawingBufferSize(...size);
    this.#size = size.join();

    cast.place(moment);
    rig.place(moment, moment.followed && cast.figures.get(moment.followed.row.id));
    const marks = cast.show(rig, moment, view.fog);
    this.#lights.update(cast.figures.values(), rig);
    this.#layers.update(moment, rig);

    // Set on every frame, since a restored WebGL context has lost its clear colour.
    renderer.setClearColor(view.background ?? BACKGROUND);
    renderer.clear();
    const backdrop = moment.backdrop ? this.#library.get(moment.backdrop) : undefined;
    const lacksBackdrop = !this.#backdrop.draw(renderer, rig.camera, backdrop);
    renderer.render(this.#scene, rig.camera);
    const isBusy = this.#library.isBusy || cast.isBusy || this.#layers.isBusy;
    return { marks, target: rig.target.toArray(), isBusy, lacksBackdrop };
  }

  pointerAt(x: number, y: number): Pointer {
    const { clientWidth, clientHeight } = this.#setting.canvas;
    return this.#rig.pointerAt((2 * x) / clientWidth - 1, 1 - (2 * y) / clientHeight);
  }

  drag(right: number, down: number): void {
    this.#rig.drag(right, down);
  }

  dispose(): void {
    for (const owned of [this.#layers, this.#lights, this.#cast, this.#library, this.#renderer]) owned.dispose();
    // A browser allows few WebGL contexts, and is slow to garbage-collect them.
    this.#renderer.forceContextLoss();
    void this.#pool.dispose();
  }
}
