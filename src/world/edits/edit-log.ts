/**
 * An immutable list of edits, with an index of those that still shape the world. Neither adding one nor finding those
 * near a chunk depends on how many lie elsewhere, or on how many a later brush has covered.
 */
import { InputError, refusal, type Path } from '../../input/error.ts';
import type { Parameter } from '../../input/parameter.ts';
import type { Box } from '../../math/vector.ts';
import { countTouching, touching, withBrush, withoutInside, type Brush, type BrushTree } from './brush-tree.ts';
import { editSchema, packBrush, readEdit, type BrushRow, type Edit } from './brushes.ts';

export const MAX_EDITS = 100_000;

/** Its `order` is its index in the list. */
interface Entry extends Brush {
  readonly edit: Edit;
  readonly previous?: Entry;
}

type Index = BrushTree<Entry> | undefined;

/**
 * The last brush that holds a point decides whether it is solid, so those inside a later one can leave the index. That
 * moves no surface by more than a film, but can change values away from it. Fewer than this many cost next to nothing,
 * and so they stay.
 */
const LEAST_CROWD = 16;

/**
 * A worker is sent only the edits near a chunk that are still in the index, and indexes them again. None of those
 * covers a crowd of the others, so it drops nothing more, and gets the same field.
 */
function indexed(index: Index, entry: Entry): Index {
  const rest = index && withoutInside(index, entry);
  const covered = (index?.count ?? 0) - (rest?.count ?? 0);
  return withBrush(covered >= LEAST_CROWD ? rest : index, entry);
}

export class EditLog {
  static readonly EMPTY = new EditLog();

  private constructor(
    private readonly last?: Entry,
    private readonly index?: Index,
  ) {}

  get length(): number {
    return this.last ? this.last.order + 1 : 0;
  }

  /** The least thickness of any brush that still shapes the world. */
  get thinnest(): number {
    return this.index?.thinnest ?? Infinity;
  }

  /** `edits` must have been read already. */
  with(edits: readonly Edit[]): EditLog {
    if (this.length + edits.length > MAX_EDITS) {
      throw new InputError(`the world would have ${this.length + edits.length} edits; the limit is ${MAX_EDITS}`);
    }
    let { last, index } = this;
    for (const edit of edits) {
      const thickness = edit.brush === 'box' ? Math.min(...edit.size) : 2 * edit.radius;
      const { box, row } = packBrush(edit);
      last = { box, row, thickness, edit, order: last ? last.order + 1 : 0, previous: last };
      index = indexed(index, last);
    }
    return new EditLog(last, index);
  }

  /** The edits that still shape the world and whose brushes' boxes touch a region, in order. */
  editsIn(region: Box): Edit[] {
    return this.entriesIn(region).map(({ edit }) => edit);
  }

  brushesIn(region: Box): BrushRow[] {
    return this.entriesIn(region).map(({ row }) => row);
  }

  countIn(region: Box): number {
    return countTouching(this.index, region);
  }

  /** The boxes of the brushes that only one of two logs has. The cost follows how much they differ. */
  differences(other: EditLog): Box[] {
    const boxes: Box[] = [];
    let [mine, theirs] = [this.last, other.last];
    while (mine !== theirs) {
      const isMineLater = (mine?.order ?? -1) >= (theirs?.order ?? -1);
      const later = (isMineLater ? mine : theirs) as Entry;
      boxes.push(later.box);
      if (isMineLater) mine = later.previous;
      else theirs = later.previous;
    }
    return boxes;
  }

  toJSON(): Edit[] {
    const edits: Edit[] = [];
    for (let entry = this.last; entry; entry = entry.previous) edits.push(entry.edit);
    return edits.reverse();
  }

  private entriesIn(region: Box): Entry[] {
    return touching(this.index, region).sort((a, b) => a.order - b.order);
  }
}

export function readEdits(given: unknown, path: Path): Edit[] {
  if (!Array.isArray(given) || given.length > MAX_EDITS)
    throw refusal(path.length > 0 ? path : ['edits'], given, EDIT_LOG.allowed);
  return Array.from(given as unknown[], (edit, at) => readEdit(edit, [...path, at]));
}

export const EDIT_LOG: Parameter<EditLog> = {
  meaning: 'What has been dug and filled, in order',
  allowed: `a list of at most ${MAX_EDITS} edits`,
  get schema() {
    return { type: 'array', items: editSchema(), maxItems: MAX_EDITS };
  },
  read: (given: unknown = [], parent: Path, key: string | number): EditLog =>
    given instanceof EditLog ? given : EditLog.EMPTY.with(readEdits(given, [...parent, key])),
};
