/** Finds the slips in a game's surfaces. Most would otherwise show only as a blank, or as a key that does nothing. */
import type { z } from 'zod';
import { escapeKey, isJsonObject, objectsIn, type Json, type JsonObject } from '../../contract/json.ts';
import { row } from '../../contract/rows.ts';
import { toJsonSchema } from '../../contract/schema.ts';
import { surfaces } from '../../contract/surfaces.ts';
import { vector3 } from '../../contract/values.ts';
import { describe, InputError, spellPath, type Path } from '../../input/error.ts';
import { nearestName, suggestName } from '../../input/names.ts';
import { CLOCK_OPERATIONS, PLAYER_OPERATIONS } from '../simulation/builtins.ts';
import { NO_PAYLOAD } from '../simulation/payload.ts';
import { schemasOf } from './catalogue.ts';
import type { Game } from './game.ts';
import { codeMeantBy, KEY_CODES } from './key-codes.ts';
import { follow, memberShape, shapeOf, type Shape } from './schema-paths.ts';

type Issue = z.core.$ZodIssue;

const ANYTHING = shapeOf({});
/** A client adds the velocity from the latest frame. */
const SELECTED_ROW = row.extend({ velocity: vector3.optional() });

function hint(given: string, names: readonly string[]): string {
  const nearest = nearestName(given, names);
  return nearest === undefined ? '' : `; did you mean "${nearest}"?`;
}

function unknownKey(key: string, path: Path): InputError {
  const known = objectsIn(toJsonSchema(surfaces)).flatMap(({ properties }) => Object.keys(properties ?? {}));
  const others = known.filter((name) => name !== key);
  return new InputError(`unknown key "${key}" in ${spellPath(path)}${hint(key, others)}`, [...path, key]);
}

/** How far a branch of a union is from what was meant. One of another type altogether is furthest. */
function distanceOf(issues: readonly Issue[]): number {
  const costs = issues.map((issue) => {
    if (issue.code === 'unrecognized_keys') return issue.keys.length;
    if (issue.path.length > 0) return 1;
    return issue.code === 'invalid_union' ? Math.min(...issue.errors.map(distanceOf)) : 100;
  });
  return costs.reduce((sum, cost) => sum + cost, 0);
}

/** Zod says only "Invalid input" of a union, so this goes on into the branch that came nearest. */
function errorFor(issues: readonly Issue[], parent: Path): InputError {
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const path = [...parent, ...(issue.path as Path)];
  if (issue.code === 'unrecognized_keys') return unknownKey(issue.keys[0], path);
  if (issue.code === 'invalid_union' && issue.errors.length > 0)
    return errorFor(issue.errors.toSorted((a, b) => distanceOf(a) - distanceOf(b))[0], path);
  return new InputError(`${spellPath(path)}: ${issue.message}`, path);
}

/** The schema lets clients ignore members that they do not know, so parsing only drops them. */
function checkDropped(given: unknown, parsed: unknown, path: Path): void {
  if (typeof given !== 'object' || given === null) return;
  for (const [key, member] of Object.entries(given).filter(([, value]) => value !== undefined)) {
    if (!Object.hasOwn(parsed as object, key)) throw unknownKey(key, path);
    checkDropped(member, Reflect.get(parsed as object, key), [...path, Array.isArray(given) ? Number(key) : key]);
  }
}

const warned = new Set<string>();

function warn(text: string): void {
  if (!warned.has(text)) process.emitWarning(text);
  warned.add(text);
}

/**
 * A game may publish more than its schema says, and may then work as it is. So only a name that is plainly another with
 * its letters out of order is refused, and any other is warned of.
 */
function complain(problem: string, given: string, names: readonly string[], path: Path): void {
  const lettersOf = (name: string): string => [...name.toLowerCase()].sort().join('');
  const meant = names.find((name) => name.length > 3 && lettersOf(name) === lettersOf(given));
  if (meant !== undefined) throw new InputError(`${problem}; did you mean "${meant}"?`, path);
  warn(problem + hint(given, names));
}

/** A list works as long as one of its keys exists. */
function checkKeyCodes({ key, held, against }: JsonObject, path: Path): void {
  for (const [member, given] of Object.entries({ key, held, against })) {
    const codes = [given ?? []].flat() as string[];
    const wrong = codes.filter((code) => !KEY_CODES.includes(code));
    for (const code of wrong) {
      const advice = hint(codeMeantBy(code) ?? code, KEY_CODES) || '; keys are named as KeyboardEvent.code names them';
      const problem = `${spellPath([...path, member])} has ${describe(code)}, which is no key${advice}`;
      if (wrong.length === codes.length) throw new InputError(problem, path);
      warn(problem);
    }
  }
}

