/** What can be told of a build before it starts. It needs none of the mesher, so a pool can leave that to its workers. */
import { Field } from '../../field/field.ts';
import { InputError, refusal } from '../../input/error.ts';
import { isRecord, readRecord } from '../../input/record.ts';
import { BUILD_PARAMETERS, type BuildOptions } from './options.ts';
import { sphereQuadCount } from './sphere-net.ts';

/** A planet, or any field that encloses a solid. */
export type Body = Field | { readonly field: Field };

export function fieldOf(body: unknown): Field {
  const field = isRecord(body) && 'field' in body ? body.field : body;
  if (field instanceof Field) return field;
  if (isRecord(body) && 'edits' in body) {
    throw new InputError(
      body.kind === 'edits'
        ? 'body is an edits file; apply it to a cave world with world.edit(loadEdits(file))'
        : "body is a cave world's definition; open it with loadDefinition",
    );
  }
  throw refusal(['body'], body, 'a planet or a field');
}

/** About how many triangles a build will give, without building. It checks the options. */
export function estimateTriangles(options?: BuildOptions): number {
  const { grid, patch, focus } = readRecord(BUILD_PARAMETERS, options);
  const focused = focus ? Math.min(1, (focus.radius * focus.radius) / 4) * focus.patch * focus.patch : 0;
  return 2 * sphereQuadCount(grid) * (patch * patch + focused);
}
