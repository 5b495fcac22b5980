/**
 * Validates a game before it runs. A mistake that only showed in play, such as a misspelt `ownerOnly`, could do harm.
 */
import { name as nameSchema } from '../../contract/values.ts';
import { describe, InputError, refusal, spellPath, type Path } from '../../input/error.ts';
import { suggestName } from '../../input/names.ts';
import { asRecord, withErrorContext, isRecord, unknownKey, type Entries } from '../../input/record.ts';
import { checkSurfaces } from './check-surfaces.ts';
import { versionOf, type Game } from './game.ts';

const HOOKS = ['migrate', 'attends', 'sharesClock', 'join', 'leave'] as const;
const KEYS = {
  game: [
    'name',
    'version',
    'earlier',
    'realTime',
    'prepare',
    'init',
    'step',
    'operations',
    'documents',
    'scenes',
    'sharedScenes',
    'near',
    'surfaces',
    ...HOOKS,
  ],
  operations: ['apply', 'payload', 'description', 'ownerOnly', 'resetsClock'],
  documents: ['read', 'schema', 'revision', 'shared', 'growing'],
};
const RESERVED = /^((simulation|player)\.|(rows|fields)\/|(clock|players|operations|surfaces|assets)$)/;

/** A game object is used as given, with no normalisation, so its keys are case-sensitive. */
function checkKeys(given: unknown, names: readonly string[], path: Path): Entries {
  const record = asRecord(given, path);
  const key = Object.keys(record).find((name) => !names.includes(name) && record[name] !== undefined);
  if (key === undefined) return record;
  throw unknownKey(key, names, path);
}

function checkRule(given: unknown, ...path: string[]): void {
  if (typeof given !== 'function') throw refusal(path, given, 'a function');
  if (given.constructor.name !== 'AsyncFunction') return;
  throw new InputError(
    `${spellPath(path)} is async, but a rule must finish at once; load what it needs in prepare`,
    path,
  );
}

function checkSchema(given: unknown, ...path: string[]): void {
  if (!(isRecord(given) && 'safeParse' in given)) throw refusal(path, given, 'a schema made with z');
}

function membersOf(given: unknown, group: string): [string, unknown][] {
  const members = Object.entries(asRecord(given, [group]));
  for (const [name] of members) {
    if (nameSchema.safeParse(name).success && (group === 'scenes' || !RESERVED.test(name))) continue;
    throw refusal([group], name, 'a name of up to 64 letters, digits and ./:-_ that the host does not use');
  }
  return members;
}

function checkRules(game: Game): void {
  const given = checkKeys(game, KEYS.game, []);
  for (const hook of ['init', 'step', ...HOOKS.filter((key) => given[key])]) checkRule(given[hook], hook);
  if (given.prepare && typeof given.prepare !== 'function') throw refusal(['prepare'], given.prepare, 'a function');
  if (!Number.isSafeInteger(versionOf(game)) || versionOf(game) < 1)
    throw refusal(['version'], game.version, 'a whole number from 1');
  for (const [name, member] of membersOf(game.operations, 'operations')) {
    const { apply, payload } = checkKeys(member, KEYS.operations, ['operations', name]);
    checkRule(apply, 'operations', name, 'apply');
    if (payload !== undefined) checkSchema(payload, 'operations', name, 'payload');
  }
  for (const [name, member] of membersOf(game.documents ?? {}, 'documents')) {
    const { read, schema } = checkKeys(member, KEYS.documents, ['documents', name]);
    checkRule(read, 'documents', name, 'read');
    checkSchema(schema, 'documents', name, 'schema');
  }
  for (const [name, scene] of membersOf(game.scenes ?? {}, 'scenes')) checkRule(scene, 'scenes', name);
}

function checkSceneOptions({ scenes = {}, sharedScenes = [], near = {} }: Game): void {
  if (!Array.isArray(sharedScenes)) throw refusal(['sharedScenes'], sharedScenes, 'a list of the names of scenes');
  const names = Object.keys(scenes);
  (sharedScenes as unknown[]).forEach((name, index) => {
    if (names.includes(name as string)) return;
    const path = ['sharedScenes', index];
    throw new InputError(`${spellPath(path)} is ${describe(name)}; ${suggestName(String(name), names)}`, path);
  });
  for (const [name, rule] of Object.entries(checkKeys(near, names, ['near']))) checkRule(rule, 'near', name);
}

function checkEarlier(game: Game): void {
  const { earlier = [] } = game;
  if (!Array.isArray(earlier)) throw refusal(['earlier'], earlier, 'a list of games');
  const seen = new Set<number>();
  (earlier as readonly Game[]).forEach((rules, index) => {
    withErrorContext(`earlier[${index}]`, () => checkRules(rules));
    const version = versionOf(rules);
    if (version >= versionOf(game) || seen.has(version))
      throw refusal(['earlier', index, 'version'], version, `a version of its own below ${versionOf(game)}`);
    seen.add(version);
  });
}

/** Checks a game, and gives its rules their types. */
export function defineGame<State, Payloads>(game: Game<State, Payloads>): Game<State, Payloads> {
  return withErrorContext('defineGame', () => {
    checkRules(game as Game);
    checkSceneOptions(game as Game);
    checkEarlier(game as Game);
    checkSurfaces(game as Game);
    return game;
  });
}
