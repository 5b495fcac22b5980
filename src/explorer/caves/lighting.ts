/** A lamp on the camera, and daylight or gloom to suit the stratum that the camera is in. */
import { DirectionalLight, Fog, HemisphereLight, PointLight, SpotLight } from 'three';
import type { ArchetypeName } from '../../caves/strata/archetypes.ts';
import type { CaveWorld } from '../../caves/world.ts';
import type { Stage } from '../view.ts';

const GLOOM = { haze: '#0a1420', clear: 0.25, sky: '#7fa8e8', around: 0.45, sun: '#a8c8ff', shine: 0, lamp: 1 };

/** `clear` is the share of the distance that has no haze. Under a roof, the sun stands for light from far off. */
const MOODS: Partial<Record<ArchetypeName, Partial<typeof GLOOM>>> = {
  surface: { haze: '#b4cdf0', clear: 0.45, sky: '#a8c4ff', around: 1.1, sun: '#ffe8c4', shine: 2.8, lamp: 0.05 },
  plain: { haze: '#16242c', around: 1, shine: 0.8 },
  shafts: { around: 0.8 },
  crystal: { haze: '#141a44', around: 2, sun: '#8ce0ff', shine: 3 },
  islands: { haze: '#5878a8', clear: 0.15, around: 1.5, sun: '#ffdcb0', shine: 2.6, lamp: 0.3 },
};

export class Lighting {
  readonly #stage: Stage;
  readonly #lantern = new PointLight('#ffd2a0', 1, 0, 1);
  readonly #beam = new SpotLight('#fff0dc', 1, 0, 0.6, 1, 0.7);
  readonly #sun = new DirectionalLight();
  readonly #around = new HemisphereLight(undefined, '#8a7080');
  readonly #fog = new Fog(0);

  constructor(stage: Stage) {
    const { scene, camera } = (this.#stage = stage);
    // A light right at the eye would flatten the rock.
    this.#lantern.position.set(-0.7, 0.35, 0.3);
    this.#beam.position.set(0.5, 0.3, 0);
    this.#beam.target.position.set(0, 0, -20);
    this.#sun.position.set(-0.8, 0.6, 0.35);
    scene.add(camera.add(this.#lantern, this.#beam, this.#beam.target), this.#sun, this.#around);
    scene.fog = this.#fog;
  }

  update(world: CaveWorld, lamp: number, distance: number): void {
    const { y } = this.#stage.camera.position;
    const index = Math.max(
      world.strata.findLastIndex(({ top }) => y <= top),
      0,
    );
    const [{ waterLevel: water = -Infinity }, { archetype, palette }] = [
      world.strata[index],
      world.values.strata[index],
    ];
    const mood = { ...GLOOM, ...MOODS[archetype] };

    this.#lantern.intensity = 8 * lamp * mood.lamp;
    this.#beam.intensity = 13 * lamp * mood.lamp;
    this.#sun.color.set(mood.sun);
    this.#sun.intensity = mood.shine;
    this.#around.color.set(mood.sky);
    this.#around.intensity = mood.around;

    const fog = this.#fog;
    fog.color.set(mood.haze);
    [fog.near, fog.far] = [mood.clear * distance, distance];
    if (y < water) {
      fog.color.set(palette.water.slice(0, 7)).multiplyScalar(0.3);
      [fog.near, fog.far] = [0, Math.min(distance, 24)];
    }
    this.#stage.renderer.setClearColor(fog.color);
  }
}
