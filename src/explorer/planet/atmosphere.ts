/** A shell of air that thins with height, with single scattering of sunlight. It is visual only, not in the field. */
import {
  BackSide,
  Color,
  GreaterDepth,
  Group,
  LessEqualDepth,
  Mesh,
  ShaderMaterial,
  SphereGeometry,
  Vector3,
} from 'three';

/** In radii. */
const DEPTH = 0.2;

const VERTEX = /* glsl */ `
  varying vec3 worldPosition;
  void main() {
    worldPosition = (modelMatrix * vec4(position, 1.0)).xyz;
    gl_Position = projectionMatrix * viewMatrix * vec4(worldPosition, 1.0);
  }`;

const FRAGMENT = /* glsl */ `
  uniform vec3 sun, tint;
  uniform float ground, density;
  varying vec3 worldPosition;
  const int STEPS = 10;
  const float DEPTH = ${DEPTH}, SCALE_HEIGHT = 0.032;

  void main() {
    vec3 ray = normalize(worldPosition - cameraPosition);
    float nearest = -dot(cameraPosition, ray);
    float missed = dot(cameraPosition, cameraPosition) - nearest * nearest;
    float top = ground + DEPTH, inAir = sqrt(max(top * top - missed, 0.0));
    float from = max(nearest - inAir, 0.0), to = nearest + inAir;
    #ifdef OVER_GROUND
      to = nearest - sqrt(max(ground * ground - missed, 0.0));
    #endif
    float stride = max(to - from, 0.0) / float(STEPS), clear = 1.0;
    vec3 light = vec3(0.0);
    for (int at = 0; at < STEPS; at++) {
      vec3 point = cameraPosition + ray * (from + stride * (float(at) + 0.5));
      float height = max(length(point) - ground, 0.0), sunHeight = dot(normalize(point), sun);
      float thickness = max(exp(-height / SCALE_HEIGHT) - exp(-DEPTH / SCALE_HEIGHT), 0.0);
      float stopped = 1.0 - exp(-3.2 * density * stride * thickness);
      vec3 color = mix(vec3(1.0, 0.45, 0.3), mix(tint, vec3(1.0), 0.2 * thickness), smoothstep(-0.3, 0.1, sunHeight));
      light += clear * stopped * color * smoothstep(-0.35, 0.35, sunHeight);
      clear *= 1.0 - stopped;
    }
    gl_FragColor = vec4(1.25 * light, 0.85 * (1.0 - clear));
  }`;

export class Atmosphere {
  readonly #uniforms = {
    sun: { value: new Vector3() },
    tint: { value: new Color() },
    ground: { value: 1 },
    density: { value: 0 },
  };
  readonly object = new Group().add(this.#createShell(false), this.#createShell(true));

  /** `sun` points towards the sun, and is read afresh in each frame. */
  constructor(sun: Vector3) {
    this.#uniforms.sun.value = sun;
  }

  set(ground: number, density: number, color: string): void {
    // It is blended with a picture that is already in sRGB.
    this.#uniforms.tint.value.set(color.slice(0, 7)).convertLinearToSRGB();
    this.#uniforms.ground.value = ground;
    this.#uniforms.density.value = density;
    this.object.scale.setScalar(ground + DEPTH);
    this.object.visible = density > 0;
  }

  /**
   * Back faces are drawn, so that it also works from inside: as sky where the sky shows, and as haze over the ground.
   */
  #createShell(isOverGround: boolean): Mesh {
    const material = new ShaderMaterial({
      uniforms: this.#uniforms,
      defines: { OVER_GROUND: isOverGround },
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      side: BackSide,
      transparent: true,
      premultipliedAlpha: true,
      depthFunc: isOverGround ? GreaterDepth : LessEqualDepth,
      depthWrite: false,
    });
    return Object.assign(new Mesh(new SphereGeometry(1, 48, 24), material), { renderOrder: 1 });
  }
}
