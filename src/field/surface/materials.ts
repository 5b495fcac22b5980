/** Works out the list of materials that a field's surface can show. */
import { InputError } from '../../input/error.ts';
import { LIMITS, type Node } from '../node.ts';

/** What an unpainted surface is made of. */
export const PLAIN_MATERIALS: readonly string[] = Object.freeze(['rock']);

/** Nothing for a node that is unpainted all over. The first input keeps its numbers, and new names follow its own. */
export function paintedMaterials({ type, values, inputs }: Pick<Node, 'type' | 'values' | 'inputs'>): Node['painted'] {
  if (!type.materials && !inputs.some(({ painted }) => painted)) return undefined;
  const own = type.materials?.(values);
  const shown = type.shownInputs?.(values, inputs) ?? inputs.filter(({ painted }) => painted).slice(0, 1);
  if (!own && !shown.some(({ painted }) => painted)) return undefined;
  const names = [...new Set([...shown.flatMap(({ painted }) => painted ?? PLAIN_MATERIALS), ...(own ?? [])])];
  if (names.length <= LIMITS.materials) return Object.freeze(names);
  throw new InputError(`the field has ${names.length} materials; the limit is ${LIMITS.materials}`);
}
