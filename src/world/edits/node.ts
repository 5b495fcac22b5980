/**
 * Digs and fills any field. A brush changes values only within a margin of itself, so a chunk needs only the edits
 * near it, and an edit remeshes only the chunks near it.
 */
import { Field } from '../../field/field.ts';
import { nodeType, type Fall, type Sampler } from '../../field/node.ts';
import { number, optional, type Resolved } from '../../input/parameter.ts';
import { clamp, max, min, select } from '../../kernel/language/functions.ts';
import type { Uniforms } from '../../kernel/language/uniforms.ts';
import type { Scalar } from '../../kernel/language/values.ts';
import type { Vec3 } from '../../kernel/language/vec3.ts';
import { grown, hull } from '../../math/vector.ts';
import { SLACK } from '../measures.ts';
import { BRUSH, sampleBrush, type BrushSample } from './brushes.ts';
import { EDIT_LOG, EditLog } from './edit-log.ts';

const PARAMETERS = {
  edits: EDIT_LOG,
  limit: optional(
    number({
      meaning: 'Given for an input that is close to a distance: its values are held within ± this',
      min: 4,
      max: 1000,
    }),
  ),
};

type EditValues = Resolved<typeof PARAMETERS>;

/** With a limit, a brush keeps its distance for a metre, and then steepens so as to pass the limit by this far out. */
const LIMITED_MARGIN = 2;
/**
 * With none, it keeps its distance for this many metres or cells, whichever is more, so that coarse cells see its
 * shape.
 */
const MARGIN = { metres: 0.5, cells: 1.5 };
/** Further than this from its brush, in metres, no film is opened. It is within every margin. */
const FILM_REACH = 0.25;
/** About how many brushes are worth packing at once. */
const BRUSHES_AT_ONCE = 32;

/** How far from its brush an edit can change a value, at some spacing of samples. */
function marginOf({ limit }: EditValues, footprint: number): number {
  return limit === undefined ? Math.max(MARGIN.metres, MARGIN.cells * footprint) : LIMITED_MARGIN;
}

function digWithin(limit: Scalar, before: Scalar, distance: Scalar): Scalar {
  const steepened = max(distance, distance.sub(LIMITED_MARGIN - 1).mul(limit.mul(1.5)));
  return max(before, min(steepened.neg(), limit));
}

/** The value jumps at the margin, but only where it is deep in the solid on both sides. */
function digNear(margin: Scalar, before: Scalar, distance: Scalar): Scalar {
  return select(distance.lt(margin), max(before, distance.neg()), before);
}

/**
 * Where a brush abuts air, both are zero on the face that they share, which would stand as a wall of no thickness.
 * This is above zero there, and below the dug value wherever the two differ by more than the film. It rises with both,
 * so where they run flush the surface keeps its normal.
 */
function opening(before: Scalar, { distance, filmDepth }: BrushSample, film: Vec3): Scalar {
  const lesser = min(before, distance.neg());
  return min(min(lesser, lesser.mul(0.5)).add(film.components.reduce(max)), filmDepth);
}

const LAYOUT = { brushes: [BRUSH], limit: 'f32', margin: 'f32' } as const;

function edited(
  point: Vec3,
  { brushes, limit, margin }: Uniforms<typeof LAYOUT>,
  [input]: readonly Sampler[],
  values: EditValues,
  opensFilms = true,
): Scalar {
  const isLimited = values.limit !== undefined;
  const start = isLimited ? clamp(input(point), limit.neg(), limit) : input(point);
  const after = brushes.fold(start, (before, brush) => {
    // Filling is digging, with air and solid swapped.
    const [swapped, sample] = [before.mul(brush.sign), sampleBrush(point, brush)];
    const { distance } = sample;
    const dug = isLimited ? digWithin(limit, swapped, distance) : digNear(margin, swapped, distance);
    if (!opensFilms) return dug.mul(brush.sign);
    const opened = select(distance.lt(FILM_REACH), max(dug, opening(swapped, sample, brush.film)), dug);
    return opened.mul(brush.sign);
  });
  // Adding zero turns −0 into 0.
  return after.add(0);
}

function fallAwayFromEdits(values: EditValues, fall: Fall): Fall {
  return (from, to) => {
    const around = grown(hull({ min: from, max: from }, { min: to, max: to }), marginOf(values, 0) + SLACK);
    return values.edits.countIn(around) > 0 ? Infinity : fall(from, to);
  };
}

export const EDITS_NODE = nodeType({
  name: 'edits',
  meaning: 'The input, in metres, dug and filled by some brushes in order',
  parameters: PARAMETERS,
  arity: [1, 1],
  layout: LAYOUT,
  variant: ({ limit }) => `${limit !== undefined}`,
  pack(values, footprint, region) {
    const margin = marginOf(values, footprint);
    return { brushes: values.edits.brushesIn(grown(region, margin + SLACK)), limit: values.limit ?? 0, margin };
  },
  kernel: (point, uniforms, inputs, values) => edited(point, uniforms, inputs, values),
  attributes(sample, uniforms, inputs, values) {
    // A limited input is a cave world, which has one paint all the way through.
    if (values.limit !== undefined) return inputs[0].attributes(sample);
    // Ground that a brush only rests on is not dug.
    const isDug = edited(sample.point, uniforms, inputs, values, false).gt(inputs[0](sample.point));
    return inputs[0].attributes({ ...sample, buried: select(isDug, 1, sample.buried ?? 0) });
  },
  traits(values, { inputs: [{ traits }] }) {
    const { edits, limit } = values;
    const { endless, hasNoise, featureSize, nearDistance } = traits;
    if (limit === undefined)
      return {
        endless,
        hasNoise,
        featureSize: Math.min(featureSize, edits.thinnest / 2),
        fall: traits.fall && fallAwayFromEdits(values, traits.fall),
      };
    // A fill may lie outside the input's outer radius, so that is not kept.
    return { endless, hasNoise, nearDistance: nearDistance && { tolerance: nearDistance.tolerance } };
  },
  // Edits mostly lie along a surface, so their number grows with the square of a region's width.
  packingExtent: ({ edits, limit }, region) =>
    limit === undefined ? Math.sqrt(edits.countIn(region) / BRUSHES_AT_ONCE) : 0,
});

/** A field that edits can be made to. It has one shape with or without them, so the first dig compiles nothing. */
export function editable(field: Field, edits = EditLog.EMPTY, limit?: number): Field {
  return new Field(EDITS_NODE, Object.freeze({ edits, limit }), [field]);
}

/** These three take a field that `editable` made. */
export function editLogOf({ values }: Field): EditLog {
  return (values as EditValues).edits;
}

export function withEditLog({ values, inputs }: Field, edits: EditLog): Field {
  return editable(inputs[0], edits, (values as EditValues).limit);
}

export function editMargin({ values }: Field, footprint: number): number {
  return marginOf(values as EditValues, footprint) + SLACK;
}
