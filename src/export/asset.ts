/** Everything that an export evaluates, as one piece of work. Encoding comes afterwards. */
import { EMBED_FORMAT, type Embedded } from '../definition/glb.ts';
import { WHOLE, within, type Span, type Work } from '../field/work.ts';
import { InputError, refusal } from '../input/error.ts';
import { readRecord } from '../input/record.ts';
import { bodyWork, estimateTriangles, fieldOf, type Body } from '../mesh/body.ts';
import type { Level } from '../mesh/level.ts';
import type { BuildOptions } from '../mesh/options.ts';
import { Planet } from '../planet/planet.ts';
import { chartSize, textureWork } from './atlas.ts';
import { colliderLevel, lowerLevels } from './levels.ts';
import { mapsWork, type Maps } from './maps.ts';
import type { BareMesh, Part, ShownMesh } from './meshes.ts';
import { EXPORT_PARAMETERS, type ExportOptions, type ExportSettings } from './options.ts';
import { welded } from './weld.ts';

export interface Asset {
  readonly settings: ExportSettings;
  /** What goes under `extras.terrella`. */
  readonly embedded: Embedded;
  /** The body itself, and then each coarser level. */
  readonly levels: readonly Part<ShownMesh>[];
  readonly collider?: Part<BareMesh>;
  readonly maps?: Maps;
}

/** Hands out consecutive stretches of a span, each in proportion to its cost. */
function divide(span: Span, costs: readonly number[]): () => Span {
  const total = costs.reduce((sum, cost) => sum + cost);
  let [step, done] = [0, 0];
  return () => within(span, done / total, (done += costs[step++]) / total);
}

/** A focus is left out, since it would keep part of a coarse mesh fine. */
function coarsened(build: BuildOptions, level: Level): BuildOptions {
  return { ...build, ...level, focus: undefined };
}

/** A thin solid may slip through a coarser grid than the one asked for, and the refusal should say whose it is. */
function* namedWork<Result>(part: string, work: Work<Result>): Work<Result> {
  try {
    return yield* work;
  } catch (error) {
    throw part && error instanceof InputError ? new InputError(`for ${part}, ${error.message}`, error.path) : error;
  }
}

/** Every option is checked before the first evaluation. */
export function* assetWork(body: Body, options?: ExportOptions, span: Span = WHOLE): Work<Asset> {
  const field = fieldOf(body);
  const settings = readRecord(EXPORT_PARAMETERS, options);
  const { grid, patch, focus, creases, bounds, name, maps: width } = settings;
  if (width > 0 && (bounds || !field.type.ground)) {
    throw refusal(['maps'], width, '0, since only a whole planet or radial field has maps');
  }
  const finest = { grid, patch, focus, creases, bounds };
  const builds = [finest, ...lowerLevels(finest, settings.lods).map((level) => coarsened(finest, level))];
  const light = coarsened(finest, colliderLevel(finest));
  const chartSizes = builds.map((_, level) => (width > 0 ? chartSize(width >> level) : 0));
  // A step costs about as much as the points that it evaluates.
  const nextSpan = divide(span, [
    ...builds.flatMap((build, level) => [estimateTriangles(build) / 2, 6 * chartSizes[level] * chartSizes[level]]),
    settings.collider ? estimateTriangles(light) / 2 : 0,
    (width * width) / 2,
  ]);

  const levels: Part<ShownMesh>[] = [];
  for (const [level, build] of builds.entries()) {
    const [meshing, baking] = [nextSpan(), nextSpan()];
    const shape = yield* namedWork(level > 0 ? `level ${level}` : '', bodyWork(body, build, meshing));
    const mesh = width > 0 ? yield* textureWork(field, shape, chartSizes[level], baking) : shape;
    levels.push({ name: builds.length > 1 ? `${name}_LOD${level}` : name, mesh });
  }

  const [colliding, mapping] = [nextSpan(), nextSpan()];
  let collider: Part<BareMesh> | undefined;
  if (settings.collider) {
    const shape = yield* namedWork('the collider', bodyWork(body, light, colliding));
    // Godot makes a static body of a node whose name ends in -colonly.
    collider = { name: `${name}_collider-colonly`, mesh: welded(shape) };
  }
  const maps = width > 0 ? yield* mapsWork(field, width, mapping) : undefined;

  const definition = { ...(body instanceof Planet ? body : field).toJSON() };
  return { settings, embedded: { format: EMBED_FORMAT, definition, options: settings }, levels, collider, maps };
}
