/** A world view: all that the map and the 3D scene have in common. Either is loaded when it is first shown. */
import type { Field } from '../../contract/fields.ts';
import { memberOf, type Json } from '../../contract/json.ts';
import type { Row } from '../../contract/rows.ts';
import type { WorldView } from '../../contract/surfaces.ts';
import type { Camera, Visualiser } from '../../contract/world.ts';
import { messageOf } from '../../input/error.ts';
import { exp, pow } from '../../math/portable.ts';
import { clamp } from '../../math/vector.ts';
import { readingOf, type Reading } from '../fields/sample.ts';
import { Surveyor } from '../fields/surveyor.ts';
import { makeButton } from '../surface/button.ts';
import { make, isDialogOpen, setShown, setText } from '../surface/dom.ts';
import type { Widget } from '../surface/leaves.ts';
import type { Session } from '../surface/session.ts';
import { Gestures, type ScreenPosition } from './gestures.ts';
import { Marks } from './marks.ts';
import { Motion } from './motion.ts';
import { Probes } from './probes.ts';
import type { Moment, Posed, Projection, Setting } from './projection.ts';

const PROJECTIONS = {
  map: async (setting: Setting) => new (await import('../map/map.ts')).MapProjection(setting),
  perspective: async (setting: Setting) => new (await import('../scene/scene.ts')).SceneProjection(setting),
};

/** How far a camera with no range zooms, either way. */
const ZOOM = 16;
/** The time constant of zooming, in seconds. */
const EASE = 0.12;

const LOCK_HINTS = [
  'Click to look around with the mouse, and Escape to free it. With no keyboard, press Controls.',
  'Escape frees the mouse',
];

export class World implements Widget {
  readonly element = make('div', 'world');
  readonly #view: WorldView;
  readonly #session: Session;
  readonly #canvas = make('canvas', '', this.element);
  readonly #marks = new Marks(this.element);
  readonly #sight = make('div', 'sight', this.element);
  readonly #lockHint = make('p', 'lock-hint', this.element);
  readonly #recentre = makeButton(this.element, 'Recentre', () => this.#projection?.recentre?.());
  readonly #motion = new Motion();
  readonly #surveyor: Surveyor;
  readonly #probes: Probes;
  readonly #gestures: Gestures;
  readonly #stopListening: () => void;
  /** What the user has zoomed each camera to. */
  readonly #distances = new Map<Camera, number>();
  #projection?: Projection;
  #last?: Moment;
  #item?: Json;
  #request?: number;
  #isDisposed = false;

