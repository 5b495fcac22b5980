/** A horizontal slice of a field, drawn over the whole canvas, lit by its exact gradient. */
import { Color, DataTexture, FloatType, Mesh, PlaneGeometry, RGBAFormat, ShaderMaterial } from 'three';
import { Vector2, Vector3 } from 'three';
import type { Field } from '../../field/field.ts';
import { GRADIENT } from '../../field/program/kernel-specs.ts';
import { perform, WHOLE, type Work } from '../../field/program/work.ts';
import { MOST_WELLS } from './primitives.ts';

export const LOOKS = ['shaded', 'flat', 'contours', 'normals'] as const;

/** The part of the plane that shows. z runs down the page. */
export interface Window {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly width: number;
  readonly height: number;
}

/** The gradient and the value at each point, row by row. */
export function* sliceWork(field: Field, window: Window, columns: number, rows: number): Work<Float32Array> {
  const points = new Float32Array(3 * columns * rows);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      points[at++] = window.x + window.width * (column / (columns - 1) - 0.5);
      points[at++] = window.y;
      points[at++] = window.z + window.height * (row / (rows - 1) - 0.5);
    }
  }
  const [samples] = yield { field, spec: GRADIENT, footprint: 0, inputs: [points], span: WHOLE };
  return samples;
}

const FRAGMENT = /* glsl */ `
  uniform sampler2D samples;
  uniform vec2 range, extent;
  uniform vec3 colors[5], wells[${MOST_WELLS}];
  uniform float relief;
  uniform int look;
  varying vec2 sliceUv;

  // Not every device filters float textures.
  vec4 sampled() {
    ivec2 last = textureSize(samples, 0) - 1;
    vec2 at = sliceUv * vec2(last), part = fract(at);
    ivec2 low = ivec2(at), high = min(low + 1, last);
    return mix(
      mix(texelFetch(samples, low, 0), texelFetch(samples, ivec2(high.x, low.y), 0), part.x),
      mix(texelFetch(samples, ivec2(low.x, high.y), 0), texelFetch(samples, high, 0), part.x), part.y);
  }

  void main() {
    vec4 found = sampled();
    float level = (found.w - range.x) / (range.y - range.x);
    vec3 color = colors[0];
    for (int stop = 1; stop < 5; stop++) color = mix(color, colors[stop], clamp(4.0 * level - float(stop - 1), 0.0, 1.0));
    vec3 normal = normalize(vec3(-relief * found.x, 1.0, -relief * found.z));
    float light = max(dot(normal, normalize(vec3(-0.55, 0.7, -0.5))), 0.0);
    float line = abs(fract(12.0 * level) - 0.5) / max(fwidth(12.0 * level), 1e-6);
    if (look == 0) color = color * (0.45 + 0.8 * light) + 0.1 * pow(light, 24.0);
    if (look == 2) color = mix(0.25 + color, 0.6 * color, smoothstep(0.4, 1.2, line));
    if (look == 3) color = 0.5 + 0.5 * normal;

    vec2 point = (sliceUv - 0.5) * extent;
    float pixel = fwidth(point.x);
    for (int well = 0; well < ${MOST_WELLS}; well++) {
      if (wells[well].z == 0.0) continue;
      float away = distance(point, wells[well].xy);
      color = mix(color, vec3(1.0), 0.45 * (1.0 - smoothstep(0.3, 1.3, abs(away - wells[well].z) / pixel)));
    }
    gl_FragColor = vec4(color, 1.0);
  }`;

export class Slice {
  readonly #uniforms = {
    samples: { value: new DataTexture() },
    range: { value: new Vector2(0, 1) },
    extent: { value: new Vector2() },
    colors: { value: [] as Color[] },
    wells: { value: Array.from({ length: MOST_WELLS }, () => new Vector3()) },
    relief: { value: 1 },
    look: { value: 0 },
  };
  readonly mesh = new Mesh(
    new PlaneGeometry(2, 2),
    new ShaderMaterial({
      uniforms: this.#uniforms,
      vertexShader:
        'varying vec2 sliceUv; void main() { sliceUv = vec2(uv.x, 1.0 - uv.y); gl_Position = vec4(position, 1.0); }',
      fragmentShader: FRAGMENT,
    }),
  );

  constructor() {
    this.mesh.frustumCulled = this.mesh.visible = false;
  }

  /** The values that the first and last colours stand for. */
  get range(): [number, number] {
    return this.#uniforms.range.value.toArray();
  }

  setLook(look: (typeof LOOKS)[number], colors: readonly string[]): void {
    this.#uniforms.look.value = LOOKS.indexOf(look);
    this.#uniforms.colors.value = colors.map((color) => new Color(color).convertLinearToSRGB());
  }

  setWells(centers: readonly (readonly number[])[], radius: number, { x, z }: Window): void {
    this.#uniforms.wells.value.forEach((well, index) => {
      const center = centers.at(index);
      well.set((center?.[0] ?? 0) - x, (center?.[2] ?? 0) - z, center ? radius : 0);
    });
  }

  /** Fits the colour ramp and the lighting to a field's typical values and slopes. */
  calibrate(field: Field, window: Window): void {
    const samples = perform(sliceWork(field, window, 64, 64));
    const usual = (read: (at: number) => number, share: number): number =>
      Float32Array.from({ length: samples.length / 4 }, (_, at) => read(4 * at)).sort()[
        Math.floor((share * samples.length) / 4)
      ];
    const [low, high] = [0.004, 0.996].map((share) => usual((at) => samples[at + 3], share));
    this.#uniforms.range.value.set(low, Math.max(high, low + 1e-6));
    this.#uniforms.relief.value =
      0.8 /
      Math.max(
        usual((at) => Math.abs(samples[at]) + Math.abs(samples[at + 2]), 0.7),
        1e-6,
      );
  }

  fill(data: Float32Array, window: Window, columns: number, rows: number): void {
    const { samples, extent } = this.#uniforms;
    if (samples.value.image.width === columns && samples.value.image.height === rows) {
      samples.value.image.data = data;
    } else {
      samples.value.dispose();
      samples.value = new DataTexture(data, columns, rows, RGBAFormat, FloatType);
    }
    samples.value.needsUpdate = this.mesh.visible = true;
    extent.value.set(window.width, window.height);
  }

  dispose(): void {
    this.#uniforms.samples.value.dispose();
  }
}
