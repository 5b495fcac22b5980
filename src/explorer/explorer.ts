/** Keeps the URL, the controls and the open view in step, and draws the view when it has changed. */
import { Mesh, PerspectiveCamera, Points, Light, LineSegments, Scene, type WebGLRenderer } from 'three';
import type { BufferGeometry, Material } from 'three';
import { messageOf } from '../input/error.ts';
import { choice } from '../input/parameter.ts';
import { createPool } from '../pool/pool.ts';
import { changed, nested, readAddress, withoutRefused, writeAddress, type Address, type Changes } from './address.ts';
import { AsteroidsView } from './asteroids/view.ts';
import { CavesView } from './caves/view.ts';
import { Gestures } from './gestures.ts';
import { Inspection } from './inspection.ts';
import { NoiseView } from './noise/view.ts';
import * as page from './page.ts';
import { Panel } from './panel.ts';
import { PlanetView } from './planet/view.ts';
import type { Form, Stage, View } from './view.ts';

const VIEWS = { planet: PlanetView, asteroids: AsteroidsView, caves: CavesView, noise: NoiseView };
const VIEW_NAMES = Object.keys(VIEWS) as (keyof typeof VIEWS)[];
const VIEW = choice({ meaning: 'What to explore', names: VIEW_NAMES });

/** In milliseconds, between changes to the URL and the readings. Safari refuses a URL that changes much faster. */
const NOTE_INTERVAL = 400;
/**
 * While the camera is still, redraw for new meshes only once in this many frames. This leaves a slow machine's CPU to
 * the workers.
 */
const BUILDING_FRAMES = 8;

interface Open {
  readonly name: string;
  readonly view: View;
  readonly stage: Stage;
  /** Without the view's name. */
  address: Address;
  form: Form;
  /** The camera pose that the address describes, serialised for comparison. */
  pose: string;
}

function close({ view, stage }: Open): void {
  view.dispose();
  stage.inspection.dispose();
  stage.scene.traverse((object) => {
    if (object instanceof Light) object.dispose();
    if (!(object instanceof Mesh || object instanceof Points || object instanceof LineSegments)) return;
    (object.geometry as BufferGeometry).dispose();
    (object.material as Material).dispose();
  });
}

/** It lasts as long as the page. */
export class Explorer {
  readonly #renderer: WebGLRenderer;
  readonly #pool = createPool();
  readonly #panel = new Panel(page.element('#panel'), (path, value) => this.#change({ [path]: value }));
  readonly #gestures: Gestures;
  #open?: Open;
  #mustDraw = true;
  #wasStill = false;
  #isUrlStale = false;
  /** In milliseconds. */
  readonly #clock = { frame: 0, drawn: 0, noted: 0, longestFrame: 0 };

  constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer;
    this.#gestures = new Gestures(renderer.domElement, {
      press: page.pressButton,
      tap: (x, y) => this.#open?.view.tap?.(x, y),
    });
    addEventListener('hashchange', () => this.#follow());
    addEventListener('resize', () => this.#fit());
    renderer.domElement.addEventListener('webglcontextrestored', () => this.#follow());
    this.#follow();
  }

  /** Opens what the URL asks for, dropping any invalid part. */
  #follow(): void {
    page.hideError();
    const refusals: string[] = [];
    const refuse = (error: unknown): void => {
      refusals.push(messageOf(error));
      page.showError(`Part of the URL was left out: ${refusals.slice(0, 3).join('. ')}.`);
    };
    let address = readAddress(location.hash, refuse);
    let name = VIEW_NAMES[0];
    try {
      name = VIEW.read(address.get('view') ?? name, [], 'view');
    } catch (error) {
      refuse(error);
    }
    address = changed(address, { view: undefined });

    if (this.#open) close(this.#open);
    this.#open = undefined;
    const stage = this.#createStage();
    const view: View = new VIEWS[name](stage);
    while (!this.#open) {
      try {
        const form = view.apply(nested(address));
        this.#open = { name, view, stage, address, form, pose: String(view.pose()) };
      } catch (error) {
        if (address.size === 0) throw error;
        refuse(error);
        address = withoutRefused(address, error);
      }
    }
    this.#isUrlStale = false;
    this.#panel.show(this.#open.form);
    page.showLinks(VIEW_NAMES, name);
    page.showActions(view, this.#gestures);
    this.#fit();
    this.#renderer.setAnimationLoop(() => this.#frame(performance.now()));
  }

  #createStage(): Stage {
    const inspection = new Inspection();
    this.#renderer.setClearColor('#04060c');
    return {
      renderer: this.#renderer,
      scene: new Scene().add(inspection.scenery),
      camera: new PerspectiveCamera(),
      inspection,
      pool: this.#pool,
      change: (changes) => this.#change(changes),
      report: page.showError,
    };
  }

  #change(changes: Changes): void {
    const open = this.#open;
    if (!open) return;
    this.#notePose(open);
    const cleared = Object.keys(changes).flatMap((path) => open.view.clears[path] ?? []);
    const address = changed(open.address, {
      ...Object.fromEntries(cleared.map((path) => [path, undefined])),
      ...changes,
    });
    try {
      open.form = open.view.apply(nested(address));
      [open.address, open.pose, this.#isUrlStale] = [address, String(open.view.pose()), true];
      page.hideError();
      this.#invalidate();
    } catch (error) {
      page.showError(error);
    }
    this.#panel.show(open.form);
  }

  #notePose(open: Open): void {
    const camera = open.view.pose();
    if (String(camera) === open.pose) return;
    [open.address, open.pose, this.#isUrlStale] = [changed(open.address, { camera }), String(camera), true];
  }

  #fit(): void {
    if (!this.#open) return;
    const [width, height] = [Math.max(innerWidth, 1), Math.max(innerHeight, 1)];
    this.#renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
    this.#open.stage.camera.aspect = width / height;
    this.#open.stage.camera.updateProjectionMatrix();
    this.#invalidate();
  }

  #invalidate(): void {
    this.#mustDraw = true;
    page.showBusy(true);
  }

  #frame(now: number): void {
    const [open, clock] = [this.#open, this.#clock];
    if (!open) return;
    const { view, stage } = open;
    const elapsed = clock.frame > 0 ? now - clock.frame : 0;
    clock.frame = now;
    clock.longestFrame = Math.max(clock.longestFrame, elapsed);
    try {
      const activity = view.update(this.#gestures.take(), Math.min(elapsed / 1000, 0.5));
      const isStill = activity === 'still';
      const isDue = isStill ? !this.#wasStill : now - clock.drawn > BUILDING_FRAMES * clock.longestFrame;
      const draws = this.#mustDraw || activity === 'moving' || isDue;
      if (draws) {
        stage.inspection.draw(this.#renderer, stage.scene, stage.camera);
        [clock.drawn, clock.longestFrame] = [now, 0];
      }
      if (now - clock.noted > NOTE_INTERVAL) {
        clock.noted = now;
        this.#note(open);
        page.showBusy(!isStill);
      } else if (!isStill) page.showBusy(true);
      [this.#mustDraw, this.#wasStill] = [false, isStill];
    } catch (error) {
      this.#renderer.setAnimationLoop(null);
      page.showError(`This view has stopped: ${messageOf(error)}. Choose another, or reload the page.`);
    }
  }

  #note(open: Open): void {
    this.#notePose(open);
    page.showReadings(open.view.readings());
    if (!this.#isUrlStale) return;
    history.replaceState(null, '', writeAddress(new Map([['view', open.name], ...open.address])));
    this.#isUrlStale = false;
  }
}
