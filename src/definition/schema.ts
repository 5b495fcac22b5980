/** The JSON Schema of definition files, for editors. Every part comes from the parameters' own declarations. */
import { CAVE_PARAMETERS } from '../caves/node.ts';
import { FORMAT } from '../field/saving/save.ts';
import type { JsonSchema } from '../input/parameter.ts';
import { recordSchema } from '../input/record.ts';
import { PLANET_OPTIONS } from '../planet/resolve.ts';
import { NODE_TYPES } from './load.ts';

function fileSchema(kind: string, properties: object): JsonSchema {
  const header = { $schema: { type: 'string' }, format: { const: FORMAT }, kind: { const: kind } };
  return { type: 'object', properties: { ...header, ...properties }, additionalProperties: false };
}

/** Matches a file that states a kind, or has all the keys in one of some lists. */
function isKind(kind: string, ...telling: string[][]): JsonSchema {
  const stated = { required: ['kind'], properties: { kind: { const: kind } } };
  return { anyOf: [stated, ...telling.map((required) => ({ required }))] };
}

export function definitionSchema(): JsonSchema {
  const caves = recordSchema(CAVE_PARAMETERS).properties as Record<string, JsonSchema>;
  const place = { type: 'integer', minimum: 0 };
  const node = {
    type: 'object',
    required: ['type'],
    properties: {
      type: { anyOf: [{ enum: NODE_TYPES.map(({ name }) => name) }, place] },
      parameters: { type: 'object' },
      inputs: { type: 'array', items: place },
    },
    additionalProperties: false,
    allOf: NODE_TYPES.map(({ name, meaning, parameters }) => ({
      if: { properties: { type: { const: name } } },
      then: { description: meaning, properties: { parameters: recordSchema(parameters) } },
    })),
  };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Terrella definition',
    type: 'object',
    if: isKind('field', ['nodes']),
    then: fileSchema('field', { nodes: { type: 'array', items: node, minItems: 1 }, custom: { type: 'array' } }),
    else: {
      if: isKind('caves', ['strata'], ['seed', 'edits']),
      then: fileSchema('caves', caves),
      else: {
        if: isKind('edits', ['edits']),
        then: { ...fileSchema('edits', { edits: caves.edits }), required: ['edits'] },
        else: fileSchema('planet', recordSchema(PLANET_OPTIONS).properties as object),
      },
    },
  };
}