  constructor(view: WorldView, session: Session) {
    this.#view = view;
    this.#session = session;
    this.#surveyor = new Surveyor((text) => session.shell.warn(text));
    this.#probes = new Probes(this.element, this.#surveyor);
    this.#gestures = new Gestures(this.#canvas, {
      drag: (right, down) => this.#projection?.drag(right, down),
      zoom: (factor) => this.#zoom(factor),
      click: (position, isAlternate) => this.#click(position, isAlternate),
      wantsLock: () => this.#wantsLock,
    });
    this.#stopListening = session.client.on('update', () => this.#receive());
    this.#receive();
    this.#recentre.className = 'recentre';
    this.#sight.hidden = this.#recentre.hidden = true;
    this.element.ariaBusy = 'true';
  }

  update(item: Json | undefined): void {
    this.#item = item;
    if (this.#request !== undefined) return;
    this.#request = 0;
    const setting = { view: this.#view, session: this.#session, canvas: this.#canvas, surveyor: this.#surveyor };
    PROJECTIONS[this.#view.projection](setting).then(
      (projection) => {
        this.#projection = projection;
        if (this.#isDisposed) projection.dispose();
        else this.#animate(projection);
      },
      (error: unknown) => make('p', 'failure panel', this.element, `This view cannot be shown: ${messageOf(error)}`),
    );
  }

  dispose(): void {
    this.#isDisposed = true;
    cancelAnimationFrame(this.#request ?? 0);
    this.#stopListening();
    for (const owned of [this.#gestures, this.#surveyor, this.#projection]) owned?.dispose();
  }

  get #rows(): Readonly<Record<string, Row>> {
    return (this.#session.client.documents[`rows/${this.#view.scene}`] ?? {}) as Record<string, Row>;
  }

  get #isFirstPerson(): boolean {
    return this.#view.projection === 'perspective' && this.#last?.camera.mode === 'first-person';
  }

  get #wantsLock(): boolean {
    return this.#isFirstPerson && !this.#session.shell.showsPad && !isDialogOpen();
  }

  #receive(): void {
    const [frame, rows] = [this.#session.client.frames[this.#view.scene], this.#rows];
    if (frame) this.#motion.add(frame, performance.now(), (id) => rows[id]?.radius ?? 1);
  }

  #animate(projection: Projection): void {
    this.#request = requestAnimationFrame(() => this.#animate(projection));
    const { clientWidth: width, clientHeight: height } = this.element;
    if (width === 0 || height === 0) return;
    const moment = (this.#last = this.#momentAt(performance.now(), width, height));
    const picture = projection.draw(moment);
    const [{ selection }, { position }] = [this.#session, this.#gestures];
    const pointer = position && projection.pointerAt(...position);
    if (pointer) this.#session.pointer = pointer;
    this.#marks.show(picture, selection?.scene === this.#view.scene ? selection.id : undefined);
    this.#probes.show(moment, position, pointer?.position, picture.target[1]);
    setShown(this.#sight, this.#isFirstPerson);
    setShown(this.#recentre, !!picture.isPanned);
    if (!this.#wantsLock) this.#gestures.unlock();
    setText(this.#lockHint, !this.#wantsLock ? '' : LOCK_HINTS[+this.#gestures.isLocked]);
    this.element.classList.toggle('over-row', !!position && !!this.#marks.at(...position));
    this.element.ariaBusy = `${picture.isBusy}`;
  }

  #momentAt(now: number, width: number, height: number): Moment {
    const [{ cameras, visualisers = [], details = [], scene }, session, item] = [this.#view, this.#session, this.#item];
    const [tick, rows] = [this.#motion.playhead(now), new Map<number, Posed>()];
    for (const row of Object.values(this.#rows)) {
      const { id, position, heading = 0, pitch = 0, radius = 1 } = row;
      const pose = position ? { position, heading, pitch } : this.#motion.poseAt(id, tick);
      if (pose) rows.set(id, { row, radius, position: pose.position, heading: pose.heading, pitch: pose.pitch });
    }

    const readings = new Map<Visualiser, Reading>();
    for (const visualiser of visualisers.filter(({ when }) => session.holds(when, item))) {
      const field = memberOf(session.client.documents[`fields/${scene}`], visualiser.field) as Field | undefined;
      const edits = field?.source.kind === 'graph' && field.source.edits;
      if (edits && !(edits.document in session.client.documents)) continue;
      if (field) readings.set(visualiser, readingOf(field, rows, edits ? session.bound(edits) : undefined));
    }

    const camera = cameras.find(({ when }) => session.holds(when, item)) ?? cameras[cameras.length - 1];
    const seconds = (now - (this.#last?.now ?? now)) / 1000;
    const wanted = this.#distances.get(camera) ?? camera.distance;
    const backdrop = session.read(this.#view.backdrop, item);
    const idOf = (value: Camera['follow']): number => session.read(value, item) as number;
    const shownDetails = details.filter(({ when }) => session.holds(when, item));
    return {
      ...{ now, seconds, width, height, rows, camera, readings },
      distance: wanted * pow((this.#last?.distance || wanted) / wanted, exp(-seconds / EASE)) || wanted,
      followed: rows.get(idOf(camera.follow)),
      details: new Map(shownDetails.map(({ row, radius }) => [idOf(row), radius])),
      backdrop: typeof backdrop === 'string' ? backdrop : undefined,
    };
  }

  #zoom(factor: number): void {
    if (!this.#last) return;
    const { camera } = this.#last;
    const { distance, range = [distance / ZOOM, distance * ZOOM] } = camera;
    this.#distances.set(camera, clamp((this.#distances.get(camera) ?? distance) * factor, range[0], range[1]));
  }

  #click(position: ScreenPosition, isAlternate: boolean): void {
    const [{ scene, onClick, onAltClick }, session] = [this.#view, this.#session];
    const mark = isAlternate ? undefined : this.#marks.at(...position);
    session.pointer = this.#projection?.pointerAt(...position);
    if (mark) session.selection = { scene, id: mark.row.id };
    else if (!isAlternate && !onClick) session.selection = undefined;
    session.run(mark ? undefined : isAlternate ? onAltClick : onClick, this.#item);
  }
}
