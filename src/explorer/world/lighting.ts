/** A lamp on the camera, and the daylight or gloom of the place that it is in. */
import { DirectionalLight, Fog, HemisphereLight, PointLight, SpotLight } from 'three';
import { frameOf } from '../flight.ts';
import type { Stage } from '../view.ts';
import type { Mood } from './moods.ts';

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
    scene.add(camera.add(this.#lantern, this.#beam, this.#beam.target), this.#sun, this.#around);
    scene.fog = this.#fog;
  }

  update(mood: Mood, lamp: number, distance: number): void {
    const { camera, renderer } = this.#stage;
    this.#lantern.intensity = 8 * lamp * mood.lamp;
    this.#beam.intensity = 13 * lamp * mood.lamp;
    // The sky is overhead whichever way gravity pulls.
    this.#sun.position.set(-0.8, 0.6, 0.35).applyQuaternion(frameOf(camera));
    this.#sun.color.set(mood.sun);
    this.#sun.intensity = mood.shine;
    this.#around.position.copy(camera.up);
    this.#around.color.set(mood.sky);
    this.#around.intensity = mood.around;

    const fog = this.#fog;
    fog.color.set(mood.haze);
    [fog.near, fog.far] = [mood.clear * distance, distance];
    if (mood.water) {
      fog.color.set(mood.water.slice(0, 7)).multiplyScalar(0.3);
      [fog.near, fog.far] = [0, Math.min(distance, 24)];
    }
    renderer.setClearColor(fog.color);
  }
}
