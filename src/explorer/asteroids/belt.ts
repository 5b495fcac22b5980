/** An endless belt. Rocks fill a square around the camera; one that leaves it wraps to the far side as a new rock. */
import { Group, MathUtils, Vector3, type Material, type Object3D } from 'three';
import type { Seed } from '../../input/seed.ts';
import { pow } from '../../math/portable.ts';
import { Random } from '../../math/random.ts';
import { planet, type PlanetOptions } from '../../planet/planet.ts';
import type { BodySystem } from '../../three/bodies/body-system.ts';

/** Half the side of the square. */
export const BELT_REACH = 150;
const THICKNESS = 26;
/** In radii: how far from a rock's middle the camera is kept. */
const CLEARANCE = 1.6;

const PALETTES: readonly PlanetOptions['palette'][] = [
  {},
  {},
  { low: '#46464c', mid: '#77757a', high: '#aeaaa6' },
  { low: '#55505a', mid: '#868088', high: '#bdb6b0' },
  { low: '#643828', mid: '#a5623c', high: '#d49c68' },
  { low: '#5a7490', mid: '#a4bed0', high: '#e8f2f8' },
];

interface Rock {
  readonly key: string;
  /** Its position in the first square. */
  readonly home: Vector3;
  readonly radius: number;
  readonly stretch: Vector3;
  readonly axis: Vector3;
  /** In radians a second. */
  readonly spin: number;
  readonly holder: Group;
  /** The square that its body was made for. */
  square?: string;
}

function createRock(seed: Seed, index: number): Rock {
  const random = new Random(seed, `rock ${index}`);
  const across = (): number => random.between(-1, 1);
  const radius = Math.min(0.6 / pow(random.between(1e-4, 1), 0.5), 8);
  return {
    key: String(index),
    home: new Vector3(BELT_REACH * across(), THICKNESS * (across() + across()), BELT_REACH * across()),
    radius,
    stretch: new Vector3(1, random.between(0.7, 1), random.between(0.6, 0.95)),
    axis: new Vector3(...random.unitVector(3)),
    spin: (0.3 * across()) / Math.sqrt(radius),
    holder: new Group(),
  };
}

/** Out of a ball, but at the same height, or one rock after another would nudge the camera out of the belt. */
function pushAside(eye: Vector3, center: Vector3, radius: number): void {
  const [height, rise] = [eye.y, eye.y - center.y];
  const across = Math.sqrt(Math.max(radius * radius - rise * rise, 0));
  eye.sub(center).setY(0).setLength(across).add(center).setY(height);
}

export class Belt {
  /** Rocks made so far, no two alike. */
  made = 0;
  readonly #rocks: Rock[];
  readonly #seed: Seed;
  readonly #bodies: BodySystem;
  readonly #material: Material;
  readonly #parent: Object3D;

  constructor(bodies: BodySystem, material: Material, parent: Object3D, seed: Seed, count: number) {
    this.#rocks = Array.from({ length: count }, (_, index) => createRock(seed, index));
    this.#rocks.sort((a, b) => b.radius - a.radius);
    [this.#bodies, this.#material, this.#parent, this.#seed] = [bodies, material, parent, seed];
  }

  /**
   * Moves the rocks, and pushes `eye` out of any that it is inside. Returns how many new rocks could not be made within
   * `milliseconds`, and must wait.
   */
  update(eye: Vector3, time: number, milliseconds: number): number {
    const deadline = performance.now() + milliseconds;
    let waiting = 0;
    for (const rock of this.#rocks) {
      const { home, radius, holder } = rock;
      const [x, z] = [Math.round((eye.x - home.x) / (2 * BELT_REACH)), Math.round((eye.z - home.z) / (2 * BELT_REACH))];
      const square = `${x} ${z}`;
      if (rock.square !== square) {
        if (performance.now() > deadline) {
          waiting++;
          continue;
        }
        holder.position.set(home.x + 2 * BELT_REACH * x, home.y, home.z + 2 * BELT_REACH * z);
        this.#make(rock, square);
      }
      const { position } = holder;
      // A rock shrinks to nothing at the edge, so that none pops in or out.
      const out = Math.max(Math.abs(position.x - eye.x), Math.abs(position.z - eye.z)) / BELT_REACH;
      holder.scale.copy(rock.stretch).multiplyScalar(radius * (1.01 - MathUtils.smoothstep(out, 0.85, 1)));
      holder.quaternion.setFromAxisAngle(rock.axis, home.x + rock.spin * time);
      if (eye.distanceTo(position) < CLEARANCE * radius) pushAside(eye, position, CLEARANCE * radius);
    }
    return waiting;
  }

  dispose(): void {
    for (const { key, holder } of this.#rocks) {
      this.#bodies.remove(key);
      holder.removeFromParent();
    }
  }

  #make(rock: Rock, square: string): void {
    const seed = `${this.#seed} ${rock.key} ${square}`;
    const palette = PALETTES[Math.floor(new Random(seed, 'palette').between(0, PALETTES.length))];
    this.#bodies.remove(rock.key);
    if (!rock.holder.parent) this.#parent.add(rock.holder);
    const body = planet({ preset: 'asteroid', seed, palette });
    this.#bodies.add(rock.key, body, { parent: rock.holder, material: this.#material, shadows: false });
    rock.square = square;
    this.made++;
  }
}
