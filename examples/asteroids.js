// A belt of unique asteroids in three.js. Click one, and a ray marks the spot. Use it as the main script of a Vite app.
import { planet } from 'terrella';
import { BodySystem } from 'terrella/three';
import * as THREE from 'three';

const COUNT = 150;

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
const readout = Object.assign(document.createElement('output'), { textContent: 'Click an asteroid' });
readout.style.cssText = 'position: fixed; left: 12px; top: 8px; color: white; font: 14px system-ui';
document.body.append(renderer.domElement, readout);

const camera = new THREE.PerspectiveCamera(50, innerWidth / innerHeight, 0.1, 500);
const sun = new THREE.DirectionalLight('#fff1dc', 4).translateX(3).translateY(2).translateZ(2);
const scene = new THREE.Scene().add(sun, new THREE.AmbientLight('#8090c0', 0.5));
const marker = new THREE.Mesh(new THREE.SphereGeometry(0.06), new THREE.MeshBasicMaterial({ color: '#ff5a3c' }));

// Every seed is another rock, and all of them share one compiled kernel.
const bodies = new BodySystem({ renderer });
const rocks = Array.from({ length: COUNT }, (_, seed) => {
  const [rock, angle, spread] = [new THREE.Group(), 2.4 * seed, 3 * Math.sqrt(seed)];
  rock.position.set(spread * Math.cos(angle), 0.45 * spread * Math.sin(angle), -7 - 4 * Math.sqrt(seed));
  rock.scale.setScalar(1 - 0.07 * ((seed * 3) % 8));
  bodies.add(`asteroid ${seed}`, planet({ preset: 'asteroid', seed }), { parent: rock });
  scene.add(rock);
  return rock;
});

// The ray is tested against the fields, so it hits the true ground, whichever mesh is showing.
renderer.domElement.addEventListener('click', ({ clientX, clientY }) => {
  const pointer = new THREE.Vector3((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight, 0.5);
  const hit = bodies.raycast(camera.position, pointer.unproject(camera).sub(camera.position));
  readout.textContent = hit ? `Hit ${hit.key} at ${hit.distance.toFixed(2)}` : 'Missed';
  if (!hit) return;
  const rock = rocks[hit.key.split(' ')[1]];
  rock.add(marker).worldToLocal(marker.position.set(...hit.position));
});

renderer.setAnimationLoop((time) => {
  rocks.forEach((rock, seed) => rock.rotation.set(seed, (time / 9000) * ((seed % 5) - 1.5), 0));
  bodies.update(camera);
  renderer.render(scene, camera);
});
