// Runs one test of a Vitest file by itself, with Vitest's own `expect` and none of its start-up.
import { resolve } from 'node:path';
import { format } from 'node:util';
import { expect, vi } from 'vitest';
import { moduleSet } from './modules.js';

const emptyScope = () => ({ entries: [], before: [], after: [] });

/** `options` are those of `moduleSet`. The sources stay loaded from one test to the next. */
export function openSuite(options) {
  let scope;
  const declare = (isGroup) => {
    const add = (name, body) => scope.entries.push({ name, body, isGroup });
    add.each = (rows) => (title, body) => {
      // As in Vitest, rows are spread only if every one is a list.
      for (const row of rows.every(Array.isArray) ? rows : rows.map((given) => [given]))
        add(format(title, ...row.slice(0, title.split(/%[a-z]/).length - 1)), () => body(...row));
    };
    // Such tests need a program, such as a browser, which no mutant reaches.
    add.skipIf = () => Object.assign(() => {}, { each: () => () => {} });
    return add;
  };
  const before = (hook) => scope.before.push(hook);
  const after = (hook) => scope.after.push(hook);
  const modules = moduleSet(options, {
    vitest: {
      ...{ describe: declare(true), test: declare(false), expect },
      ...{ beforeAll: before, afterEach: after, afterAll: after, onTestFinished: after },
      vi: { ...vi, resetModules: () => modules.forget('src') },
    },
  });

  /** The scopes of a file and of each group along `path`, which lists places among their entries. */
  function enter(file, path) {
    modules.forget('test');
    const scopes = [(scope = emptyScope())];
    for (const module of ['test/support/setup.js', file]) modules.load(resolve(module));
    for (const place of path) {
      const { body } = scope.entries[place];
      scopes.push((scope = emptyScope()));
      body();
    }
    return scopes;
  }

  function list(file, path = [], groups = []) {
    return enter(file, path)
      .at(-1)
      .entries.flatMap(({ name, isGroup }, place) =>
        isGroup
          ? list(file, [...path, place], [...groups, name])
          : [{ file, path: [...path, place], name: [...groups, name].join(' ') }],
      );
  }

  async function run({ file, path }) {
    const scopes = enter(file, path.slice(0, -1));
    try {
      for (const hook of scopes.flatMap(({ before }) => before)) await hook();
      await scopes.at(-1).entries[path.at(-1)].body();
    } finally {
      for (const hook of scopes.flatMap(({ after }) => after).reverse()) await hook();
    }
  }

  return { list, run };
}
