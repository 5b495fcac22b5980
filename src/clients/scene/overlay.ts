/** The material of visualisers. It works in sRGB, as a map does, and fades over a ring around the camera's target. */
import { DoubleSide, ShaderMaterial, Vector2, Vector3, Vector4, type Texture } from 'three';
import { parseHexColor } from '../../math/srgb.ts';
import type { Box } from '../../math/vector.ts';

const VARYINGS = 'varying vec2 vPlace;\nvarying vec2 vTexel;\nvarying float vStrength;';

const VERTEX = `${VARYINGS}
uniform vec2 offset;
uniform vec3 texels;
attribute float fade;
void main() {
  vPlace = position.xz + offset;
  vTexel = (position.xz / texels.z + 0.5) / texels.xy;
  vStrength = 1.0 - fade;
  gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}`;

const FRAGMENT = `${VARYINGS}
uniform sampler2D map;
uniform vec4 tint;
uniform vec4 domain;
uniform vec2 ring;
float beyond(float radius) {
  return radius > 0.0 ? smoothstep(0.65, 0.95, length(vPlace) / radius) : 1.0;
}
void main() {
  float share = beyond(ring.x) * (1.0 - beyond(ring.y)) * vStrength;
  if (share <= 0.0 || any(lessThan(vPlace, domain.xy)) || any(greaterThan(vPlace, domain.zw))) discard;
  gl_FragColor = tint * vec4(1.0, 1.0, 1.0, share);
  #ifdef PAINTED
    gl_FragColor *= texture2D(map, vTexel);
  #endif
}`;

export class Overlay extends ShaderMaterial {
  declare uniforms: {
    map: { value?: Texture } & { value: unknown };
    /** The samples across and along, and their step. */
    texels: { value: Vector3 };
    tint: { value: Vector4 };
    offset: { value: Vector2 };
    domain: { value: Vector4 };
    ring: { value: Vector2 };
  };

  /** With no colour, it shows `uniforms.map`. */
  constructor(color: string | undefined, opacity = 1) {
    super({
      ...{ vertexShader: VERTEX, fragmentShader: FRAGMENT, defines: { PAINTED: !color } },
      ...{ transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true },
      uniforms: {
        map: { value: undefined },
        texels: { value: new Vector3(1, 1, 1) },
        tint: { value: new Vector4(...parseHexColor(color ?? '#ffffff')).setW(opacity) },
        offset: { value: new Vector2() },
        domain: { value: new Vector4() },
        ring: { value: new Vector2() },
      },
    });
    Object.assign(this.defaultAttributeValues, { fade: [0] });
  }

  /** Coordinates are relative to the target, so that float32 is precise enough anywhere in a large world. */
  aim(origin: Vector3, { x, z }: Vector3, { min, max }: Box, inner: number, outer: number): void {
    this.uniforms.offset.value.set(origin.x - x, origin.z - z);
    this.uniforms.domain.value.set(min[0] - x, min[2] - z, max[0] - x, max[2] - z);
    this.uniforms.ring.value.set(inner, outer);
  }
}
