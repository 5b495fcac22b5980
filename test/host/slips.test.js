// A slip in a game is refused before it runs, with its place and the likely mend.
import { defineGame, z } from 'terrella/host';
import { expect, test, vi } from 'vitest';
import { workspace } from '../support/command.js';

const document = (schema) => ({ schema, read: () => null });
const tree = z.object({
  name: z.string(),
  get branches() {
    return z.array(tree);
  },
});
const GAME = {
  init: () => ({}),
  step() {},
  operations: { run: { payload: z.object({ speed: z.number() }), apply() {} } },
  documents: {
    score: document(z.object({ gems: z.int(), best: z.array(z.object({ name: z.string() })).nullable() })),
    total: document(z.int()),
    open: document(z.record(z.string(), z.union([z.looseObject({}), z.string()]))),
    tree: document(tree),
  },
};
const TEXT = { type: 'text', text: 'x' };
const withSurface = (surface) => () =>
  defineGame({ ...GAME, surfaces: { main: { title: 'x', root: TEXT, ...surface } } });
const showing = (text) => ({ root: { type: 'text', text } });
const holding = (speed) => ({ controls: [{ operation: 'run', payload: { speed } }] });
const listing = (text) => ({
  root: { type: 'row', each: { document: 'score', path: '/best' }, children: [{ type: 'text', text }] },
});

test.each([
  [
    holding({ held: ['ArrowRigth'] }),
    'payload.speed.held has "ArrowRigth", which is no key; did you mean "ArrowRight"?',
  ],
  [holding({ held: ['KeyW'], against: ['s'] }), 'against has "s", which is no key; did you mean "KeyS"?'],
  [{ keys: [{ key: 'Shift', onPress: { toggle: 'a' } }] }, 'did you mean "ShiftLeft"?'],
  [{ keys: [{ key: '§§§§§', onPress: { toggle: 'a' } }] }, 'named as KeyboardEvent.code names them'],
  [showing({ document: 'score', path: '/gmes' }), 'the document "score" has no "gmes"; did you mean "gems"?'],
  [showing({ document: 'score', path: '/best/0/nmae' }), 'did you mean "name"?'],
  [showing({ document: 'total', path: '/gems' }), 'the document "total" has no "gems"'],
  [showing({ document: 'tree', path: '/branches/2/brnaches' }), 'did you mean "branches"?'],
  [showing({ document: 'clock', path: '/tcik' }), 'did you mean "tick"?'],
  [showing({ selected: '/lable' }), 'did you mean "label"?'],
  [listing({ item: '/nmae' }), "the list's item has no"],
  [showing({ documnet: 'score' }), 'unknown key "documnet" in surfaces.main.root.text; did you mean "document"?'],
  [
    showing(['x', { document: 'score', pth: '/gems' }]),
    'unknown key "pth" in surfaces.main.root.text[1]; did you mean "path"?',
  ],
  [showing({ document: 'score', path: 'gems' }), 'surfaces.main.root.text.path'],
  [holding({ hled: ['KeyW'] }), 'did you mean "held"?'],
  [holding({ held: 'KeyW' }), 'speed.held: Invalid input: expected array'],
  [{ root: { type: 'button', label: 'x', onPress: { opration: 'run' } } }, 'did you mean "operation"?'],
  [{ controls: [{ operation: 'run', payload: { seped: 1 } }] }, 'did you mean "speed"?'],
  [{ ...showing({ local: 'mneu' }), keys: [{ key: 'KeyM', onPress: { toggle: 'menu' } }] }, 'did you mean "menu"?'],
])('%j is refused', (surface, message) => {
  expect(withSurface(surface)).toThrow(message);
});

test('what a schema allows is taken, and what it leaves unsaid is only warned of', () => {
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  const paths = [
    ['score', '/best/length'],
    ['open', '/any/thing/at/all'],
    ['tree', '/branches/0/branches/1/name'],
    ['total', ''],
  ];
  withSurface(showing(paths.map(([name, path]) => ({ document: name, path }))))();
  withSurface(listing({ item: '/name' }))();
  expect(warn).not.toHaveBeenCalled();
  withSurface(showing({ document: 'score', path: '/unlisted' }))();
  expect(warn.mock.calls).toEqual([[expect.stringContaining('has no "unlisted"')]]);
  // Each of these works, in a game that publishes or takes more than its schemas say.
  withSurface({ ...showing({ document: 'score', path: '/gem' }), ...holding({ held: ['KeyW', 'w'] }) })();
  withSurface({ controls: [{ operation: 'run', payload: { speed: 1, speeds: 0 } }] })();
  expect(warn.mock.calls.slice(1).map(([text]) => /did you mean "(\w+)"/.exec(text)[1])).toEqual([
    'gems',
    'KeyW',
    'speed',
  ]);
  warn.mockRestore();
});

test('an earlier version must be a game, and be earlier', () => {
  const game = { ...GAME, surfaces: {} };
  expect(() => defineGame({ ...game, earlier: [game] })).toThrow(
    'earlier[0].version is 1; expected a version of its own below 1',
  );
  expect(() => defineGame({ ...game, version: 2, earlier: [{ ...game, step: 1 }] })).toThrow('earlier[0]: step is 1');
});

test.each([
  ['const a = 1;\n\nconst = 2;', 'game.mjs:3'],
  ['\nimport "./the rules.mjs";', 'the rules.mjs:2'],
  ['\nimport { nothing } from "node:os";', 'game.mjs:2'],
  ['\n\n\nmissing();', 'game.mjs:4'],
])('a module that cannot be loaded is refused with its line: %j', (text, place) => {
  const { run, write } = workspace();
  write('game.mjs', text);
  write('the rules.mjs', '\nexport default {;');
  expect(run('serve game.mjs')).toMatchObject({ status: 2, stderr: expect.stringContaining(`(at ${place})`) });
});
