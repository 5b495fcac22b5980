// Screenshots of terrella/three, taken in Chromium.
import { rmSync } from 'node:fs';
import { decode } from 'fast-png';
import { caveWorld } from 'terrella/caves';
import { sceneOf } from '../../dist/export/caves/scene.js';
import { chooseViewpoint } from '../../dist/export/caves/viewpoint.js';
import { launchChromium, makeProject, SERVE, withPage } from '../../test/support/browser.js';
import { saveSheet } from '../figures.js';

const SIZE = 440;

async function space({ THREE, BodySystem, openStage, planet }, name, size) {
  const stage = await openStage(name, 2 * size);
  const { renderer, scene, camera } = stage;
  scene.background = new THREE.Color('#090b12');
  renderer.shadowMap.enabled = true;
  const sun = new THREE.DirectionalLight('#fff4e6', 3.4);
  sun.position.set(-5, 3, 3.5);
  sun.castShadow = true;
  sun.shadow.normalBias = 0.02;
  sun.shadow.mapSize.set(2048, 2048);
  scene.add(sun, new THREE.AmbientLight('#7d94c8', 0.25));
  camera.position.z = 4.4;

  const bodies = new BodySystem({ renderer, cellPixels: 3 });
  const keys = ['earth', 'mars'];
  bodies.add('earth', planet({ preset: 'earth', seed: 3 }), { parent: scene }).rotateX(0.3);
  bodies
    .add('mars', planet({ preset: 'mars' }), { parent: scene })
    .translateX(1.55)
    .translateY(1.55)
    .translateZ(-1.2)
    .scale.setScalar(0.42);
  const belt = new THREE.Group().rotateZ(-0.3).rotateX(0.36);
  scene.add(belt);
  for (let seed = 0; seed < 700; seed++) {
    const [out, up, bulk] = [0, 1, 2].map((salt) => THREE.MathUtils.seededRandom(3 * seed + salt));
    const rock = bodies.add(`${seed}`, planet({ preset: 'asteroid', seed }), { parent: belt });
    rock.position.setFromCylindricalCoords(1.5 + 0.6 * out, 2.4 * seed, 0.08 * (up - 0.5));
    rock.scale.setScalar(0.012 + 0.055 * bulk ** 8);
    keys.push(`${seed}`);
  }
  return (await stage.settle(bodies, Promise.all(keys.map((key) => bodies.ready(key))))).png();
}

async function cave({ THREE, CaveView, openStage, caveWorld }, name, size, { options, eye, axes, haze, ambient }) {
  const stage = await openStage(name, 2 * size);
  const { renderer, scene, camera } = stage;
  camera.position.set(...eye);
  camera.setRotationFromMatrix(new THREE.Matrix4().makeBasis(...axes.map((axis) => new THREE.Vector3(...axis))));
  camera.setFocalLength(19);
  scene.background = new THREE.Color(haze);
  scene.fog = new THREE.Fog(haze, 8, 56);
  const lamp = new THREE.PointLight('#fff0dc', 22, 0, 1.1).translateX(-1).translateY(0.6);
  scene.add(camera.add(lamp), new THREE.HemisphereLight('#8fb4e8', '#7888b8', ambient));
  const view = new CaveView(caveWorld(options), { renderer, parent: scene, detail: 24, distance: 56 });
  return (await stage.settle(view, view.ready())).png();
}

function caveShot(archetype, haze, ambient) {
  const options = { seed: 7, strata: [archetype] };
  return { options, haze, ambient, ...chooseViewpoint(sceneOf(caveWorld(options), 0, 1e6), 80_000) };
}

/** Halves a screenshot, which smooths its edges. */
function toImage(url) {
  const { data, channels, width } = decode(Buffer.from(url.split(',')[1], 'base64'));
  const halved = new Uint8Array(3 * SIZE * SIZE).map((_, at) => {
    const pixel = Math.floor(at / 3);
    const corner = 2 * (width * Math.floor(pixel / SIZE) + (pixel % SIZE));
    return [0, 1, width, width + 1].reduce((sum, step) => sum + data[channels * (corner + step) + (at % 3)], 0) / 4;
  });
  return { width: SIZE, height: SIZE, data: halved };
}

const folder = makeProject("import './stage.js';", ['test/support/stage.js']);
const [browser, server] = await Promise.all([launchChromium(), SERVE['vite build'](folder)]);
try {
  const tiles = [];
  for (const [label, draw, name, shot] of [
    ['bodies on WebGPU', space, 'WebGPURenderer'],
    ['a cave on WebGL', cave, 'WebGLRenderer', caveShot('tunnels', '#14242e', 0.7)],
    ['a cave on WebGPU', cave, 'WebGPURenderer', caveShot('crystal', '#221e4e', 3)],
  ]) {
    const call = `(${draw})(kit, ...${JSON.stringify([name, SIZE, shot ?? {}])})`;
    const url = await withPage(browser, server.resolvedUrls.local[0], (page) => page.evaluate(call));
    tiles.push({ label, image: toImage(url) });
  }
  saveSheet('three', tiles);
} finally {
  await Promise.all([browser.close(), server.close()]);
  rmSync(folder, { recursive: true });
}
