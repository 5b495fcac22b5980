import { plane, sphere } from 'terrella/field';
import { fieldWorld } from 'terrella/world';
import { Group, PerspectiveCamera, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { Belt } from '../../src/explorer/asteroids/belt.ts';
import { poseOf, setPose, standUpright, stepOf } from '../../src/explorer/flight.ts';
import { isBuried, nearestOpenAir } from '../../src/explorer/world/open-air.ts';

const IDLE = { drag: [0, 0], turn: [0, 0], move: [0, 0, 0], zoom: 0 };

test('a cruise goes along the heading and stays level, whatever the pitch', () => {
  const camera = new PerspectiveCamera();
  for (const pitch of [-90, -3, 40]) {
    setPose(camera, [0, 4, 0, 90, pitch]);
    expect(stepOf(camera, IDLE, 25, 2).distanceTo(new Vector3(-2, 0, 0))).toBeLessThan(1e-9);
  }
});

test('rocks push the camera aside, and never up or down', () => {
  const rocks = new Group();
  const belt = new Belt({ add() {}, remove() {} }, undefined, rocks, 1, 1);
  belt.update(new Vector3(), 0, Infinity);
  const [{ position }] = rocks.children;
  const inside = position.clone().add(new Vector3(0.1, -0.3, 0));
  const eye = inside.clone();
  belt.update(eye, 0, Infinity);
  expect([eye.y, eye.x > inside.x + 0.5]).toEqual([inside.y, true]);
});

test('around a globe the camera flies a great circle with a level horizon, and its pose brings it back', () => {
  const world = fieldWorld(sphere({ radius: 90 }), { gravity: { center: [0, 0, 0] } });
  const [camera, copy] = [new PerspectiveCamera(), new PerspectiveCamera()];
  setPose(camera, [60, 80, 0, 35, -10], world);
  const sideways = () => new Vector3(1, 0, 0).applyQuaternion(camera.quaternion);
  const axis = sideways();
  let lowest = Infinity;
  for (let step = 0; step < 700; step++) {
    camera.position.add(stepOf(camera, IDLE, 0, 1));
    standUpright(camera, world);
    setPose(copy, poseOf(camera), world);
    expect(Math.max(sideways().distanceTo(axis), Math.abs(axis.dot(camera.up)))).toBeLessThan(1e-6);
    expect(copy.quaternion.angleTo(camera.quaternion)).toBeLessThan(0.003);
    lowest = Math.min(lowest, camera.up.y);
  }
  expect(lowest).toBeLessThan(-0.5);
});

test('a buried camera finds about the nearest air that it fits in, or none', () => {
  const { field } = fieldWorld(plane()).edit({ brush: 'sphere', center: [1, -20, 0], radius: 0.3 });
  expect([0.5, 0.1, -20].map((y) => isBuried(field, [0, y, 0]))).toEqual([false, true, true]);
  const [, y] = nearestOpenAir(field, [0, -20, 0]);
  expect([y > 0.4, y < 4]).toEqual([true, true]);
  expect(nearestOpenAir(field, [0, -9000, 0])).toBeUndefined();
});
