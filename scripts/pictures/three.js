// Screenshots of terrella/three: bodies on WebGPURenderer, and a cave on WebGLRenderer.
import { rmSync } from 'node:fs';
import { decode } from 'fast-png';
import { launchChromium, makeProject, SERVE, withPage } from '../../test/support/browser.js';
import { saveSheet } from '../figures.js';

const SIZE = 560;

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

  const bodies = new BodySystem({ renderer, cellPixels: 4 });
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

async function cave({ THREE, CaveView, openStage, caveWorld }, name, size) {
  const stage = await openStage(name, 2 * size);
  const { renderer, scene, camera } = stage;
  const world = caveWorld({ seed: 7, strata: ['flooded'] });
  const [{ hub, water }] = world.strata;
  const eye = [hub[0], Math.max(hub[1], water + 2), hub[2]];
  const sight = (heading) => world.raycast(eye, heading, { maxDistance: 45 })?.distance ?? 45;
  const headings = Array.from({ length: 24 }, (_, turn) => [Math.cos(turn / 3.82), 0, Math.sin(turn / 3.82)]);
  const heading = new THREE.Vector3(...headings.reduce((best, other) => (sight(other) > sight(best) ? other : best)));
  camera.position.set(...eye);
  camera.lookAt(heading.clone().add(camera.position));
  camera.setFocalLength(24);
  renderer.toneMapping = THREE.ACESFilmicToneMapping;
  scene.background = new THREE.Color('#06141c');
  scene.fog = new THREE.Fog(scene.background, 8, 48);
  scene.add(new THREE.HemisphereLight('#8fb4d8', '#2aa5b0', 0.5));
  for (const [color, power, ahead] of [
    ['#ffd9a8', 70, 2],
    ['#9fe8ff', 90, 16],
  ]) {
    const lamp = new THREE.PointLight(color, power, 0, 1.7);
    lamp.position.copy(camera.position).addScaledVector(heading, ahead);
    scene.add(lamp);
  }
  const view = new CaveView(world, { renderer, parent: scene, distance: 48 });
  return (await stage.settle(view, view.ready())).png();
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
  for (const [label, draw, name] of [
    ['BodySystem', space, 'WebGPURenderer'],
    ['CaveView', cave, 'WebGLRenderer'],
  ]) {
    const url = await withPage(browser, server.resolvedUrls.local[0], (page) =>
      page.evaluate(`(${draw})(kit, '${name}', ${SIZE})`),
    );
    tiles.push({ label, image: toImage(url) });
  }
  saveSheet('three', tiles);
} finally {
  await Promise.all([browser.close(), server.close()]);
  rmSync(folder, { recursive: true });
}
