// Runs in a page: a small scene on either renderer, and a count of all that the page makes and uploads.
/* global document, window, requestAnimationFrame, WebGL2RenderingContext, GPUDevice, GPUBuffer, GPUTexture, GPUQueue */
import * as terrella from 'terrella';
import * as caves from 'terrella/caves';
import * as field from 'terrella/field';
import { createPool } from 'terrella/pool';
import { BodySystem, CaveView, Sky, WorldView } from 'terrella/three';
import { fieldWorld } from 'terrella/world';
import * as THREE from 'three';
import { WebGPURenderer } from 'three/webgpu';

const live = { workers: new Set(), buffers: new Set(), textures: new Set() };
const totals = { workers: 0, buffers: 0, textures: 0, uploaded: 0, readbacks: 0, computePasses: 0, kernels: 0 };
const warnings = [];

function after(owner, name, note) {
  const original = owner[name];
  owner[name] = function (...args) {
    const result = original.apply(this, args);
    note(result, args, this);
    return result;
  };
}
const made = (kind) => (thing) => live[kind].add(thing) && totals[kind]++;

window.Worker = new Proxy(window.Worker, {
  construct(Base, args) {
    const worker = new Base(...args);
    made('workers')(worker);
    after(worker, 'terminate', () => live.workers.delete(worker));
    return worker;
  },
});
WebAssembly.Module = new Proxy(WebAssembly.Module, {
  construct: (Base, args) => ++totals.kernels && new Base(...args),
});
for (const [kind, noun, Made] of [
  ['buffers', 'Buffer', GPUBuffer],
  ['textures', 'Texture', GPUTexture],
]) {
  for (const { prototype } of [WebGL2RenderingContext, GPUDevice]) after(prototype, `create${noun}`, made(kind));
  after(WebGL2RenderingContext.prototype, `delete${noun}`, (_, [thing]) => live[kind].delete(thing));
  after(Made.prototype, 'destroy', (_, __, thing) => live[kind].delete(thing));
}
after(WebGL2RenderingContext.prototype, 'bufferData', (_, [, data]) => (totals.uploaded += data.byteLength ?? 0));
after(GPUQueue.prototype, 'writeBuffer', (_, [, , data, , size]) => {
  totals.uploaded += size === undefined ? data.byteLength : size * (data.BYTES_PER_ELEMENT ?? 1);
});
after(GPUBuffer.prototype, 'mapAsync', () => totals.readbacks++);
after(window.GPUCommandEncoder.prototype, 'beginComputePass', () => totals.computePasses++);
after(console, 'warn', (_, [message]) => warnings.push(String(message)));

// Faults that older releases of WebGPURenderer have with any mesh. docs/three.md lists them.
const revision = Number(THREE.REVISION);
const DRAWS_SHADOWS_LATE = revision < 181;
const LOGS_DESTROYED_DEVICE = revision < 182;
const KEEPS_UNIFORMS = revision < 186;
const KEEPS_INSTANCES = revision < 187;

if (KEEPS_UNIFORMS) {
  const isUniform = ({ usage }) => usage & window.GPUBufferUsage.UNIFORM;
  after(GPUDevice.prototype, 'createBuffer', (buffer) => isUniform(buffer) && live.buffers.delete(buffer));
}
if (LOGS_DESTROYED_DEVICE) {
  const { error } = console;
  console.error = (...args) => /Reason: destroyed/.test(args[0]) || error(...args);
}

async function openRenderer(name, width, height, settings) {
  const renderer =
    name === 'WebGLRenderer' ? new THREE.WebGLRenderer(settings) : await new WebGPURenderer(settings).init();
  if (name !== 'WebGLRenderer' && !renderer.backend.isWebGPUBackend) throw new Error('three.js fell back to WebGL');
  renderer.setSize(width, height);
  renderer.setClearColor(0);
  document.body.replaceChildren(renderer.domElement);
  return renderer;
}

/** The camera looks down the z axis at the origin, from 4 away. */
async function openStage(name, width = 64, height = width, settings = {}) {
  const camera = new THREE.PerspectiveCamera(45, width / height, 0.05, 500);
  camera.position.z = 4;
  const copy = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d', {
    willReadFrequently: true,
  });
  const stage = {
    renderer: await openRenderer(name, width, height, settings),
    scene: new THREE.Scene(),
    camera,
    replaceRenderer: async () => void (stage.renderer = await openRenderer(name, width, height)),
    /** Updates each view and renders. Gives the picture, whose `at` takes shares of its width and height. */
    async frame(...views) {
      await new Promise(requestAnimationFrame);
      for (const view of views) view.update(camera);
      stage.renderer.render(stage.scene, camera);
      copy.drawImage(stage.renderer.domElement, 0, 0);
      const { data } = copy.getImageData(0, 0, width, height);
      const start = (x, y) => 4 * (Math.floor(y * height) * width + Math.floor(x * width));
      return {
        data,
        at: (x, y) => [...data.subarray(start(x, y), start(x, y) + 3)],
        png: () => copy.canvas.toDataURL(),
      };
    },
    /** Updates until `promise` settles, without the cost of rendering, and then draws one frame. */
    async settle(view, promise) {
      let isOver = false;
      const over = promise.finally(() => (isOver = true));
      while (!isOver) await new Promise((resolve) => setTimeout(resolve, 20, view.update(camera)));
      await over;
      if (DRAWS_SHADOWS_LATE) await stage.frame(view);
      return stage.frame(view);
    },
    census() {
      let objects = 0;
      stage.scene.traverse(() => objects++);
      const counts = Object.entries(live).map(([kind, { size }]) => [kind, size]);
      return { ...Object.fromEntries(counts), geometries: stage.renderer.info.memory.geometries, objects };
    },
  };
  return stage;
}

/** The mean difference of two pictures, in levels of 255. */
const difference = (a, b) =>
  a.data.reduce((sum, level, at) => sum + Math.abs(level - b.data[at]), 0) / (0.75 * a.data.length);

/** A body that is quick to build. */
const pebble = (seed) => field.radial(field.mul(field.simplex({ seed, frequency: 2 }), 0.08));

window.kit = {
  KEEPS_INSTANCES,
  ...terrella,
  ...caves,
  field,
  createPool,
  BodySystem,
  CaveView,
  Sky,
  WorldView,
  fieldWorld,
  THREE,
  openStage,
  difference,
  pebble,
  totals,
  warnings,
};
