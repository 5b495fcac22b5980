/**
 * An immutable list of edits, indexed by a loose octree. Adding one copies a single path from the root,
 * so neither that nor finding those near a chunk depends on how many lie elsewhere.
 */
import { InputError, refusal, type Path } from '../../input/error.ts';
import type { Parameter } from '../../input/parameter.ts';
import { hull, overlaps, type Box } from '../../math/vector.ts';
import { editSchema, packBrush, readEdit, type BrushRow, type Edit } from './brushes.ts';

export const MAX_EDITS = 100_000;

interface Entry {
  readonly box: Box;
  readonly row: BrushRow;
  readonly edit: Edit;
  /** Its index in the list. */
  readonly order: number;
  /** The least thickness of its brush and of all before it. */
  readonly thinnest: number;
  readonly previous?: Entry;
}

interface Branch {
  /** Holds the box of every entry here and below. */
  readonly box: Box;
  readonly entries?: Held;
  readonly children: readonly (Branch | undefined)[];
}

interface Held {
  readonly entry: Entry;
  readonly next?: Held;
}

/** The root's side, in metres. It is centred on the origin, and holds the whole world. */
const ROOT_SIDE = 1 << 18;
const LEAST_SIDE = 16;

/** An entry sinks towards its centre until a cell is no wider than it is. */
function inserted(branch: Branch | undefined, entry: Entry, side: number): Branch {
  const { min, max } = entry.box;
  const { box = entry.box, entries, children = [] } = branch ?? {};
  const grown = { box: hull(box, entry.box), entries, children };
  if (side <= Math.max(LEAST_SIDE, ...max.map((high, axis) => high - min[axis])))
    return { ...grown, entries: { entry, next: entries } };
  const half = (axis: number): number => (Math.floor((min[axis] + max[axis] + ROOT_SIDE) / side) & 1) << axis;
  const [octant, copies] = [half(0) | half(1) | half(2), [...children]];
  copies[octant] = inserted(children[octant], entry, side / 2);
  return { ...grown, children: copies };
}

function collect(branch: Branch | undefined, region: Box, found: Entry[]): Entry[] {
  if (!branch || !overlaps(branch.box, region)) return found;
  for (let held = branch.entries; held; held = held.next) if (overlaps(held.entry.box, region)) found.push(held.entry);
  for (const child of branch.children) collect(child, region, found);
  return found;
}

export class EditLog {
  static readonly EMPTY = new EditLog();

  private constructor(
    private readonly last?: Entry,
    private readonly root?: Branch,
  ) {}

  get length(): number {
    return this.last ? this.last.order + 1 : 0;
  }

  /** The least thickness of any brush. */
  get thinnest(): number {
    return this.last?.thinnest ?? Infinity;
  }

  /** `edits` must have been read already. */
  with(edits: readonly Edit[]): EditLog {
    if (this.length + edits.length > MAX_EDITS) {
      throw new InputError(`the world would have ${this.length + edits.length} edits; the limit is ${MAX_EDITS}`);
    }
    let { last, root } = this;
    for (const edit of edits) {
      const thickness = edit.brush === 'box' ? Math.min(...edit.size) : 2 * edit.radius;
      const thinnest = Math.min(thickness, last?.thinnest ?? Infinity);
      last = { ...packBrush(edit), edit, thinnest, order: last ? last.order + 1 : 0, previous: last };
      root = inserted(root, last, ROOT_SIDE);
    }
    return new EditLog(last, root);
  }

  /** The edits whose brushes' boxes touch a region, in order. */
  editsIn(region: Box): Edit[] {
    return this.entriesIn(region).map(({ edit }) => edit);
  }

  brushesIn(region: Box): BrushRow[] {
    return this.entriesIn(region).map(({ row }) => row);
  }

  countIn(region: Box): number {
    return collect(this.root, region, []).length;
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
    return collect(this.root, region, []).sort((a, b) => a.order - b.order);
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
