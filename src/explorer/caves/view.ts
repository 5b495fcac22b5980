/** A cave world to fly through, dig and fill. */
import { Raycaster, Vector2, Vector3, type MeshStandardMaterial } from 'three';
import { ARCHETYPE_NAMES } from '../../caves/strata/archetypes.ts';
import { caveWorld, type CaveWorld } from '../../caves/world.ts';
import { InputError } from '../../input/error.ts';
import { choice, flag, number, step, vector } from '../../input/parameter.ts';
import { group, list, readRecord, type Entries } from '../../input/record.ts';
import { seed } from '../../input/seed.ts';
import { CaveView } from '../../three/world/cave-view.ts';
import type { Edit } from '../../world/edits/brushes.ts';
import { metres } from '../../world/measures.ts';
import { slide } from '../../world/queries/slide.ts';
import { FLIGHT_ACTIONS, POSE, poseOf, setPose, steer, stepOf } from '../flight.ts';
import type { Gesture } from '../gestures.ts';
import { SHOW_SMOOTH } from '../inspection.ts';
import { anotherSeed, rounded, type Activity, type Form, type Stage, type View } from '../view.ts';
import { Lighting } from './lighting.ts';
import { openingPose } from './opening.ts';

/** In metres. */
const BODY_RADIUS = 0.45;

const TOOL = choice({ meaning: 'What a click or a tap does', default: 'dig', names: ['dig', 'fill'] });
const BRUSH = metres("The brush's radius", 1.5, 0.5, 6);
/** Limited because every edit is stored in the URL. */
const MOST_EDITS = 1000;

const PARAMETERS = {
  archetype: choice({ meaning: 'The stratum to start in', default: 'crystal', names: ARCHETYPE_NAMES }),
  below: choice({
    meaning: 'A stratum under that one',
    default: 'none',
    names: ['none', ...ARCHETYPE_NAMES.filter((name) => name !== 'surface')],
  }),
  seed: { ...seed, default: 7 },
  show: SHOW_SMOOTH,
  skipped: flag({ meaning: 'Outlines chunks proven to be all rock (orange) or all air (blue)', default: false }),
  tool: TOOL,
  brush: BRUSH,
  lamp: number({ meaning: "The lamp's brightness", default: 1, min: 0, max: 4 }),
  distance: metres('How far chunks are shown', 110, 8, 512),
  voxel: step({ meaning: 'The width of the finest cells', default: 0.25, steps: [0.125, 0.25, 0.5, 1] }),
  edits: list(
    group('What has been dug and filled', {
      mode: TOOL,
      center: vector({ meaning: 'Its middle', unit: 'metres', min: -60_000, max: 60_000 }),
      radius: BRUSH,
    }),
    MOST_EDITS,
  ),
  camera: POSE,
};

/** In metres a second, and in metres. */
const [SPEED, TOOL_REACH] = [6, 60];
const OF_ONE_WORLD = ['edits', 'camera'];

