/** Starts the page, or says why it cannot. */
import { CustomToneMapping, ShaderChunk, WebGLRenderer } from 'three';
import { Explorer } from './explorer.ts';
import { element, hideError, showError } from './page.ts';

addEventListener('error', ({ message }) => showError(message));
addEventListener('unhandledrejection', ({ reason }) => showError(reason));
element('#error button').onclick = hideError;

// Only highlights are rolled off, so that the ground keeps the colours that it is exported with.
ShaderChunk.tonemapping_pars_fragment = ShaderChunk.tonemapping_pars_fragment.replace(
  'vec3 CustomToneMapping( vec3 color ) { return color; }',
  'vec3 CustomToneMapping(vec3 color) { return min(color, 0.7) + 0.3 * (1.0 - exp(min(0.7 - color, 0.0) / 0.3)); }',
);

const canvas = element<HTMLCanvasElement>('#canvas');
const context = canvas.getContext('webgl2', { alpha: false, antialias: true, powerPreference: 'high-performance' });
if (context) {
  const renderer = new WebGLRenderer({ canvas, context });
  renderer.autoClear = false;
  renderer.toneMapping = CustomToneMapping;
  renderer.shadowMap.enabled = true;
  canvas.addEventListener('webglcontextlost', () =>
    showError('The browser took WebGL away. Waiting for it to return.'),
  );
  new Explorer(renderer);
} else {
  showError(
    'The explorer needs WebGL 2, which this browser lacks or has turned off. Try enabling hardware acceleration.',
  );
}
