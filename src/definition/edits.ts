/** The file that holds a world's edits apart from the world. */
import { InputError } from '../input/error.ts';
import { asRecord, withErrorContext } from '../input/record.ts';
import type { Edit } from '../world/edits/brushes.ts';
import { readEdits } from '../world/edits/edit-log.ts';
import { isGlb } from './glb.ts';
import { bodyOf, readKind, readText } from './header.ts';

function readEditsFile(given: unknown): Edit[] {
  if (Array.isArray(given)) return readEdits(given, []);
  const entries = asRecord(given, []);
  const kind = readKind(entries, 'edits');
  if (kind === 'edits') return readEdits(bodyOf(entries, ['edits']).edits, ['edits']);
  throw new InputError(
    kind === 'caves' || kind === 'world'
      ? `this is a whole ${kind === 'caves' ? 'cave ' : ''}world, not an edits file; open it with loadDefinition, and take its .edits`
      : `this is a ${kind}, not an edits file; open it with loadDefinition`,
  );
}

/** Reads what `saveEdits` wrote, or a bare list of edits, for `world.edit`: parsed JSON, or a file's text or bytes. */
export function loadEdits(file: unknown): Edit[] {
  if (file instanceof ArrayBuffer) return loadEdits(new Uint8Array(file));
  return withErrorContext('loadEdits', () => {
    if (file instanceof Uint8Array && isGlb(file))
      throw new InputError('this is a GLB, not an edits file; open it with loadDefinition');
    if (typeof file === 'string' || file instanceof Uint8Array) return readText(file, '{ "edits": [] }', readEditsFile);
    return readEditsFile(file);
  });
}
