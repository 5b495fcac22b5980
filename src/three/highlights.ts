import { CustomToneMapping, ShaderChunk, type WebGLRenderer } from 'three';

/** Only highlights are rolled off, so that the ground keeps the colours that it is exported with. */
export function rollOffHighlights(renderer: WebGLRenderer): void {
  ShaderChunk.tonemapping_pars_fragment = ShaderChunk.tonemapping_pars_fragment.replace(
    'vec3 CustomToneMapping( vec3 color ) { return color; }',
    'vec3 CustomToneMapping(vec3 color) { return min(color, 0.7) + 0.3 * (1.0 - exp(min(0.7 - color, 0.0) / 0.3)); }',
  );
  renderer.toneMapping = CustomToneMapping;
}
