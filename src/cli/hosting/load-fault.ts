/** Finds the line of a user's module that kept it from loading. */
import { spawnSync } from 'node:child_process';
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';

const OWN_FILES = new URL('../..', import.meta.url).href;
/** A file and a line: in a frame of a stack, or alone on a line as Node prints them above a syntax error. */
const PLACES = /(?:^|\(|at (?:async )?)(file:\/\/\S+?|(?:\/|[A-Z]:\\).*?):(\d+)(?::\d+\)?)?$/gm;
const PATIENCE_MS = 10_000;

function placeIn(text: string): string | undefined {
  for (const [, file, line] of text.matchAll(PLACES)) {
    if (file.startsWith(OWN_FILES) || /[\\/]node_modules[\\/]/.test(file)) continue;
    return `${relative('.', file.startsWith('file:') ? fileURLToPath(file) : file)}:${line}`;
  }
  return undefined;
}

/** As `file:line`, if it can be found. */
export function placeOfFault(error: unknown, url: string): string | undefined {
  const place = error instanceof Error ? placeIn(error.stack ?? '') : undefined;
  if (place !== undefined || !(error instanceof SyntaxError)) return place;
  // Node tells where a module's syntax is wrong only as it dies of that. None of the module has run by then.
  const args = ['--input-type=module', '--eval', `import ${JSON.stringify(url)}`];
  return placeIn(spawnSync(process.execPath, args, { encoding: 'utf8', timeout: PATIENCE_MS }).stderr ?? '');
}
