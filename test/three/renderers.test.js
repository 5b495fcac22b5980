import { rmSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launchChromium, makeProject, SERVE, withPage } from '../support/browser.js';
import { lacks } from '../support/programs.js';

const RENDERERS = ['WebGLRenderer', 'WebGPURenderer'];

describe.skipIf(lacks('chromium'))('in Chromium', () => {
  let browser, folder, server;
  beforeAll(async () => {
    folder = makeProject("import './stage.js';", ['test/support/stage.js']);
    [browser, server] = await Promise.all([launchChromium(), SERVE['vite build'](folder)]);
  }, 180_000);
  afterAll(async () => {
    await Promise.all([browser?.close(), server?.close()]);
    rmSync(folder, { recursive: true });
  }, 180_000);

  /** `action` runs in the page, on the kit of stage.js. */
  const inPage = (action, ...args) =>
    withPage(browser, server.resolvedUrls.local[0], (page) =>
      page.evaluate(`(${action})(kit, ...${JSON.stringify(args)})`),
    );

  describe.each(RENDERERS)('with %s', (name) => {
    const isGpu = name === 'WebGPURenderer';

    test('a moved and scaled moon is drawn in its own colours, where it now is', async () => {
      const found = await inPage(async ({ THREE, BodySystem, openStage, planet, field, difference }, name) => {
        const stage = await openStage(name, 128);
        stage.scene.add(new THREE.AmbientLight('white', 3));
        const moon = planet({ preset: 'moon', palette: { mid: '#e04010' } });
        const bodies = new BodySystem({ renderer: stage.renderer, cellPixels: 1.5 });
        const holder = bodies.add('a', moon, { parent: stage.scene });
        holder.translateX(0.6).scale.setScalar(0.8);
        const placed = await stage.settle(bodies, bodies.ready('a'));
        holder.translateX(-0.6).scale.setScalar(1);
        bodies.add('a', field.translate(field.scale(moon.field, 0.8), [0.6, 0, 0]));
        const composed = await stage.settle(bodies, bodies.ready('a'));
        const red = composed.data.filter((level, at) => at % 4 === 0 && level > 2 * composed.data[at + 2]).length;
        return { difference: difference(placed, composed), red, ...bodies.stats() };
      }, name);
      expect(found).toMatchObject({ onGpu: +isGpu, pending: 0 });
      expect(found.red).toBeGreaterThan(500);
      expect(found.difference).toBeLessThan(0.5);
    });

    test('a sky is a rim from orbit, and has a day, a sunset, a night, haze and a sea from the ground', async () => {
      const found = await inPage(async ({ THREE, Sky, openStage, planet }, name) => {
        const stage = await openStage(name, 48, 48, { logarithmicDepthBuffer: true });
        const [{ renderer, scene, camera }, radius, earth] = [stage, 5000, planet({ preset: 'earth' })];
        const sky = new Sky(earth, { renderer, parent: scene, radius, water: radius, clouds: { cover: 0 } });
        await sky.ready();
        Object.assign(camera, { far: 1e9 }).updateProjectionMatrix();
        const look = (height, towards, sun) => {
          camera.position.set(0, radius + height, 0);
          camera.lookAt(new THREE.Vector3(...towards).add(camera.position));
          sky.sun.set(...sun);
          return stage.frame({ update: () => sky.update(camera, 0) });
        };
        const [noon, ahead, down] = [
          [0.6, 1, 0.6],
          [0, 0.3, -1],
          [0, -1, -1e-3],
        ];
        const orbit = await look(3 * radius, down, [0, 1, 0.2]);
        const [day, sunset, night] = [
          await look(2, ahead, noon),
          await look(2, ahead, [0, 0.02, -1]),
          await look(2, ahead, [0, -1, 0]),
        ];

        const slab = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial({ color: 'black' }));
        scene.add(slab);
        const wallAt = async (away) => {
          slab.position.set(0, radius + 2, -away);
          slab.scale.set(away, away, 1);
          return (await look(2, [0, 0.1, -1], noon)).at(0.5, 0.5);
        };
        const walls = [await wallAt(5), await wallAt(1500)];
        slab.material.color.set('white');
        const bedAt = async (depth) => {
          slab.position.set(0, radius - depth - 0.5, 0);
          slab.scale.set(100, 1, 100);
          return (await look(5, down, noon)).at(0.5, 0.5);
        };
        const beds = [await bedAt(-1), await bedAt(1), await bedAt(30)];
        slab.removeFromParent();
        sky.set(earth, { clouds: { cover: 1 }, rings: {} });
        const dressed = await look(6 * radius, down, [0, 1, 0.2]);
        const reds = night.data.filter((_, at) => at % 4 === 0);
        return {
          // The planet's edge is 0.31 of the picture from its middle.
          orbit: [orbit.at(0.5, 0.3), orbit.at(0.5 + 0.325, 0.5), orbit.at(0.99, 0.5)],
          day: [day.at(0.5, 0.05), day.at(0.5, 0.84)],
          sunset: [sunset.at(0.2, 0.8), sunset.at(0.5, 0.83)],
          stars: reds.filter((level) => level > 25).length / reds.length,
          dressed: [dressed.at(0.5, 0.5), dressed.at(0.5 + 0.33, 0.5)],
          walls,
          beds,
        };
      }, name);
      const [red, blue] = [0, 2];
      const { orbit, day, sunset, stars, walls, beds, dressed } = found;
      for (const blueish of [orbit[0], orbit[1], day[0], walls[1], beds[2]])
        expect(blueish[blue]).toBeGreaterThan(blueish[red] + 20);
      expect(orbit[2][blue]).toBeLessThan(orbit[1][blue] / 2);
      expect(day[1][red]).toBeGreaterThan(day[0][red] + 30);
      expect(sunset[0][red]).toBeGreaterThan(sunset[0][blue] + 30);
      expect(sunset[1][red]).toBe(255);
      expect(stars).toBeGreaterThan(0);
      expect(stars).toBeLessThan(0.2);
      expect(walls[0][blue]).toBeLessThan(walls[1][blue] / 4);
      expect(beds[0][red]).toBeGreaterThan(250);
      expect(beds[1][red]).toBeLessThan(beds[0][red] - 30);
      expect(beds[2][red]).toBeLessThan(beds[1][red] - 30);
      for (const pale of dressed) expect(pale[red]).toBeGreaterThan(100);
    });

    test('on a planet of 100 km, nothing shakes at 0.1 m, and nothing fights for depth out to 10 radii', async () => {
      const found = await inPage(async ({ THREE, Sky, openStage, planet }, name) => {
        const stage = await openStage(name, 64, 64, { logarithmicDepthBuffer: true });
        const [{ renderer, scene, camera }, radius] = [stage, 1e5];
        const sky = new Sky(planet({ preset: 'moon' }), {
          renderer,
          parent: scene,
          radius,
          air: { density: 0.001 },
          stars: false,
        });
        await sky.ready();
        Object.assign(camera, { far: 1e9 }).updateProjectionMatrix();
        // The one behind is drawn last, so it would win a tie.
        const [front, back] = ['#ff0000', '#00ff00'].map((color, renderOrder) =>
          Object.assign(new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshBasicMaterial({ color })), {
            renderOrder,
          }),
        );
        scene.add(front, back);
        const spot = new THREE.Vector3(0.7, 0.1, 0.71).setLength(radius);
        const redsFrom = async (away, aside) => {
          for (const mesh of [front, back]) mesh.scale.setScalar(2 * away);
          front.position.copy(spot).x += away;
          back.position.copy(front.position).z -= away / 2000;
          camera.position.set(spot.x + aside, spot.y, spot.z + away);
          const { data } = await stage.frame(sky);
          return data.filter((level, at) => at % 4 === 0 && level > 128).length / 64;
        };
        const pixel = (0.2 * Math.tan(Math.PI / 8)) / 64;
        const [sliding, receding] = [[], []];
        for (const pixels of [0, 1, 2, 3, 4, 5]) sliding.push(await redsFrom(0.1, pixels * pixel));
        for (const away of [10, 1e3, 1e5, 1e6]) receding.push(await redsFrom(away, 0));
        return { sliding, receding };
      }, name);
      expect(found).toEqual({ sliding: [32, 33, 34, 35, 36, 37], receding: [32, 32, 32, 32] });
    });

    test("a WorldView draws a user's own field in its paint, and a dig in it", async () => {
      const found = await inPage(async ({ THREE, WorldView, fieldWorld, openStage, field }, name) => {
        const stage = await openStage(name);
        stage.scene.add(new THREE.AmbientLight('white', 3));
        stage.camera.position.set(0, 10, 0);
        stage.camera.lookAt(0, 0, 0);
        const color = field.ramp(field.coordinate('y'), [
          [-2, '#ff0000'],
          [-1, '#00ff00'],
        ]);
        const world = fieldWorld(field.paint(field.heightfield(0.1), { color }));
        const view = new WorldView(world, { renderer: stage.renderer, parent: stage.scene, distance: 24 });
        const look = async () => (await stage.settle(view, view.ready())).at(0.5, 0.5).map((level) => level > 100);
        const before = await look();
        view.edit({ brush: 'sphere', center: [0, 0, 0], radius: 3 });
        const dug = await look();
        view.setWorld(world);
        return [before, dug, await look()];
      }, name);
      const [green, red] = [
        [false, true, false],
        [true, false, false],
      ];
      expect(found).toEqual([green, red, green]);
    });

    test('scattered things are drawn where they stand, go with their ground, and leak nothing', async () => {
      const found = await inPage(async ({ THREE, WorldView, fieldWorld, openStage, field, KEEPS_INSTANCES }, name) => {
        const stage = await openStage(name);
        const { renderer, scene, camera } = stage;
        const world = fieldWorld(field.heightfield(0.1));
        const [first, second] = world.scatter({ box: { min: [4, -1, 4], max: [16, 1, 16] }, spacing: 4 });
        const [material, red] = ['blue', 'red'].map((color) => new THREE.MeshBasicMaterial({ color }));
        const object = new THREE.Mesh(new THREE.BoxGeometry(), red);
        const drawOnce = async () => {
          const scatter = [{ object, spacing: 4 }];
          const view = new WorldView(world, { renderer, parent: scene, material, voxel: 1, distance: 24, scatter });
          const isDrawn = async ({ position: [x, , z] }) => {
            camera.position.set(x, 8, z);
            camera.lookAt(x, 0, z);
            return (await stage.settle(view, view.ready())).at(0.5, 0.5)[0] > 100;
          };
          const drawn = [await isDrawn(first), await isDrawn(second)];
          view.edit({ brush: 'sphere', center: first.position, radius: 1 });
          drawn.push(await isDrawn(first), await isDrawn(second));
          view.dispose();
          await stage.frame();
          const { buffers, ...others } = stage.census();
          // Such a renderer keeps the buffers of every InstancedMesh.
          return { drawn, ...others, buffers: KEEPS_INSTANCES && renderer.isWebGPURenderer ? undefined : buffers };
        };
        return [await drawOnce(), await drawOnce()];
      }, name);
      expect(found[0].drawn).toEqual([true, true, false, true]);
      expect(found[1]).toEqual(found[0]);
    });

    test('exactly one of stand-in, old mesh and new mesh shows in every frame, and uploads are spread', async () => {
      const found = await inPage(async ({ THREE, BodySystem, openStage, pebble, totals }, name) => {
        const stage = await openStage(name);
        const { renderer, scene, camera } = stage;
        renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
        // Each surface over a pixel, front or back, adds 51 to it: red for the stand-in, and green for a mesh.
        const glow = (...rgb) =>
          new THREE.MeshBasicMaterial({
            color: new THREE.Color(...rgb),
            blending: THREE.AdditiveBlending,
            transparent: true,
            depthTest: false,
            side: THREE.DoubleSide,
          });
        const standIn = new THREE.Mesh(new THREE.SphereGeometry(), glow(0.2, 0, 0));
        const bodies = new BodySystem({
          renderer,
          material: glow(0, 0.2, 0),
          cellPixels: 0.3,
          maxTriangles: 150_000,
          uploadBudget: 1,
        });
        const [seen, levels, uploads] = [[], [], []];
        const note = (list, item) => list.at(-1) !== item && list.push(item);
        const watch = async () => {
          let isReady = false;
          void bodies.ready('a').then(() => (isReady = true));
          while (!isReady) {
            const before = totals.uploaded;
            const picture = await stage.frame(bodies);
            uploads.push(totals.uploaded - before);
            for (const x of [0.48, 0.52]) for (const y of [0.48, 0.52]) note(seen, picture.at(x, y).join());
            note(levels, bodies.levelOf('a')?.grid ?? 0);
          }
        };
        bodies.add('a', pebble(1), { parent: scene, standIn });
        await watch();
        const near = bodies.stats();
        camera.position.z = 24;
        await watch();
        bodies.add('a', pebble(2));
        await watch();
        return { seen, levels, uploads: uploads.filter((bytes) => bytes > 3e5), near, far: bodies.stats(), ...totals };
      }, name);
      expect(found.seen).toEqual(['102,0,0', '0,102,0']);
      expect(found.levels).toEqual([0, 32, 128, 32]);
      expect(found.near).toMatchObject({ built: 2, pending: 0, onGpu: +isGpu });
      expect(found.far).toMatchObject({ built: 4, pending: 0, onGpu: 0 });
      // Whole, the fine mesh is 3.9 MB, or 1.8 MB of indices.
      expect(found.uploads.length).toBeGreaterThanOrEqual(isGpu ? 2 : 3);
      expect(Math.max(...found.uploads)).toBeLessThan(isGpu ? 1.2e6 : 1.8e6);
      expect(found).toMatchObject({ kernels: 0, readbacks: 0, computePasses: +isGpu });
    });

    test("lights, shadows, fog and the user's own material all apply", async () => {
      const found = await inPage(async ({ THREE, BodySystem, openStage, field }, name) => {
        const stage = await openStage(name);
        const { renderer, scene } = stage;
        renderer.shadowMap.enabled = true;
        const sun = new THREE.DirectionalLight(0xffffff, 3);
        sun.position.set(4, 0, 8);
        sun.castShadow = true;
        sun.shadow.normalBias = 0.1;
        sun.shadow.mapSize.set(128, 128);
        const wall = new THREE.Mesh(
          new THREE.PlaneGeometry(20, 20).translate(0, 0, -4),
          new THREE.MeshLambertMaterial(),
        );
        const blocker = new THREE.Mesh(new THREE.SphereGeometry(0.5).translate(2.5, 0, 6), wall.material);
        wall.receiveShadow = blocker.castShadow = true;
        scene.add(sun, wall);
        const bodies = new BodySystem({ renderer, cellPixels: 1.3 });
        const material = new THREE.MeshLambertMaterial({ color: 0xff0000 });
        bodies.add('a', field.radial(0), { parent: scene, material });
        const lit = await stage.settle(bodies, bodies.ready('a'));
        scene.add(blocker);
        const shaded = await stage.frame(bodies);
        scene.fog = new THREE.Fog(0x0000ff, 0, 1);
        const foggy = await stage.frame(bodies);
        return {
          middle: [lit, shaded, foggy].map((picture) => picture.at(0.5, 0.5)),
          sides: [lit.at(0.25, 0.5)[0], lit.at(0.7, 0.5)[0]],
          wall: [lit.at(0.12, 0.5), lit.at(0.88, 0.5)],
          onGpu: bodies.stats().onGpu,
        };
      }, name);
      expect(found.onGpu).toBe(+isGpu);
      expect(found.middle).toEqual([
        [expect.toSatisfy((red) => red > 180), 0, 0],
        [0, 0, 0],
        [0, 0, 255],
      ]);
      expect(found.sides[0]).toBeLessThan(found.sides[1] - 50);
      expect(found.wall).toEqual([[0, 0, 0], Array(3).fill(expect.toSatisfy((level) => level > 180))]);
    });

    test('2,025 bodies take a few draw calls, and each still follows its own parent', async () => {
      const found = await inPage(async ({ THREE, BodySystem, openStage, pebble }, name) => {
        const stage = await openStage(name, 180);
        const { renderer, scene, camera } = stage;
        camera.position.z = 90 / Math.tan(Math.PI / 8);
        const bodies = new BodySystem({ renderer, material: new THREE.MeshBasicMaterial() });
        const parents = Array.from({ length: 45 * 45 }, (_, place) => {
          const parent = new THREE.Group();
          parent.position.set(4 * (place % 45) - 88, 88 - 4 * Math.floor(place / 45), 0);
          parent.scale.setScalar(1.3);
          scene.add(parent);
          bodies.add(`${place}`, pebble(place), { parent });
          return parent;
        });
        const allReady = (keys) => Promise.all(keys.map((key) => bodies.ready(`${key}`)));
        const missing = ({ at }) =>
          [...parents.keys()].filter(
            (place) => at(((place % 45) + 0.5) / 45, (Math.floor(place / 45) + 0.5) / 45)[0] < 255,
          );
        const first = missing(await stage.settle(bodies, allReady([...parents.keys()])));
        let meshes = 0;
        scene.traverseVisible(({ isMesh }) => isMesh && meshes++);
        parents[3].visible = false;
        parents[7].removeFromParent();
        parents[9].position.y = 500;
        bodies.remove('11');
        bodies.remove('12');
        const second = missing(await stage.frame(bodies));
        scene.add(parents[7]);
        bodies.add('12', pebble(-1), { parent: parents[12] });
        const third = missing(await stage.settle(bodies, allReady([12])));
        return { missing: [first, second, third], meshes, calls: renderer.info.render.calls, stats: bodies.stats() };
      }, name);
      expect(found.missing).toEqual([[], [3, 7, 9, 11, 12], [3, 9, 11]]);
      expect(found.stats).toMatchObject({ bodies: 2024, built: 2026, pending: 0 });
      expect(found.meshes).toBe(2);
      if (!isGpu) expect(found.calls).toBe(2);
    });

    test('removing a body in mid-build, and 50 rounds of create and dispose, leak nothing', async () => {
      const found = await inPage(async (kit, name) => {
        const { THREE, BodySystem, CaveView, openStage, pebble, totals } = kit;
        const stage = await openStage(name, 32);
        const { renderer, scene, camera } = stage;
        // The renderer keeps some things of its own from the first time that it lights anything, or makes mipmaps.
        const map = Object.assign(new THREE.DataTexture(new Uint8Array(16), 2, 2), {
          generateMipmaps: true,
          minFilter: THREE.LinearMipmapLinearFilter,
          needsUpdate: true,
        });
        scene.add(
          new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshStandardMaterial({ map })),
          new THREE.AmbientLight(),
        );
        const pool = kit.createPool({ workers: 1 });
        await pool.buildBody(pebble(0), { grid: 8 });
        await stage.frame();
        const before = stage.census();
        const reached = { midBuild: 0, fine: 0, batches: 0, caves: 0, onGpu: 0 };
        const world = kit.caveWorld({ strata: ['surface'] });

        const system = new BodySystem({ renderer, pool });
        system.add('a', pebble(1), { parent: scene });
        const answer = system.ready('a');
        await stage.frame(system);
        system.remove('a');
        await pool.buildBody(pebble(0), { grid: 8 });
        await stage.frame(system);
        const removed = { answer: await answer, census: stage.census(), built: system.stats().built };
        system.dispose();

        for (let round = 0; round < 50; round++) {
          const ownsPool = round % 5 === 0;
          const shared = { renderer, ...(!ownsPool && { pool }) };
          const bodies = new BodySystem({ ...shared, cellPixels: 0.6, uploadBudget: 1 });
          bodies.add('near', pebble(round), { parent: scene });
          const crowd = round % 10 === 4 ? 32 : 0;
          for (let place = 0; place < crowd; place++)
            bodies.add(`${place}`, pebble(place), { parent: scene }).scale.setScalar(0.1);
          const views = [bodies];
          if (round % 25 <= 1) {
            const parent = new THREE.Group();
            scene.add(parent);
            parent.position
              .set(...world.spawnPoint())
              .negate()
              .add(camera.position).z += 2;
            views.push(new CaveView(world, { ...shared, parent, voxel: 1, distance: 24, showSkipped: true }));
          }
          await stage.frame(...views);
          if (!ownsPool && views[1]) await stage.settle(views[1], views[1].ready());
          while (!ownsPool && bodies.stats().built < 1 + (round % 2) + crowd / 8) await stage.frame(...views);
          for (let more = 0; !ownsPool && more < round % 3; more++) await stage.frame(...views);
          reached[bodies.stats().pending > 0 ? 'midBuild' : 'fine']++;
          reached.onGpu += bodies.stats().onGpu;
          reached.batches += scene.children.some((child) => child.isBatchedMesh);
          reached.caves += views[1]?.stats().shown > 0;
          const parent = views[1]?.object.parent;
          for (const view of views) view.dispose();
          parent?.removeFromParent();
        }
        await pool.buildBody(pebble(0), { grid: 8 });
        await stage.frame();
        return { before, removed, after: stage.census(), reached, totals };
      }, name);
      expect(found.removed).toEqual({ answer: false, census: found.before, built: 0 });
      expect(found.after).toEqual(found.before);
      expect(found.reached).toMatchObject({ batches: 5, caves: 2 });
      expect(Math.min(found.reached.midBuild, found.reached.fine, found.totals.workers)).toBeGreaterThanOrEqual(10);
      expect(found.reached.onGpu > 0).toBe(isGpu);
    });
  });

  test("a planet filled on the GPU looks as buildBody's mesh does, and workers take over from a lost device", async () => {
    const found = await inPage(
      async ({ THREE, BodySystem, openStage, planet, buildBody, difference, warnings, totals }) => {
        const stage = await openStage('WebGPURenderer', 96);
        const sun = new THREE.DirectionalLight(0xffffff, 3);
        sun.position.set(1, 1, 1);
        const standIn = new THREE.Object3D();
        stage.scene.add(sun);
        const bodies = new BodySystem({ renderer: stage.renderer, cellPixels: 2 });
        const [moon, focus] = [planet({ preset: 'moon', seed: 3 }), { direction: [0, 0, 1], radius: 0.4, patch: 4 }];
        const { program } = moon.field;
        const trace = program.trace.bind(program);
        let traces = 0;
        program.trace = (...args) => ++traces && trace(...args);
        bodies.add('moon', moon, { parent: stage.scene, standIn });
        const plain = await stage.settle(bodies, bodies.ready('moon'));
        bodies.setFocus('moon', focus);
        const filled = await stage.settle(bodies, bodies.ready('moon'));
        const before = { ...bodies.stats(), ...totals, traces };

        // One build is under way, and it is dropped too.
        bodies.add('other', planet({ preset: 'moon', seed: 4 }));
        bodies.update(stage.camera);
        const { device } = stage.renderer.backend;
        device.destroy();
        await device.lost;
        const standsIn = standIn.visible;
        await stage.replaceRenderer();
        const rebuilt = await stage.settle(bodies, Promise.all(['moon', 'other'].map((key) => bodies.ready(key))));
        const [after, level, standsInAfter] = [bodies.stats(), bodies.levelOf('moon'), standIn.visible];
        bodies.dispose();

        const reference = new THREE.Mesh(
          undefined,
          new THREE.MeshStandardMaterial({ vertexColors: true, roughness: 0.95 }),
        );
        stage.scene.add(reference);
        const draw = (creases) => {
          const mesh = buildBody(moon, { ...level, focus, creases });
          reference.geometry = new THREE.BufferGeometry().setIndex(new THREE.BufferAttribute(mesh.indices, 1));
          for (const name of ['position', 'normal', 'color'])
            reference.geometry.setAttribute(name, new THREE.BufferAttribute(mesh[`${name}s`], 3));
          return stage.frame();
        };
        const differences = {
          gpu: difference(filled, await draw(false)),
          workers: difference(rebuilt, await draw(true)),
          focus: difference(filled, plain),
        };
        return {
          before,
          after,
          standsIn: [standsIn, standsInAfter],
          differences,
          middle: rebuilt.at(0.5, 0.5),
          warnings,
        };
      },
    );
    expect(found.before).toMatchObject({ onGpu: 1, computePasses: 2, readbacks: 0, kernels: 0, traces: 0 });
    expect(found.after).toMatchObject({ onGpu: 0, pending: 0 });
    expect(found.standsIn).toEqual([true, false]);
    expect(found.warnings).toEqual([expect.stringContaining('carries on with workers, because the device was lost')]);
    expect(Math.min(...found.middle)).toBeGreaterThan(30);
    expect(found.differences.workers).toBe(0);
    expect(found.differences.gpu).toBeLessThan(0.02);
    expect(found.differences.focus).toBeGreaterThan(0.5);
  });

  test('a cave has grain, water, edits and skipped chunks, and looks the same with both renderers', async () => {
    const found = await inPage(async ({ THREE, CaveView, caveWorld, createPool, openStage, difference }, names) => {
      const world = caveWorld({ seed: 7, strata: [{ archetype: 'tunnels', water: 8 }] });
      const pool = createPool({ workers: 1 });
      const { waterLevel: water } = world.strata[0];
      const center = [100, water + 1, 100];
      // A room whose far wall is 5 m from the camera, and whose floor is under water.
      const room = world.edit([
        { brush: 'sphere', mode: 'fill', center, radius: 16 },
        { brush: 'sphere', center, radius: 5 },
      ]);
      const runs = [];
      for (const name of names) {
        const stage = await openStage(name, 96);
        const { renderer, scene, camera } = stage;
        const parent = new THREE.Group();
        parent.position.set(...center).negate();
        camera.position.z = 0;
        camera.fov = 80;
        camera.updateProjectionMatrix();
        scene.add(parent, new THREE.PointLight(0xffffff, 90).translateX(2.5));
        const options = { renderer, parent, pool, voxel: 0.25, detail: 8, distance: 8 };
        const view = new CaveView(room, options);
        const whole = await stage.settle(view, view.ready());
        const stats = view.stats();
        view.showSkipped = true;
        const outlined = await stage.frame(view);
        const outlines = scene.getObjectByName('terrella skipped chunks').geometry.attributes.position.count / 24;
        view.showSkipped = false;
        const smoothMaterial = new THREE.MeshStandardMaterial({ vertexColors: true, roughness: 0.85 });
        const walls = view.object.children.filter(({ material }) => material === view.material);
        for (const wall of walls) wall.material = smoothMaterial;
        const smooth = await stage.frame(view);
        for (const wall of walls) wall.material = view.material;
        view.edit({ brush: 'sphere', center: [100, water + 1.5, 95], radius: 1.5 });
        const dug = await stage.settle(view, view.ready());
        view.setWorld(room);
        const undone = await stage.settle(view, view.ready());
        view.dispose();
        const spots = (picture) => [picture.at(0.5, 0.45), picture.at(0.5, 0.9)];
        const changes = { grain: difference(whole, smooth), outlines: difference(whole, outlined) };
        runs.push({ whole, stats, outlines, changes, spots: [whole, dug, undone].map(spots) });
      }
      const between = difference(...runs.map(({ whole }) => ({ data: whole.data.subarray(0, whole.data.length / 2) })));
      return { between, runs: runs.map((run) => ({ ...run, whole: undefined })) };
    }, RENDERERS);
    for (const {
      stats,
      outlines,
      changes,
      spots: [[wall, water], [hole], [mended]],
    } of found.runs) {
      expect(stats.triangles).toBeGreaterThan(1000);
      expect(outlines).toBe(stats.solid + stats.air);
      expect(changes.outlines).toBeGreaterThan(0.1);
      expect(changes.grain).toBeGreaterThan(3);
      expect(wall[0]).toBeGreaterThan(wall[2]);
      expect(water[2]).toBeGreaterThan(water[0]);
      expect(hole).not.toEqual(wall);
      expect(mended).toEqual(wall);
    }
    // Above the water, which the two blend in different colour spaces.
    expect(found.between).toBeLessThan(1);
  });
});
