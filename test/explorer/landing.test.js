import { loadDefinition, planet } from 'terrella';
import { planetWorld } from 'terrella/world';
import { PerspectiveCamera, Vector3 } from 'three';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Orbit } from '../../src/explorer/body/orbit.ts';
import { setPose } from '../../src/explorer/flight.ts';
import { caveGoal } from '../../src/explorer/landing/cave-goal.ts';
import { landingSource } from '../../src/explorer/landing/source.ts';
import { placeBetween, vantageOf } from '../../src/explorer/landing/transit.ts';
import { launchChromium } from '../support/browser.js';
import { distanceBetween } from '../support/chunks.js';
import { readings, settled, startExplorer } from '../support/explorer.js';
import { groundOf } from '../support/landing.js';
import { directions } from '../support/points.js';
import { lacks } from '../support/programs.js';
import { clickButton, download, errorOf, openRoomy, press, stateOf } from './driver.js';

const mars = planet({ preset: 'mars' });

test('the flight starts as the orbit looks, ends as the walker looks, and neither jumps nor meets the ground', () => {
  globalThis.matchMedia = () => ({ matches: true });
  const world = planetWorld(mars, { radius: 5000 });
  const [orbit, high, low, camera] = [new Orbit(), ...[45, 62, 1].map((fov) => new PerspectiveCamera(fov))];
  orbit.sendTo([20, 30, 0.3]);
  orbit.place(high, 1, () => 1);
  setPose(low, [...groundOf(world, 5000, orbit.up.toArray()).map((part) => 1.0004 * part), 130, 5], world);
  const frames = Array.from({ length: 541 }, (_, frame) => {
    placeBetween(camera, [vantageOf(low), vantageOf(high, 5000)], frame / 540, world.field.traits.radialGround);
    return camera.clone();
  });
  for (const [end, { position, quaternion, fov }, metres] of [
    [frames[0], low, 1],
    [frames.at(-1), high, 5000],
  ]) {
    expect(end.position.distanceTo(position.clone().multiplyScalar(metres))).toBeLessThan(0.001);
    expect([end.quaternion.angleTo(quaternion), end.fov]).toEqual([expect.closeTo(0, 3), fov]);
  }
  frames.slice(1).forEach(({ position, quaternion }, at) => {
    const [altitude] = world.field.sample(position.toArray());
    expect(position.distanceTo(frames[at].position)).toBeLessThan(0.1 * altitude);
    expect(quaternion.angleTo(frames[at].quaternion)).toBeLessThan(0.03);
  });
});

test('a site in the sea becomes the nearest shore, and a planet too small for a cave has no trail', () => {
  const earth = planet({ preset: 'earth' });
  const site = directions(50).find((direction) => earth.surfaceAt(direction).height < -0.02);
  const { world, opening, goal } = landingSource({ name: 'earth', planet: earth }).open({ site, radius: 500 });
  const eye = new Vector3(...opening());
  expect(eye.length() - world.water.level).toSatisfy((height) => height > 1.6 && height < 8);
  expect([eye.angleTo(new Vector3(...site)) < 0.6, goal]).toEqual([true, undefined]);
});

test.each([200, 1000])('on a Mars of %i m, the first view has ground just under its middle', (radius) => {
  for (const site of directions(6)) {
    const { world, opening } = landingSource({ name: 'mars', planet: mars }).open({ site, radius });
    const camera = new PerspectiveCamera();
    setPose(camera, opening(), world);
    const gaze = camera.rotateX(-0.03).getWorldDirection(new Vector3());
    expect(world.raycast(camera.position.toArray(), gaze.toArray())).toBeDefined();
  }
});

test('from afar the trail leads to the cave in legs, and from its mouth to the last room', () => {
  const world = planetWorld(mars, { radius: 5000, caves: [[0, 0, 1]] });
  const [goal, [{ mouth, lastRoom }]] = [caveGoal(world), world.caves];
  let [leg, legs] = [{ end: groundOf(world, 5000, [0.3, 0, 1]) }, 0];
  for (; distanceBetween(leg.end, mouth) > 0 && legs < 40; legs++) leg = goal(leg.end);
  expect([leg.name, legs > 10, legs < 40]).toEqual(['the cave', true, true]);
  expect([goal(mouth).end, goal(lastRoom).name]).toEqual([lastRoom, 'the last room']);
});

describe.skipIf(lacks('chromium'))('in the page', () => {
  let server, browser;
  beforeAll(async () => void ([server, browser] = [await startExplorer(), await launchChromium()]), 180_000);
  afterAll(() => Promise.all([browser?.close(), server?.stop()]), 180_000);

  test('a moon is landed on, dug and left, and the URL brings all of it back', async () => {
    const hash = '#preset=moon&cellPixels=24&camera=[30,60,2]&ground.radius=200&ground.voxel=1&ground.detail=8';
    const page = await openRoomy(browser, server, hash);
    await settled(page);
    await clickButton(page, 'Land');
    await settled(page);
    await press(page, 'ArrowDown', 500);
    await press(page, 'Enter');
    await press(page, 'h');
    const eye = (await stateOf(page, 'ground.camera')).slice(0, 3);
    expect(distanceBetween(eye, [150, 100, 86.6])).toBeLessThan(30);
    const url = page.url();
    await press(page, 'l');
    expect([await stateOf(page, 'landed'), (await readings(page)).distance]).toEqual([null, 2.35]);

    await page.goto('about:blank');
    await page.goto(url);
    await settled(page);
    expect([(await readings(page)).edits, await stateOf(page, 'ground.hour')]).toEqual([1, '16']);
    const [, bytes] = await download(page, 'j');
    expect(loadDefinition(bytes).field.sample(eye)[0]).toBeGreaterThan(1);
    expect(await errorOf(page)).toBeUndefined();
  });

  test('a gas giant says that it has no ground, and stays in view', async () => {
    const page = await openRoomy(browser, server, '#preset=jupiter&cellPixels=24&landed=true');
    await settled(page);
    expect(await errorOf(page)).toContain('a gas giant has no ground to land on');
    expect([await stateOf(page, 'preset'), (await readings(page)).below]).toEqual(['jupiter', 'gas']);
  });
});