/** Checks each name and pointer against what the game has. */
class References {
  readonly #documents: ReadonlyMap<string, z.ZodType>;
  readonly #payloads: ReadonlyMap<string, z.ZodType>;
  readonly #names: Readonly<Record<string, readonly string[]>>;
  readonly #locals: readonly string[];
  readonly #shapes = new Map<z.ZodType, Shape>();

  constructor(game: Game) {
    const operations = Object.entries({ ...game.operations, ...CLOCK_OPERATIONS, ...PLAYER_OPERATIONS });
    this.#documents = schemasOf(game);
    this.#payloads = new Map(operations.map(([name, { payload = NO_PAYLOAD }]) => [name, payload]));
    this.#names = {
      scene: Object.keys(game.scenes ?? {}),
      document: [...this.#documents.keys()],
      operation: [...this.#payloads.keys()],
      surface: Object.keys(game.surfaces),
    };
    this.#locals = objectsIn(game.surfaces)
      .flatMap(({ set, toggle, type, local }) => [set, toggle, type === 'input' && local])
      .filter((name) => typeof name === 'string');
  }

  /** `item` is the shape of the items of the enclosing list. */
  check(given: Json | undefined, path: Path, item: Shape): void {
    if (Array.isArray(given)) given.forEach((member: Json, index) => this.check(member, [...path, index], item));
    if (!isJsonObject(given)) return;
    this.#checkNames(given, path);
    checkKeyCodes(given, path);
    this.#shapeOfValue(given, path, item);
    const list = isJsonObject(given.each) ? this.#shapeOfValue(given.each, [...path, 'each'], item) : undefined;
    for (const [key, member] of Object.entries(given)) {
      if (key === 'payload')
        this.#checkPayload(given.operation, member as JsonObject | undefined, [...path, key], item);
      else if (key !== 'each')
        this.check(member, [...path, key], key === 'children' && list ? memberShape(list) : item);
      else if (isJsonObject(member)) this.#checkNames(member, [...path, key]);
    }
  }

  #checkNames(given: JsonObject, path: Path): void {
    for (const [key, names] of Object.entries(this.#names)) {
      const [name, where] = [given[key], [...path, key]];
      if (typeof name !== 'string' || names.includes(name)) continue;
      const problem = `${spellPath(where)} is ${describe(name)}, but the game has no such ${key}`;
      throw new InputError(problem + hint(name, names), where);
    }
    const { local } = given;
    if (typeof local !== 'string' || this.#locals.includes(local)) return;
    complain(`${spellPath(path)} reads the local ${describe(local)}, which nothing sets`, local, this.#locals, path);
  }

  #checkPayload(operation: Json | undefined, payload: JsonObject | undefined, path: Path, item: Shape): void {
    const schema = typeof operation === 'string' ? this.#payloads.get(operation) : undefined;
    for (const [key, member] of Object.entries(payload ?? {})) {
      this.#follow(this.#shapeOf(schema), `/${escapeKey(key)}`, path, `the payload of ${describe(operation)}`);
      this.check(member, [...path, key], item);
    }
  }

  #shapeOfValue({ document, path: pointer = '', item: own, selected }: JsonObject, path: Path, item: Shape): Shape {
    if (typeof own === 'string') return this.#follow(item, own, [...path, 'item'], "the list's item");
    if (typeof selected === 'string')
      return this.#follow(this.#shapeOf(SELECTED_ROW), selected, [...path, 'selected'], 'a row');
    if (typeof document !== 'string') return ANYTHING;
    const shape = this.#shapeOf(this.#documents.get(document));
    return this.#follow(shape, pointer as string, [...path, 'path'], `the document "${document}"`);
  }

  #shapeOf(schema: z.ZodType | undefined): Shape {
    if (!schema) return ANYTHING;
    const shape = this.#shapes.get(schema) ?? shapeOf(toJsonSchema(schema));
    this.#shapes.set(schema, shape);
    return shape;
  }

  #follow(start: Shape, pointer: string, path: Path, subject: string): Shape {
    const end = follow(start, pointer);
    if ('forms' in end) return end;
    const problem = `${spellPath(path)} names ${describe(pointer)}, but the schema of ${subject} has no "${end.key}"`;
    if (end.isCertain) throw new InputError(`${problem}; ${suggestName(end.key, end.names)}`, path);
    complain(problem, end.key, end.names, path);
    return ANYTHING;
  }
}

export function checkSurfaces(game: Game): void {
  const { error, data } = surfaces.safeParse(game.surfaces);
  if (error) throw errorFor(error.issues, ['surfaces']);
  checkDropped(game.surfaces, data, ['surfaces']);
  const references = new References(game);
  for (const [name, surface] of Object.entries(game.surfaces)) references.check(surface, ['surfaces', name], ANYTHING);
}
