/** A lamp on the camera, and daylight or gloom to suit the stratum that the camera is in. */
import { Color, DirectionalLight, Fog, HemisphereLight, MathUtils, PointLight, SpotLight } from 'three';
import type { MeshStandardMaterial } from 'three';
import type { CaveWorld } from '../../caves/world.ts';
import type { Stage } from '../view.ts';

const DAY = { haze: new Color('#b4cdf0'), above: new Color('#a8c4ff') };
const GLOOM = { haze: new Color('#0a1420'), above: new Color('#7fa8e8') };
const CRYSTAL_HAZE = new Color('#141a44');
/** Daylight fades over this many metres at the bottom of an open stratum. */
const DUSK = 12;

export class Lighting {
  readonly #stage: Stage;
  readonly #lantern = new PointLight('#ffd2a0', 1, 0, 1.1);
  readonly #beam = new SpotLight('#fff0dc', 1, 0, 0.6, 1, 0.9);
  readonly #sun = new DirectionalLight();
  readonly #around = new HemisphereLight(undefined, '#8a7080');
  readonly #fog = new Fog(0);
  readonly #glow = { value: 0 };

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

  /** Makes crystals shine. Meshes do not say what they are made of, so those are told by their blue. */
  addGlow(rock: MeshStandardMaterial): MeshStandardMaterial {
    const compile = rock.onBeforeCompile.bind(rock);
    rock.onBeforeCompile = (shader, renderer) => {
      compile(shader, renderer);
      shader.uniforms.glow = this.#glow;
      shader.fragmentShader = `uniform float glow;\n${shader.fragmentShader}`.replace(
        '#include <emissivemap_fragment>',
        'totalEmissiveRadiance += glow * vColor.rgb * smoothstep(0.1, 0.5, vColor.g) * (0.4 + 0.6 * abs(normal.z));',
      );
    };
    return rock;
  }

  update(world: CaveWorld, lamp: number, distance: number): void {
    const { y } = this.#stage.camera.position;
    const place = Math.max(world.strata.findLastIndex(({ top }) => y <= top), 0);
    const [{ bottom, water = -Infinity }, { roofed, archetype, palette }] = [world.strata[place], world.values.strata[place]];
    const day = roofed ? 0 : MathUtils.smoothstep(y, bottom, bottom + DUSK);
    const isCrystal = archetype === 'crystal';

    this.#lantern.intensity = 12 * lamp * (1 - day);
    this.#beam.intensity = 28 * lamp * (1 - day);
    // Among crystals, it stands for their light.
    this.#sun.color.set(isCrystal ? '#8ce0ff' : '#ffe8c4');
    this.#sun.intensity = isCrystal ? 3 : 2.8 * day;
    this.#around.color.lerpColors(GLOOM.above, DAY.above, day);
    this.#around.intensity = (isCrystal ? 2 : 0.45) * (1 - day) + 1.1 * day;
    this.#glow.value = isCrystal ? 0.9 : 0;

    const fog = this.#fog;
    fog.color.lerpColors(isCrystal ? CRYSTAL_HAZE : GLOOM.haze, DAY.haze, day);
    [fog.near, fog.far] = [(0.25 + 0.25 * day) * distance, distance];
    if (y < water) {
      fog.color.set(palette.water.slice(0, 7)).multiplyScalar(0.3);
      [fog.near, fog.far] = [0, Math.min(distance, 24)];
    }
    this.#stage.renderer.setClearColor(fog.color);
  }
}
