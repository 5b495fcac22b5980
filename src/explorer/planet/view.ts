/** One planet to orbit, change, land on and download. */
import { AmbientLight, DirectionalLight, MathUtils, Matrix4, MeshStandardMaterial, Raycaster } from 'three';
import { Sphere, Vector2, Vector3 } from 'three';
import { assetWork } from '../../export/asset.ts';
import type { Entries } from '../../input/record.ts';
import { cos, sin } from '../../math/portable.ts';
import { sphereRadius } from '../../mesh/body/sphere-net.ts';
import type { BodySystem } from '../../three/bodies/body-system.ts';
import { cellPixelsFor, createBodies } from '../bodies.ts';
import type { Gesture } from '../gestures.ts';
import { download } from '../page.ts';
import { createSky } from '../stars.ts';
import { anotherSeed, rounded, type Activity, type Form, type Stage, type View } from '../view.ts';
import { Atmosphere } from './atmosphere.ts';
import { Orbit, poseOver } from './orbit.ts';
import { PAD_RADIUS, readPlanetSettings, seaLevelOf, SHAPE_KEYS } from './settings.ts';
import { createStation } from './station.ts';

const KEY = 'planet';
/** The whole planet stops at grid 128 and patch 2. Finer cells go only under the camera, as a focus. */
const WHOLE = { grid: 128, patch: 2, triangles: 700_000 };
/** A focus's radius times its patch size. Holding it constant gives every focus about the same triangle count. */
const FOCUS_BREADTH = 4.4;
/** From the station, in radii. */
const DOCKED_DISTANCE = 0.22;

