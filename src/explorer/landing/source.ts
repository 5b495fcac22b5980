/** A planet as a world for the streamed view, with a cave near where the user lands. */
import { PerspectiveCamera, Vector3 as Vector } from 'three';
import type { Field } from '../../field/field.ts';
import type { RadialGround } from '../../field/node.ts';
import { InputError } from '../../input/error.ts';
import { direction, number, optional, step } from '../../input/parameter.ts';
import { readRecord } from '../../input/record.ts';
import { planetWorld } from '../../landing/world.ts';
import { addScaled, angleBetween, dot, length, normalized, scaled, type Vector3 } from '../../math/vector.ts';
import { RADIUS } from '../../planet/close-up/node.ts';
import { Planet } from '../../planet/planet.ts';
import { planetScatter } from '../../three/world/props/planet-scatter.ts';
import { levelAxes } from '../../world/gravity.ts';
import { FURTHEST_REACH } from '../../world/measures.ts';
import { dryPlaces } from '../../world/queries/landing-site.ts';
import type { FieldWorld } from '../../world/world.ts';
import { poseOf } from '../flight.ts';
import type { Setting, WorldSource } from '../world/source.ts';
import { EYE_HEIGHT } from '../world/walking.ts';
import { caveGoal } from './cave-goal.ts';
import type { Destination } from './destination.ts';
import { Outdoors } from './outdoors.ts';

const DETAIL = step({ meaning: 'How far the finest cells reach, in metres', default: 24, steps: [8, 16, 24, 32] });

const PARAMETERS = {
  radius: { ...RADIUS, default: 5000 },
  detail: DETAIL,
  site: optional(direction({ meaning: 'From the centre to where you land' })),
  cave: optional(direction({ meaning: 'From the centre to where a cave is wanted; the site unless given' })),
};

const HOUR = number({ meaning: 'The time of day where you landed', unit: 'hours', default: 15, min: 0, max: 24 });

const COMMON = {
  looks: { hour: HOUR },
  usual: { distance: 128, voxel: 0.25, speed: 30, travel: 'walk' },
  reach: FURTHEST_REACH,
} as const;

/** In metres: how far over the sea a site must lie. */
const FREEBOARD = 2;
/** How many places are tried on the way from a site in the sea to the nearest land. */
const STEPS_TO_SHORE = 256;

/** The ground in a direction, or the nearest shore if that is sea or lava. */
function nearestLand({ field, water }: FieldWorld, site: Vector3): Vector3 | undefined {
  const { node, radius } = field.traits.radialGround as RadialGround;
  const dry = (directions?: Vector3[]): Vector3[] =>
    dryPlaces(node as Field, radius, water ? water.level + FREEBOARD : 0, directions).map(({ position }) => position);
  const [start, inland] = [normalized(site), dry().sort((a, b) => angleBetween(a, site) - angleBetween(b, site))];
  const way = addScaled(normalized(inland.at(0) ?? site), start, -1);
  const steps = Array.from({ length: STEPS_TO_SHORE + 1 }, (_, at) => addScaled(start, way, at / STEPS_TO_SHORE));
  return dry(steps.map(normalized)).at(0);
}

/** The unit vector from an eye to the highest ground or sea that lies along a level heading. */
function skylineFrom({ field, water }: FieldWorld, eye: Vector3, heading: Vector3): Vector3 {
  const { node, radius } = field.traits.radialGround as RadialGround;
  const directions: Vector3[] = [];
  for (let way = 2; way < radius; way *= 1.25) directions.push(normalized(addScaled(eye, heading, way)));
  const altitudes = (node as Field).sample(directions.flatMap((direction) => scaled(direction, radius)));
  return directions
    .map((direction, at) => scaled(direction, Math.max(radius - altitudes[at], water?.level ?? 0)))
    .map((ground) => normalized(addScaled(ground, eye, -1)))
    .reduce((highest, sight) => (dot(sight, eye) > dot(highest, eye) ? sight : highest));
}

/** At eye height, and facing the cave if there is one. On a small planet a level gaze would show only sky, so it dips. */
function poseAt(world: FieldWorld, feet: Vector3): number[] {
  const [camera, up] = [new PerspectiveCamera(), world.upAt(feet)];
  const eye = addScaled(feet, up, EYE_HEIGHT);
  const target = world.caves.at(0)?.mouth ?? addScaled(feet, levelAxes(up)[0], 1);
  camera.position.set(...eye);
  camera.up.set(...up);
  const heading = new Vector(...addScaled(target, feet, -1)).projectOnPlane(camera.up).normalize().toArray();
  const skyline = skylineFrom(world, eye, heading);
  camera.lookAt(...addScaled(eye, dot(skyline, up) < 0 ? skyline : heading, 1));
  return poseOf(camera);
}

/** With no dry land at all, the user is left afloat. */
function landingPoint(world: FieldWorld, site?: Vector3): Vector3 {
  if (!site) return world.spawnPoint();
  const land = nearestLand(world, site);
  if (!land) return scaled(normalized(site), world.water?.level ?? 0);
  return world.spawnPoint({ near: scaled(land, 1 + 1 / length(land)) });
}

function settingOf(destination: Destination, world: FieldWorld, detail: number, site?: Vector3): Setting {
  const [feet, scatter] = [landingPoint(world, site), planetScatter(destination.planet)];
  return {
    name: destination.name,
    world,
    opening: () => poseAt(world, feet),
    surroundings: (stage) => new Outdoors(stage, destination, world, feet, scatter),
    goal: world.caves.length > 0 ? caveGoal(world) : undefined,
    view: { scatter, detail, water: false, shadows: true },
  };
}

function worldWithCave(planet: Planet, radius: number, near?: Vector3): FieldWorld {
  try {
    return planetWorld(planet, { radius, caves: near ? [near] : 1 });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // The planet is too small or too wet for a cave. Any other fault is refused again here.
    return planetWorld(planet, { radius });
  }
}

export function landingSource(destination: Destination): WorldSource {
  return {
    ...COMMON,
    parameters: PARAMETERS,
    open(values) {
      const { radius, detail, site, cave = site } = readRecord(PARAMETERS, values);
      return settingOf(destination, worldWithCave(destination.planet, radius, cave), detail, site);
    },
  };
}

/** For a saved `planetWorld`, whose ground holds every value of its planet. */
export function planetFileSource(name: string, world: FieldWorld, { node }: RadialGround): WorldSource {
  const values = Object.entries(node.values).filter(([key]) => key !== 'radius');
  const planet = new Planet({ ...Object.fromEntries(values), extraHeight: node.inputs.at(0) });
  const parameters = { detail: DETAIL };
  return {
    ...COMMON,
    parameters,
    open: (given) => settingOf({ name, planet }, world, readRecord(parameters, given).detail),
  };
}
