/** Tells which rows and labels lie behind a body. */
import { Ray, Sphere, Vector3 } from 'three';
import type { Figure } from './figure.ts';
import type { Rig } from './rig.ts';

/** As fractions of a body's radius: what lies under all of its ground, and over all of it. */
const [CORE, SUMMIT] = [0.85, 1.25];
/** The points of a line of sight that are tried against the ground. */
const SAMPLES = 24;

const [ray, ball, hit] = [new Ray(), new Sphere(), new Vector3()];

function meetsBall({ object, posed }: Figure, share: number, distance: number): boolean {
  return (
    !!ray.intersectSphere(ball.set(object.position, share * posed.radius), hit) && ray.origin.distanceTo(hit) < distance
  );
}

/** From the ground, the hills make the horizon. */
function meetsHills(ground: Figure, distance: number): boolean {
  ball.set(ground.object.position, SUMMIT * ground.posed.radius);
  if (!ball.containsPoint(ray.origin)) return meetsBall(ground, 1, distance);
  const reach = Math.min(distance, ray.intersectSphere(ball, hit)?.distanceTo(ray.origin) ?? 0);
  const points = Array.from({ length: SAMPLES }, (_, at) => ray.at((reach * (at + 0.5)) / SAMPLES, new Vector3()));
  return meetsBall(ground, CORE, distance) || ground.holdsAny(points);
}

/** Whether one of the bodies is nearer than a figure along the line of sight through a point. */
export function isBehind(
  figure: Figure,
  bodies: readonly Figure[],
  { camera, followed }: Rig,
  point: Vector3,
): boolean {
  const distance = camera.position.distanceTo(figure.object.position);
  ray.origin.copy(camera.position);
  ray.lookAt(point);
  return bodies.some((body) => {
    if (body === figure) return false;
    if (body === figure.ground) return meetsBall(body, CORE, distance);
    return body === followed?.ground ? meetsHills(body, distance) : meetsBall(body, 1, distance);
  });
}
