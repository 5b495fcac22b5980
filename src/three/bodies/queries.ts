/** Asks a body's field, through the transform that places it in the world. */
import { Box3, Matrix3, Ray, Vector3 as Vector, type Matrix4 } from 'three';
import type { Field } from '../../field/field.ts';
import { perform, WHOLE } from '../../field/program/work.ts';
import { march } from '../../field/queries/march.ts';
import type { Ray as PlainRay } from '../../field/queries/ray.ts';
import { InputError } from '../../input/error.ts';
import { normalized, type Vector3 } from '../../math/vector.ts';
import { enclose } from '../../mesh/nets/enclose.ts';
import { groundAt, type SurfacePoint } from '../../planet/ground.ts';
import { Planet } from '../../planet/planet.ts';
import type { Tracked } from './tracked.ts';

/** In world space. Only a planet has a colour, material, water and cover. */
export interface BodyPoint extends Partial<Pick<SurfacePoint, 'color' | 'material' | 'water' | 'cover'>> {
  readonly key: string;
  readonly position: Vector3;
  readonly normal: Vector3;
}

export interface BodyHit extends BodyPoint {
  /** From the ray's origin, in world units. */
  readonly distance: number;
}

type LocalPoint = Omit<BodyPoint, 'key'>;

/** Samples across a body that is not a planet. */
const STEPS = 1024;

const boxes = new WeakMap<Field, Box3>();

/** Empty for a field that is not closed, which no ray then hits. Its build reports the fault. */
function provenBox(field: Field): Box3 {
  let box = boxes.get(field);
  if (box) return box;
  try {
    const { min, max } = perform(enclose(field, WHOLE));
    box = new Box3(new Vector(...min), new Vector(...max));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    box = new Box3();
  }
  boxes.set(field, box);
  return box;
}

function placement({ object }: Tracked): Matrix4 {
  object.updateWorldMatrix(true, false);
  return object.matrixWorld;
}

export function localDirection(tracked: Tracked, direction: Vector3): Vector3 {
  const inverse = placement(tracked).clone().invert();
  return new Vector(...normalized(direction)).transformDirection(inverse).toArray();
}

function toWorld(tracked: Tracked, { position, normal, color, material, water, cover }: LocalPoint): BodyPoint {
  const matrix = placement(tracked);
  return {
    key: tracked.key,
    position: new Vector(...position).applyMatrix4(matrix).toArray(),
    normal: new Vector(...normal).applyNormalMatrix(new Matrix3().getNormalMatrix(matrix)).toArray(),
    ...(material && { color, material, water, cover }),
  };
}

function castAtField(field: Field, ray: Ray): LocalPoint | undefined {
  const box = provenBox(field);
  if (box.isEmpty()) return undefined;
  const spec = box.containsPoint(ray.origin) ? ray.origin : ray.intersectBox(box, new Vector());
  if (!spec) return undefined;
  const width = box.min.distanceTo(box.max);
  const [origin, direction] = [spec.toArray(), ray.direction.toArray()];
  const along = march(field, { origin, direction, step: width / STEPS, tolerance: width * 1e-6 }, 0, width);
  if (along === undefined) return undefined;
  const position = spec.clone().addScaledVector(ray.direction, along).toArray();
  const [x, y, z] = field.sampleGradient(position);
  return { position, normal: [x, y, z] };
}

export function surfaceOf(tracked: Tracked, direction: Vector3): BodyPoint | undefined {
  const [{ body, layers }, heading] = [tracked.subject, localDirection(tracked, direction)];
  if (body instanceof Planet) return toWorld(tracked, groundAt(body.field, heading));
  // From outside inwards, so that it is the outermost surface, and only as far as the origin.
  const { min, max } = provenBox(layers[0].field);
  const outwards = new Vector(...heading);
  const start = outwards.clone().multiplyScalar(min.length() + max.length());
  const point = castAtField(layers[0].field, new Ray(start, outwards.clone().negate()));
  return point && outwards.dot(new Vector(...point.position)) >= 0 ? toWorld(tracked, point) : undefined;
}

/** Peaks between the vertices of a body's first mesh stay within this share of its width. */
const MARGIN = 0.5;

export function raycastBodies(bodies: Iterable<Tracked>, plain: PlainRay): BodyHit | undefined {
  const ray = new Ray(new Vector(...plain.origin), new Vector(...plain.direction));
  let nearest: BodyHit | undefined;
  for (const tracked of bodies) {
    const matrix = placement(tracked);
    if (tracked.failure || matrix.determinant() === 0) continue;
    const local = ray.clone().applyMatrix4(matrix.clone().invert());
    const { box, subject } = tracked;
    const { body, layers } = subject;
    const isRadial = layers[0].field.type.ground !== undefined;
    if (isRadial && box && !local.intersectsBox(box.clone().expandByScalar(MARGIN * (box.max.x - box.min.x)))) continue;
    const found =
      body instanceof Planet
        ? body.raycast(local.origin.toArray(), local.direction.toArray())
        : castAtField(layers[0].field, local);
    if (!found) continue;
    const point = toWorld(tracked, found);
    const distance = ray.origin.distanceTo(new Vector(...point.position));
    if (distance <= (nearest?.distance ?? plain.maxDistance)) nearest = { ...point, distance };
  }
  return nearest;
}
