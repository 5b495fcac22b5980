// Painted hills with an arch, streamed into three.js. Click to dig. Use it as the main script of a Vite app.
import * as f from 'terrella/field';
import { WorldView } from 'terrella/three';
import { fieldWorld } from 'terrella/world';
import * as THREE from 'three';

const hills = f.mul(f.fbm({ seed: 5, dimensions: 2, frequency: 1 / 520, octaves: 7, gain: 0.43 }), 46);
const [ground, steep] = [f.heightfield(hills), f.smoothstep(f.slope(hills), { from: [0.72, 0.9] })];
const grass = f.ramp(f.fbm({ frequency: 0.02, gain: 0.7 }), [[-1.2, '#3a6428'], [0.2, '#5f8236'], [1.8, '#a09c50']]);
let land = f.paint(ground, { color: grass, material: 'grass' });
land = f.paint(land, { color: '#86775c', material: 'cliff', where: steep });
land = f.paint(land, { color: '#6a4a30', material: 'soil', where: f.smoothstep(ground, { from: [-0.6, -1.8] }) });
const ring = f.rotate(f.torus({ radius: 17, tube: 3.6 }), { axis: [1, 0, 0], angle: Math.PI / 2 });
const beds = f.ramp(f.scale(f.fbm({ gain: 0.7 }), [60, 7, 60]), [[-7, '#9c4f30'], [7, '#e4b884']]);
const arch = f.paint(f.add(ring, f.fbm({ seed: 3, frequency: 0.11 })), { color: beds, material: 'sandstone' });
const foot = hills.sample([0, 0, 0])[0];
const world = fieldWorld(f.union(land, f.translate(arch, [0, foot + 2, 0]), { blend: 2 }));

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
renderer.shadowMap.enabled = true;
const camera = new THREE.PerspectiveCamera(55, innerWidth / innerHeight, 0.5, 3000);
camera.position.set(22, hills.sample([22, 0, 48])[0] + 12, 48);
camera.lookAt(-4, foot + 5, 0);
const sun = new THREE.DirectionalLight('#fff0d8', 3).translateX(150).translateY(130).translateZ(70);
Object.assign(sun.shadow, { mapSize: new THREE.Vector2(2048, 2048), normalBias: 0.3 }).camera.zoom = 1 / 16;
const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight('#bcd8ff', '#6b5a40', 1.1));
[sun.castShadow, scene.background, scene.fog] = [true, new THREE.Color('#bcd6ee'), new THREE.Fog('#bcd6ee', 60, 1400)];

export const view = new WorldView(world, { renderer, parent: scene, voxel: 0.5, detail: 48, distance: 1400 });
document.body.appendChild(renderer.domElement).addEventListener('click', ({ clientX, clientY }) => {
  const pointer = new THREE.Vector3((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight, 0.5);
  const hit = view.world.raycast(camera.position.toArray(), pointer.unproject(camera).sub(camera.position).toArray());
  if (hit) view.edit({ brush: 'sphere', center: hit.position, radius: 3 });
});
renderer.setAnimationLoop(() => {
  view.update(camera);
  renderer.render(scene, camera);
});
