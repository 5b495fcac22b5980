/** The lights of rows and their glows, the head lamp, and the ambient light. */
import { AdditiveBlending, DataTexture, DirectionalLight, Group, HemisphereLight, LinearFilter } from 'three';
import { PointLight, SpotLight, Sprite, SpriteMaterial, type Camera, type Object3D } from 'three';
import type { Row } from '../../contract/rows.ts';
import type { WorldView } from '../../contract/surfaces.ts';
import { pow } from '../../math/portable.ts';
import { GLOW } from '../world/projection.ts';
import type { Figure } from './figure.ts';
import type { Rig } from './rig.ts';

type Light = NonNullable<Row['light']>;

const AMBIENT = { color: '#b8c6e8', intensity: 1.2 };
/** Each light lengthens every shader, so only the nearest shine. */
const MOST_LIGHTS = 6;
/** A light with a range has its nominal intensity at this fraction of the range. */
const REFERENCE = 1 / 12;
const GLOW_TEXELS = 128;
/** A glow is drawn no nearer than this share of its row's distance. */
const NEAREST_GLOW = 0.1;

function glowTexture(): DataTexture {
  const texels = new Uint8Array(4 * GLOW_TEXELS * GLOW_TEXELS).fill(255);
  const offsetOf = (index: number): number => (2 * index + 1) / GLOW_TEXELS - 1;
  for (let texel = 0; texel < GLOW_TEXELS * GLOW_TEXELS; texel++) {
    const [x, y] = [offsetOf(texel % GLOW_TEXELS), offsetOf(Math.floor(texel / GLOW_TEXELS))];
    texels[4 * texel + 3] = Math.round(255 * GLOW.at(Math.min(Math.sqrt(x * x + y * y), 1)));
  }
  const texture = new DataTexture(texels, GLOW_TEXELS, GLOW_TEXELS);
  return Object.assign(texture, { magFilter: LinearFilter, minFilter: LinearFilter, needsUpdate: true });
}

function shine(lamp: PointLight | SpotLight, { color, intensity, range = 0 }: Light, decay: number, gain = 1): void {
  lamp.color.set(color);
  lamp.distance = range;
  lamp.decay = range > 0 ? decay : 0;
  lamp.intensity = gain * intensity * (range > 0 ? pow(REFERENCE * range, decay) : 1);
}

export class Lights {
  readonly #parent: Object3D;
  readonly #headLamp = new Group();
  readonly #lantern = new PointLight();
  readonly #beam = new SpotLight(undefined, 1, 0, 0.6, 1);
  readonly #fill: DirectionalLight;
  /** Lights are never removed, since changing their count would recompile every shader. */
  readonly #points: PointLight[] = [];
  readonly #glows: Sprite[] = [];
  readonly #glow = glowTexture();

  constructor(parent: Object3D, camera: Camera, { color, intensity }: WorldView['ambient'] = AMBIENT) {
    this.#parent = parent;
    // Uniform ambient light looks flat, so some comes from above and some from behind the camera.
    const around = new HemisphereLight(color, color, 0.8 * intensity);
    around.groundColor.multiplyScalar(0.5);
    this.#fill = new DirectionalLight(color, 0.9 * intensity);
    this.#fill.position.set(-0.5, 0.7, 1);
    // A lamp exactly at the eye would look flat too. These offsets are in radii of the camera's row.
    this.#lantern.position.set(-0.9, 0.5, 0.4);
    this.#beam.position.set(0.7, 0.4, 0);
    this.#beam.target.position.set(0, 0, -30);
    this.#headLamp.add(this.#lantern, this.#beam, this.#beam.target);
    parent.add(around, camera.add(this.#headLamp, this.#fill, this.#fill.target));
  }

  update(figures: Iterable<Figure>, { camera, inside }: Rig): void {
    const own = inside?.posed.row.light;
    this.#headLamp.visible = !!own;
    if (own) {
      this.#headLamp.scale.setScalar(inside.posed.radius);
      shine(this.#lantern, own, 1, 0.8);
      shine(this.#beam, own, 0.7, 1.8);
    }

    // A light with no range reaches everywhere, so it sorts as the nearest.
    const farness = ({ object, posed }: Figure): number =>
      object.position.distanceTo(camera.position) / (posed.row.light?.range ?? Infinity);
    const lit = [...figures].filter((figure) => figure.posed.row.light && figure !== inside);
    lit.sort((a, b) => farness(a) - farness(b));
    for (const point of this.#points) point.intensity = 0;
    for (const glow of this.#glows) glow.visible = false;
    lit.forEach(({ object, posed, isSolid }, index) => {
      const light = posed.row.light as Light;
      const glow = (this.#glows[index] ??= this.#addGlow());
      glow.visible = true;
      // Move the glow in front of a solid sphere, which would otherwise cut through it.
      const depth = -glow.position.copy(object.position).applyMatrix4(camera.matrixWorldInverse).z;
      const share = isSolid && depth > 0 ? Math.max(1 - object.scale.x / depth, NEAREST_GLOW) : 1;
      // Seen from the side, a flat glow would wash over the whole picture.
      const facing = Math.max(depth, 0) / (object.position.distanceTo(camera.position) || 1);
      glow.material.opacity = Math.min(1.5 * facing * facing * facing, 1);
      glow.position.lerpVectors(camera.position, object.position, share);
      glow.scale.setScalar(2 * GLOW.reach * object.scale.x * share);
      glow.material.color.set(light.color);
      if (index >= MOST_LIGHTS) return;
      const point = (this.#points[index] ??= new PointLight());
      if (!point.parent) this.#parent.add(point);
      point.position.copy(object.position);
      shine(point, light, 1);
    });
  }

  dispose(): void {
    this.#glow.dispose();
    for (const glow of this.#glows) glow.material.dispose();
  }

  #addGlow(): Sprite {
    const look = { map: this.#glow, blending: AdditiveBlending, depthWrite: false, toneMapped: false, fog: false };
    const glow = new Sprite(new SpriteMaterial(look));
    this.#parent.add(glow);
    return glow;
  }
}
