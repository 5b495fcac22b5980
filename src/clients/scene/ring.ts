/** What a visualiser shows between two distances from the camera's target. */
import { BufferAttribute, BufferGeometry, DataTexture, LinearFilter, LineSegments, Mesh, type Object3D } from 'three';
import type { Vector3 } from 'three';
import type { Visualiser } from '../../contract/world.ts';
import { boxAround } from '../../math/vector.ts';
import { isolines, SEGMENT } from '../fields/isolines.ts';
import { scalarsOf, type Samples } from '../fields/lattice.ts';
import { paint } from '../fields/paint.ts';
import { Particles } from '../fields/particles.ts';
import type { Reading } from '../fields/sample.ts';
import { Survey } from '../fields/survey.ts';
import type { Surveyor } from '../fields/surveyor.ts';
import type { Moment } from '../world/projection.ts';
import { Overlay } from './overlay.ts';

export type Ringed = Exclude<Visualiser, { type: 'probe' | 'surface' }>;

const [MOST_CELLS, PARTICLE_CELLS] = [176, 48];
/** The thickness of the slab that particles fill, as a share of its width. */
const SLAB = 0.2;

function attributeOf(values: ArrayLike<number>, width = 3): BufferAttribute {
  return new BufferAttribute(new Float32Array(values), width);
}

/** A grid with a vertex for each sample, or only the four corners if it has no heights. */
function sheetOf(samples: Samples, scale?: number): BufferGeometry {
  const [{ step, size }, heights] = [samples, scale ? scalarsOf(samples) : undefined];
  const [across, along] = heights ? [size[0], size[2]] : [2, 2];
  const [positions, indices] = [new Float32Array(3 * across * along), new Uint32Array(6 * (across - 1) * (along - 1))];
  for (let k = 0, at = 0, corner = 0; k < along; k++) {
    for (let i = 0; i < across; i++, at++) {
      positions[3 * at] = (step * i * (size[0] - 1)) / (across - 1);
      positions[3 * at + 1] = (heights?.[at] ?? 0) * (scale ?? 0);
      positions[3 * at + 2] = (step * k * (size[2] - 1)) / (along - 1);
      if (i === 0 || k === 0) continue;
      indices[corner++] = at - across - 1;
      indices[corner++] = at - 1;
      indices[corner++] = at - across;
      indices[corner++] = at - across;
      indices[corner++] = at - 1;
      indices[corner++] = at;
    }
  }
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setIndex(new BufferAttribute(indices, 1));
}

function linesOf(samples: Samples, levels: readonly number[], scale: number): BufferGeometry {
  const [{ step, size }, ends] = [samples, [] as number[]];
  const segments = isolines(scalarsOf(samples), size[0], levels);
  for (let at = 0; at < segments.length; at += SEGMENT) {
    const y = scale * segments[at + 4];
    ends.push(step * segments[at], y, step * segments[at + 1], step * segments[at + 2], y, step * segments[at + 3]);
  }
  return new BufferGeometry().setAttribute('position', attributeOf(ends));
}

export class Ring {
  readonly survey: Survey;
  readonly object: Mesh<BufferGeometry, Overlay> | LineSegments<BufferGeometry, Overlay>;
  readonly #visualiser: Ringed;
  readonly #particles?: Particles;
  #drawn?: Samples;
  #scale = 0;

  constructor(visualiser: Ringed, surveyor: Surveyor, parent: Object3D, order: number) {
    this.#visualiser = visualiser;
    this.survey = new Survey(surveyor, visualiser.field);
    const color = 'color' in visualiser ? visualiser.color : undefined;
    const [geometry, material] = [new BufferGeometry(), new Overlay(color, visualiser.opacity)];
    this.object = color ? new LineSegments(geometry, material) : new Mesh(geometry, material);
    parent.add(Object.assign(this.object, { frustumCulled: false, renderOrder: order }));
    if (visualiser.type !== 'particles') return;
    const { ends, alphas } = (this.#particles = new Particles(visualiser.count));
    geometry
      .setAttribute('position', attributeOf(ends))
      .setAttribute('fade', attributeOf(new Float32Array(2 * alphas.length), 1));
  }

  /** `scale` lifts isolines onto the height of their field. */
  show(reading: Reading, target: Vector3, [inner, outer]: readonly number[], scale: number, moment: Moment): void {
    const [{ object, survey }, particles] = [this, this.#particles];
    const cells = particles ? PARTICLE_CELLS : Math.min(Math.ceil(moment.height / 2), MOST_CELLS);
    survey.update(
      reading,
      boxAround(target.toArray(), [outer, particles ? SLAB * outer : 0, outer]),
      cells,
      moment.now,
    );
    const { samples } = survey;
    object.visible = !!samples;
    if (!samples) return;
    if (particles) this.#carry(particles, samples, moment.seconds);
    else if (samples !== this.#drawn || scale !== this.#scale) this.#rebuild(samples, scale);
    [this.#drawn, this.#scale] = [samples, scale];
    object.material.aim(object.position.set(...samples.origin), target, reading.field.domain, inner, outer);
  }

  dispose(): void {
    const { geometry, material } = this.object.removeFromParent();
    for (const owned of [geometry, material, material.uniforms.map.value]) owned?.dispose();
  }

  #carry(particles: Particles, samples: Samples, seconds: number): void {
    particles.advance(samples, seconds);
    const [{ position, fade }, { ends, alphas }] = [this.object.geometry.attributes, particles];
    for (let at = 0; at < ends.length; at++) position.array[at] = ends[at] - samples.origin[at % 3];
    for (let end = 0; end < fade.count; end++) fade.array[end] = end % 2 ? 1 : 1 - alphas[end / 2];
    position.needsUpdate = fade.needsUpdate = true;
  }

  #rebuild(samples: Samples, scale: number): void {
    const [{ object }, visualiser, [across, , along]] = [this, this.#visualiser, samples.size];
    object.geometry.dispose();
    if (visualiser.type === 'isolines') object.geometry = linesOf(samples, visualiser.levels, scale);
    if (visualiser.type === 'isolines' || visualiser.type === 'particles') return;
    object.geometry = sheetOf(samples, visualiser.type === 'height' ? visualiser.scale : undefined);
    const { map, texels } = object.material.uniforms;
    const texture = new DataTexture(new Uint8Array(paint(samples, visualiser).buffer), across, along);
    map.value?.dispose();
    map.value = Object.assign(texture, { magFilter: LinearFilter, minFilter: LinearFilter, needsUpdate: true });
    texels.value.set(across, along, samples.step);
  }
}
