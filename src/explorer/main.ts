/** Starts the page, or says why it cannot. */
import { WebGLRenderer } from 'three';
import { rollOffHighlights } from '../three/highlights.ts';
import { Explorer } from './explorer.ts';
import { releaseFocusAfterPointers } from './page/focus.ts';
import { showError, startMessages } from './page/messages.ts';
import { element } from './page/page.ts';

addEventListener('error', ({ message }) => showError(message));
addEventListener('unhandledrejection', ({ reason }) => showError(reason));
startMessages();
releaseFocusAfterPointers();

const canvas = element<HTMLCanvasElement>('#canvas');
const context = canvas.getContext('webgl2', { alpha: false, antialias: true, powerPreference: 'high-performance' });
if (context) {
  const renderer = new WebGLRenderer({ canvas, context });
  renderer.autoClear = false;
  rollOffHighlights(renderer);
  renderer.shadowMap.enabled = true;
  canvas.addEventListener('webglcontextlost', () =>
    showError('The browser took WebGL away. Waiting for it to return.', 'view'),
  );
  void new Explorer(renderer).start();
} else {
  showError(
    'The explorer needs WebGL 2, which this browser lacks or has turned off. Try enabling hardware acceleration.',
    'view',
  );
}