export class CavesView implements View {
  readonly hint = 'Drag or arrows to look · W A S D Q E, scroll or pinch to fly · click a wall to dig or fill';
  readonly clears = { archetype: OF_ONE_WORLD, below: OF_ONE_WORLD, seed: OF_ONE_WORLD };
  readonly actions = [
    { label: 'New seed', code: 'KeyN', run: () => this.#stage.change({ seed: anotherSeed() }) },
    { label: 'Dig', code: 'Enter', run: () => this.#edit('dig', 0, 0) },
    { label: 'Fill', code: 'KeyF', run: () => this.#edit('fill', 0, 0) },
    { label: 'Undo', code: 'KeyU', run: () => this.#stage.change({ edits: this.#settings.edits.slice(0, -1) }) },
    ...FLIGHT_ACTIONS,
  ];

  readonly #stage: Stage;
  readonly #lighting: Lighting;
  #settings = readRecord(PARAMETERS, {});
  #shown?: { readonly name: string; readonly caves: CaveView };
  /** The world with none of the edits, then with the first, and so on. Each shares its log with the one before. */
  #worlds: CaveWorld[] = [];
  /** Whether everything requested is on screen. */
  #isReady = false;
  /** Counts moves and changes, so that a wait that began before the latest one is ignored when it ends. */
  #requests = 0;
  #isWaiting = false;

  constructor(stage: Stage) {
    this.#stage = stage;
    this.#lighting = new Lighting(stage);
    [stage.camera.fov, stage.camera.near, stage.camera.far] = [62, 0.1, 500];
  }

  apply(given: Entries): Form {
    const settings = readRecord(PARAMETERS, given);
    const { archetype, below, seed, distance, voxel, edits } = settings;
    const { renderer, scene, camera, pool, inspection } = this.#stage;
    const name = JSON.stringify([archetype, below, seed, distance, voxel]);
    const isSame = name === this.#shown?.name;

    const old = isSame ? this.#settings.edits : [];
    const differing = edits.findIndex((edit, index) => JSON.stringify(edit) !== JSON.stringify(old[index]));
    const kept = differing < 0 ? edits.length : differing;
    const strata = below === 'none' ? [archetype] : [archetype, below];
    const worlds = isSame ? this.#worlds.slice(0, kept + 1) : [caveWorld({ seed, strata })];
    for (const edit of edits.slice(kept)) worlds.push(worlds[worlds.length - 1].edit({ brush: 'sphere', ...edit }));
    const world = worlds[edits.length];
    setPose(camera, settings.camera ?? openingPose(worlds[0]));

    if (!this.#shown || !isSame) {
      this.dispose();
      const detail = Math.min(64 * voxel, distance);
      const caves = new CaveView(world, { renderer, pool, parent: scene, shadows: false, voxel, detail, distance });
      inspection.adopt(caves.material as MeshStandardMaterial);
      this.#shown = { name, caves };
    }
    this.#shown.caves.setWorld(world);
    this.#shown.caves.showSkipped = settings.skipped;
    inspection.show(settings.show);
    [this.#settings, this.#worlds] = [settings, worlds];
    this.#request();
    return { parameters: PARAMETERS, values: { ...settings, edits: undefined, camera: undefined } };
  }

  update(gesture: Gesture): Activity {
    if (!this.#shown) return 'still';
    const [{ camera }, { caves }] = [this.#stage, this.#shown];
    const hasTurned = steer(camera, gesture);
    const step = stepOf(camera, gesture, SPEED);
    const hasMoved = step.length() > 1e-9;
    if (hasMoved) {
      camera.position.set(...slide(caves.world, camera.position.toArray(), step.toArray(), BODY_RADIUS));
      this.#request();
    }
    this.#lighting.update(caves.world, this.#settings.lamp, this.#settings.distance);
    caves.update(camera);
    if (!this.#isReady && !this.#isWaiting) void this.#wait(caves);
    return hasTurned || hasMoved ? 'moving' : this.#isReady ? 'still' : 'building';
  }

  pose(): number[] {
    return poseOf(this.#stage.camera);
  }

  tap(x: number, y: number): void {
    this.#edit(this.#settings.tool, x, y);
  }

  readings(): Record<string, number | string> {
    if (!this.#shown) return {};
    const { shown, solid, air, triangles } = this.#shown.caves.stats();
    const ahead = this.#aim(0, 0);
    return {
      chunks: shown,
      skipped: solid + air,
      triangles,
      edits: this.#settings.edits.length,
      ahead: ahead ? `${ahead.distance.toFixed(1)} m ${ahead.material}` : 'open',
    };
  }

  dispose(): void {
    this.#shown?.caves.dispose();
  }

  #request(): void {
    this.#isReady = false;
    this.#requests++;
  }

  async #wait(caves: CaveView): Promise<void> {
    const requests = this.#requests;
    this.#isWaiting = true;
    await caves.ready().catch(this.#stage.report);
    [this.#isReady, this.#isWaiting] = [requests === this.#requests, false];
  }

  #aim(x: number, y: number): ReturnType<CaveWorld['raycast']> {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2(x, y), this.#stage.camera);
    const { origin, direction } = caster.ray;
    return this.#shown?.caves.world.raycast(origin.toArray(), direction.toArray(), { maxDistance: TOOL_REACH });
  }

  #edit(mode: NonNullable<Edit['mode']>, x: number, y: number): void {
    const [hit, { edits, brush: radius }] = [this.#aim(x, y), this.#settings];
    if (!hit) return;
    if (
      mode === 'fill' &&
      this.#stage.camera.position.distanceTo(new Vector3(...hit.position)) < radius + BODY_RADIUS
    ) {
      return this.#stage.report(new InputError('That would bury you. Back away, or use a smaller brush.'));
    }
    this.#stage.change({ edits: [...edits, { mode, center: rounded(hit.position, 100), radius }] });
  }
}
