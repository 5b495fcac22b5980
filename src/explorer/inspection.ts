/** Shows a mesh's wireframe, normals or creases in place of its shading. */
import {
  Group,
  MeshBasicMaterial,
  type Camera,
  type MeshStandardMaterial,
  type Scene,
  type WebGLRenderer,
} from 'three';
import { choice } from '../input/parameter.ts';

const MODES = ['shaded', 'wireframe', 'normals', 'creases'] as const;

export type Mode = (typeof MODES)[number];

export const SHOW = choice({ meaning: 'What to draw of the meshes', default: 'shaded', names: MODES });
/** For what is drawn with no creases. */
export const SHOW_SMOOTH = choice({ meaning: SHOW.meaning, default: 'shaded', names: MODES.slice(0, 3) });

const FRAGMENT = /* glsl */ `
  float brightness = dot(gl_FragColor.rgb, vec3(0.3, 0.5, 0.2));
  if (inspected == 1) gl_FragColor.rgb = mix(gl_FragColor.rgb, vec3(0.4, 0.8, 1.0), 0.3);
  if (inspected == 2) gl_FragColor.rgb = 0.5 + 0.5 * normalize((vec4(normal, 0.0) * viewMatrix).xyz);
  if (inspected == 3) gl_FragColor.rgb = mix(vec3(0.08 + 0.6 * brightness), vec3(1.0, 0.3, 0.1), smoothstep(0.5, 0.9, onCrease));
`;

export class Inspection {
  /** For sky, air and whatever else would hide the meshes. It shows only when they are shaded. */
  readonly scenery = new Group();
  readonly #mode = { value: 0 };
  readonly #materials = new Set<MeshStandardMaterial>();
  readonly #depthOnly = new MeshBasicMaterial({
    colorWrite: false,
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 1,
  });

  /** Makes a material follow `show`, and takes over disposing of it. */
  adopt<Adopted extends MeshStandardMaterial>(material: Adopted): Adopted {
    const [compile, key] = [material.onBeforeCompile.bind(material), material.customProgramCacheKey()];
    material.customProgramCacheKey = () => `inspected ${key}`;
    material.onBeforeCompile = (shader, renderer) => {
      compile(shader, renderer);
      shader.uniforms.inspected = this.#mode;
      shader.vertexShader = shader.vertexShader.replace(
        'void main() {',
        'attribute float crease;\nvarying float onCrease;\nvoid main() {\nonCrease = crease;',
      );
      shader.fragmentShader = shader.fragmentShader
        .replace('void main() {', 'uniform int inspected;\nvarying float onCrease;\n$&')
        .replace('#include <fog_fragment>', `${FRAGMENT}\n$&`);
    };
    this.#materials.add(material);
    material.addEventListener('dispose', () => this.#materials.delete(material));
    return material;
  }

  show(mode: Mode): void {
    this.#mode.value = MODES.indexOf(mode);
    this.scenery.visible = mode === 'shaded';
    for (const material of this.#materials) material.wireframe = mode === 'wireframe';
  }

  draw(renderer: WebGLRenderer, scene: Scene, camera: Camera): void {
    renderer.clear();
    if ([...this.#materials].some(({ wireframe }) => wireframe)) {
      // A depth pre-pass of the solid, so that only the near side's wires show.
      scene.overrideMaterial = this.#depthOnly;
      renderer.render(scene, camera);
      scene.overrideMaterial = null;
    }
    renderer.render(scene, camera);
  }

  dispose(): void {
    for (const material of [...this.#materials, this.#depthOnly]) material.dispose();
  }
}