export class PlanetView implements View {
  readonly hint = 'Drag or arrows to orbit · scroll, pinch or W S to zoom · click or Enter to dock a station';
  readonly clears = { preset: [...SHAPE_KEYS, 'atmosphere'], material: ['palette'] };
  readonly actions = [
    { label: 'New seed', code: 'KeyN', run: () => this.#stage.change({ seed: anotherSeed() }) },
    { label: 'Dock', code: 'Enter', run: () => this.tap(0, 0) },
    { label: 'Undock', code: 'Escape', run: () => this.#undock() },
    { label: 'Download GLB', code: 'KeyG', run: () => this.#saveGlb() },
    { label: 'Download definition', code: 'KeyJ', run: () => this.#saveDefinition() },
  ];

  readonly #stage: Stage;
  readonly #orbit = new Orbit();
  readonly #sun = new DirectionalLight('#fff4e6', 3.3);
  readonly #atmosphere = new Atmosphere();
  readonly #station = createStation();
  readonly #sky;
  readonly #ground;
  readonly #sea;
  #settings = readPlanetSettings({});
  #bodies?: BodySystem;
  #cellPixels = 0;
  /** The planet that the body system was last given, serialised for comparison. */
  #given = '';
  /** How many meshes the system had built at that time. */
  #builtBefore = -1;

  constructor(stage: Stage) {
    const { scene, camera, inspection, renderer } = (this.#stage = stage);
    this.#ground = inspection.adopt(new MeshStandardMaterial({ vertexColors: true, roughness: 0.95 }));
    this.#sea = inspection.adopt(new MeshStandardMaterial({ vertexColors: true, roughness: 0.38 }));
    this.#sky = createSky(50, 0.011, renderer.getPixelRatio());
    this.#sun.shadow.mapSize.set(2048, 2048);
    this.#sun.shadow.radius = 2;
    inspection.scenery.add(this.#sky, this.#atmosphere.object);
    scene.add(this.#sun, this.#sun.target, new AmbientLight('#9db4ff', 0.22), this.#station);
    [camera.fov, camera.far] = [45, 100];
  }

  apply(given: Entries): Form {
    const settings = (this.#settings = readPlanetSettings(given));
    const { planet, station, atmosphere, show, sun } = settings;
    this.#stage.inspection.show(show);
    this.#sun.castShadow = sun.shadows && show === 'shaded';
    this.#orbit.sendTo(settings.camera);
    const ground = planet.sea ? 1 + seaLevelOf(planet) : 1 - planet.toJSON().relief.amplitude / 2;
    this.#atmosphere.set(ground, atmosphere.density, atmosphere.color);

    this.#station.visible = !!station;
    if (station) {
      const up = new Vector3(...station).normalize();
      const south = new Vector3(0, -1, 1e-6).projectOnPlane(up).normalize();
      this.#station.position.set(...planet.surfaceAt(station).position);
      this.#station.setRotationFromMatrix(new Matrix4().makeBasis(up.clone().cross(south), up, south));
      this.#station.scale.setScalar(0.95 * PAD_RADIUS);
    }
    return settings.form;
  }

  update(gesture: Gesture, seconds: number): Activity {
    const { camera } = this.#stage;
    this.#orbit.steer(gesture);
    const isMoving = this.#orbit.place(camera, seconds, (direction) => this.#radiusAt(direction));
    this.#sky.position.copy(camera.position);
    this.#placeSun();

    const [bodies, isCurrent] = this.#handOver();
    if (!isMoving) this.#focus(bodies);
    bodies.update(camera);
    return isMoving ? 'moving' : isCurrent && bodies.stats().pending === 0 ? 'still' : 'building';
  }

  pose(): number[] {
    return this.#orbit.pose();
  }

  tap(x: number, y: number): void {
    const { planet } = this.#settings;
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2(x, y), this.#stage.camera);
    const { ray } = caster;
    const ground = planet.raycast(ray.origin.toArray(), ray.direction.toArray());
    const water = planet.sea && ray.intersectSphere(new Sphere(undefined, 1 + seaLevelOf(planet)), new Vector3());
    const isWet = water && water.distanceTo(ray.origin) < (ground?.distance ?? Infinity);
    const point = isWet ? water : ground && new Vector3(...ground.position);
    if (!point) return;
    const station = point.normalize().toArray();
    const camera = poseOver(station, Math.min(this.#orbit.distance, DOCKED_DISTANCE));
    this.#stage.change({ station: rounded(station, 1e4), camera });
  }

  readings(): Record<string, number | string> {
    const { planet } = this.#settings;
    const { material, height } = planet.surfaceAt(this.#orbit.up.toArray());
    return {
      triangles: this.#bodies?.stats().triangles ?? 0,
      distance: `${this.#orbit.distance.toFixed(2)} radii`,
      below: height < seaLevelOf(planet) ? 'sea' : material,
    };
  }

  dispose(): void {
    this.#bodies?.dispose();
  }

  #radiusAt(direction: Vector3): number {
    const { planet } = this.#settings;
    return 1 + Math.max(planet.surfaceAt(direction.toArray()).height, seaLevelOf(planet));
  }

  /** Returns the system, and whether it has the latest planet. */
  #handOver(): [BodySystem, boolean] {
    const { planet } = this.#settings;
    const cellPixels = cellPixelsFor(this.#stage, this.#settings);
    if (!this.#bodies || cellPixels !== this.#cellPixels) {
      this.#bodies?.dispose();
      this.#bodies = createBodies(this.#stage, cellPixels, WHOLE.triangles);
      [this.#cellPixels, this.#given, this.#builtBefore] = [cellPixels, '', -1];
    }
    const [bodies, definition, parent] = [this.#bodies, JSON.stringify(planet), this.#stage.scene];
    if (definition === this.#given) return [bodies, true];
    // A new planet cancels the previous build. Wait for one mesh first, or dragging a slider would show nothing.
    const { built, pending } = bodies.stats();
    if (pending > 0 && built === this.#builtBefore) return [bodies, false];
    bodies.add(KEY, planet, { parent, material: this.#ground, seaMaterial: this.#sea });
    [this.#given, this.#builtBefore] = [definition, built];
    return [bodies, true];
  }

  #focus(bodies: BodySystem): void {
    const { camera, renderer } = this.#stage;
    const { station } = this.#settings;
    const focalLength = (camera.projectionMatrix.elements[5] * renderer.domElement.height) / 2;
    const wanted = focalLength / (this.#orbit.distance * this.#cellPixels * sphereRadius(WHOLE.grid));
    const patch = [WHOLE.patch, 4, 8].find((size) => 1.3 * size >= wanted) ?? 16;
    if (patch > WHOLE.patch) {
      // The tilted camera sees more ground beyond its target than before it.
      const radius = FOCUS_BREADTH / patch;
      const direction = this.#orbit.up.clone().addScaledVector(this.#orbit.north, patch > 4 ? radius / 4 : 0);
      bodies.setFocus(KEY, { direction, radius, patch });
    } else {
      bodies.setFocus(KEY, station && { direction: station, radius: 3 * PAD_RADIUS, patch: 8 });
    }
  }

  #placeSun(): void {
    const { up, east, north, target, distance } = this.#orbit;
    const [bearing, height] = [this.#settings.sun.bearing, this.#settings.sun.height].map(MathUtils.degToRad);
    const towards = this.#atmosphere.sun.copy(up).multiplyScalar(sin(height));
    towards.addScaledVector(east, cos(height) * sin(bearing)).addScaledVector(north, cos(height) * cos(bearing));

    // Shadows cover what the camera sees: the whole planet from afar, and less of it, more sharply, from close by.
    const reach = Math.min(2.5 * distance, 1.5);
    const { shadow, position } = this.#sun;
    const middle = this.#sun.target.position.copy(target).multiplyScalar(1 - MathUtils.smoothstep(reach, 1, 1.5));
    position.copy(middle).addScaledVector(towards, 3);
    Object.assign(shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, near: 0.5, far: 5 });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = 0.003 * reach;
  }

  #undock(): void {
    const [latitude, longitude] = this.pose();
    this.#stage.change({ station: undefined, camera: [latitude, longitude, readPlanetSettings({}).camera[2]] });
  }

  get #name(): string {
    return `${this.#settings.preset}-${this.#settings.seed}`;
  }

  #saveDefinition(): void {
    download(`${this.#name}.json`, `${JSON.stringify(this.#settings.planet, undefined, 2)}\n`, 'application/json');
  }

  async #saveGlb(): Promise<void> {
    const [name, { planet, preset, station }] = [this.#name, this.#settings];
    const focus = station && { direction: station, radius: 3 * PAD_RADIUS };
    const { levels, seas, embedded } = await this.#stage.pool.run(assetWork(planet, { name: preset, focus }));
    const { encodeGlb } = await import('../../export/gltf/glb.ts');
    download(`${name}.glb`, await encodeGlb({ levels, seas, extras: { terrella: embedded } }, 1), 'model/gltf-binary');
  }
}
