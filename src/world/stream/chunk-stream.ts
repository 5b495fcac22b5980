/**
 * Keeps the chunks around some viewers meshed. What is shown is always part of one balanced tree, with the seams that
 * the tree calls for. It moves towards what the viewers want by small steps: showing a leaf, splitting or merging
 * some of one level, or remeshing those that an edit reaches. A step waits only for its own chunks, and then shows all at once.
 */
import { addScaled, grown, length, overlaps, type Box, type Vector3 } from '../../math/vector.ts';
import type { Chunk } from '../../mesh/chunk/chunk.ts';
import { CHUNK_CELLS, chunkBox, isWithin, sampledBox } from '../../mesh/chunk/place.ts';
import { horizonWithin, isTight, recoveredDetail, recoveredHorizon, thinnedDetail, type Allowance } from './budget.ts';
import { changeOf, groupSize, needOf, type Change } from './changes.ts';
import { ChunkJobs, type ChunkCounts, type ChunkRunner, type Need, type Opening } from './jobs.ts';
import { childrenOf, ChunkTree, parentOf, type Slot } from './octree.ts';
import { RemeshQueue } from './remesh-queue.ts';
import { distanceTo, isInView, ringsAround, rootsOfBody, topLevel, type Body, type View } from './rings.ts';
import { Shown, type Swap } from './shown.ts';

export interface StreamSettings extends Allowance {
  readonly voxel: number;
  /** How far the field goes along each axis. */
  readonly reach: number;
  /** The most jobs to have running. */
  readonly width: number;
  readonly opening?: Opening;
  /** Present for a planet. It is shown whole in the first swap and ever after, and refined from there. */
  readonly body?: Body;
  /** About how far from a point there is no surface. Zero unless given. */
  readonly clearanceAt?: (point: Vector3) => number;
  /** How far outside its box a change can alter a chunk of some level. Nothing unless given. */
  readonly marginAt?: (level: number) => number;
  readonly onSwap?: (swap: Swap) => void;
}

export interface StreamStats extends Readonly<ChunkCounts> {
  /** The chunks with triangles that are shown now. */
  readonly shown: number;
  /** Of the meshes that are shown or wait for their swap. */
  readonly bytes: number;
  /** How far chunks are shown: `distance`, unless the budget has drawn it in. */
  readonly horizon: number;
}

interface Step {
  /** To toggle a slot is to split or merge it. */
  readonly kind: 'show' | 'toggle';
  readonly slot: Slot;
  readonly distance: number;
  /** A slot that stood in its way when it was last tried, and the state that it was in. */
  blocker?: { readonly key: string; readonly isSplit: boolean };
}

export class ChunkStream {
  readonly #settings: StreamSettings;
  readonly #tree: ChunkTree;
  readonly #jobs: ChunkJobs;
  readonly #shown = new Shown();
  readonly #remeshes = new RemeshQueue();
  #runner: ChunkRunner;
  #view: View;
  #roots: readonly Slot[] = [];
  /** Nearest first. */
  #agenda = new Set<Step>();
  /** The steps that wait to be taken together, by their level and kind. They hold until what is shown changes. */
  readonly #groups = new Map<string, { readonly steps: readonly Step[]; readonly change: Change }>();
  #nextView?: View;
  /** Since the horizon was last drawn in. */
  #hasMoved = false;
  #isScheduled = false;
  #end?: { readonly reason: unknown };
  #waiters: { resolve(): void; reject(reason: unknown): void }[] = [];

  constructor(runner: ChunkRunner, settings: StreamSettings) {
    const { voxel, detail, distance, width, opening, body } = settings;
    this.#settings = settings;
    this.#runner = runner;
    this.#tree = new ChunkTree(body ? topLevel(CHUNK_CELLS * voxel, body.outerRadius) : topLevel(detail, distance));
    this.#view = { viewers: [], voxel, detail, horizon: distance, body };
    this.#jobs = new ChunkJobs({
      voxel,
      width,
      opening,
      onResult: (): void => this.#guarded(() => this.#advance()),
      onFailure: (error): void => this.#stop(error),
    });
  }

  /** Moves of less than a quarter of a chunk cost nothing. */
  update(viewers: readonly Vector3[]): void {
    if (this.#end) throw this.#end.reason;
    const view = this.#nextView ?? this.#view;
    const { voxel } = this.#settings;
    const isNear = (old: Vector3, at: number): boolean =>
      length(addScaled(old, viewers[at], -1)) < (CHUNK_CELLS * voxel) / 4;
    if (viewers.length === view.viewers.length && view.viewers.every(isNear)) return;
    this.#hasMoved = true;
    const detail = recoveredDetail(this.#settings, this.#view, this.#bytes);
    this.#nextView = { ...view, viewers, horizon: this.#recoveredHorizon(), detail };
    this.#schedule();
  }

  /** Takes up a field that differs from the last only inside some boxes. */
  change(runner: ChunkRunner, boxes: readonly Box[]): void {
    if (this.#end) throw this.#end.reason;
    this.#runner = runner;
    for (const box of boxes) {
      const leaves = this.#tree.leavesReading(box, this.#roots, (slot) => this.#readBy(slot));
      this.#remeshes.add(
        box,
        leaves.filter((leaf) => this.#shown.has(leaf)),
      );
    }
    // An edit may have put a surface in what was open air.
    if (this.#view.clearance) this.#nextView ??= this.#view;
    this.#jobs.dropWhere((slot, name) => {
      const region = this.#readBy(slot);
      return !name.startsWith('batch') && boxes.some((box) => overlaps(box, region));
    });
    this.#schedule();
  }

  stats(): StreamStats {
    return { ...this.#jobs.counts, shown: this.#shown.chunks.length, bytes: this.#bytes, horizon: this.#view.horizon };
  }

  /** The chunks in view that were proven to hold no surface. */
  skipped(): Chunk[] {
    return [...this.#shown.leaves.values()].map(({ chunk }) => chunk).filter(({ verdict }) => verdict !== 'mixed');
  }

  settled(): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.#end) throw this.#end.reason;
      this.#waiters.push({ resolve, reject });
      this.#schedule();
    });
  }

  dispose(): void {
    this.#stop(new Error('this stream has been disposed'));
    for (const { need } of this.#shown.leaves.values()) this.#shown.hide(need.slot);
    this.#deliver();
  }

  get #bytes(): number {
    return this.#shown.bytes + this.#jobs.bytes;
  }

  #readBy(slot: Slot): Box {
    const { voxel, marginAt } = this.#settings;
    return grown(sampledBox(slot, voxel), marginAt?.(slot.level) ?? 0);
  }

  #stop(reason: unknown): void {
    this.#end ??= { reason };
    this.#jobs.dropWhere(() => true);
    for (const waiter of this.#waiters.splice(0)) waiter.reject(reason);
  }

  #guarded(action: () => void): void {
    try {
      if (!this.#end) action();
    } catch (error) {
      this.#stop(error);
    }
  }

  /** The user's calls never work at once, so they may be made from within `onSwap`. */
  #schedule(): void {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    void Promise.resolve().then(() => {
      this.#isScheduled = false;
      this.#guarded(() => this.#advance());
    });
  }

  #deliver(): void {
    const swap = this.#shown.takeSwap();
    if (swap) this.#settings.onSwap?.(swap);
  }

  /** Tells whether the body, if there is one, is now shown. */
  #showBody(): boolean {
    if (!this.#view.body || this.#shown.leaves.size > 0 || !this.#nextView) return true;
    const needs = rootsOfBody(this.#tree).map((slot) => needOf(slot, this.#tree));
    this.#jobs.beginRound();
    const isShown = this.#replace([], needs);
    this.#jobs.endRound();
    this.#deliver();
    return isShown;
  }

  #advance(): void {
    if (!this.#showBody() || this.#end) return;
    if (this.#nextView) this.#plan(this.#nextView);
    this.#nextView = undefined;
    this.#keepBudget();
    do this.#jobs.beginRound();
    while (this.#remesh() || this.#takeSteps());
    this.#jobs.endRound();
    if (this.#jobs.isIdle && this.#recoveredHorizon() > this.#view.horizon) {
      this.#nextView = { ...this.#view, horizon: this.#recoveredHorizon() };
      this.#schedule();
    }
    const detail = thinnedDetail(this.#view);
    if (this.#jobs.isIdle && this.#isTight && this.#agenda.size > 0 && detail !== undefined) {
      this.#nextView = { ...this.#view, detail };
      this.#schedule();
    }
    this.#deliver();
    if (this.#jobs.isIdle && !this.#isScheduled) for (const waiter of this.#waiters.splice(0)) waiter.resolve();
  }

  #isInView(slot: Slot): boolean {
    const { voxel, reach } = this.#settings;
    return isInView(slot, this.#view) && isWithin(chunkBox(slot, voxel), reach);
  }

  #plan(wanted: View): void {
    const { clearanceAt } = this.#settings;
    const view = clearanceAt ? { ...wanted, clearance: Math.min(...wanted.viewers.map(clearanceAt)) } : wanted;
    this.#view = view;
    this.#groups.clear();
    for (const { need } of this.#shown.leaves.values()) if (!this.#isInView(need.slot)) this.#shown.hide(need.slot);
    this.#jobs.dropWhere((slot) => !this.#isInView(slot));

    const [tree, rings] = [this.#tree, ringsAround(view, this.#tree)];
    const splits = [...rings.splits.values()].filter(({ key }) => !tree.splits.has(key));
    const merges = [...tree.splits.values()].filter(({ key }) => !rings.splits.has(key));
    // Where nothing is shown the tree can change at once, so a first view is meshed only at its final levels.
    const toggles = [...splits.sort((a, b) => b.level - a.level), ...merges.sort((a, b) => a.level - b.level)].filter(
      (slot) => {
        if (
          !tree.canToggle(slot) ||
          childrenOf(slot, 1)
            .concat(slot)
            .some((near) => this.#shown.has(near))
        )
          return true;
        tree.toggle(slot);
        return false;
      },
    );
    const blanks = rings.leaves.filter((slot) => !this.#shown.has(slot) && this.#isInView(slot));
    const steps = (kind: Step['kind'], slots: Slot[]): Step[] =>
      slots.map((slot) => ({ kind, slot, distance: distanceTo(slot, view) }));
    const agenda = [...steps('toggle', toggles), ...steps('show', blanks)];
    this.#agenda = new Set(agenda.sort((a, b) => a.distance - b.distance));
    this.#roots = rings.roots;
  }

  #keepBudget(): void {
    const { budget } = this.#settings;
    if (this.#bytes > budget) this.#jobs.dropSpares();
    if (this.#bytes <= budget || this.#view.body) return;
    this.#hasMoved = false;
    const held = [...this.#shown.chunks, ...this.#jobs.chunks];
    this.#plan({ ...this.#view, horizon: horizonWithin(this.#settings, this.#view, held) });
  }

  #recoveredHorizon(): number {
    return this.#hasMoved ? recoveredHorizon(this.#settings, this.#view, this.#bytes) : this.#view.horizon;
  }

  get #isTight(): boolean {
    return isTight(this.#settings, this.#view, this.#shown.bytes);
  }

  /** Tells whether any batch was finished. */
  #remesh(): boolean {
    this.#remeshes.begin(this.#runner);
    const nearest = (leaves: Map<string, Slot>): number =>
      [...leaves.values()].reduce((least, leaf) => Math.min(least, distanceTo(leaf, this.#view)), Infinity);
    const batches = [...this.#remeshes.begun].map((batch) => ({ batch, distance: nearest(batch.leaves) }));
    for (const { batch } of batches.sort((a, b) => a.distance - b.distance)) {
      if (this.#jobs.isFull) break;
      const needs = [...batch.leaves.keys()].flatMap((key) => this.#shown.leaves.get(key)?.need ?? []);
      const own = needs.map((need) => ({ ...need, name: `batch ${batch.id} ${need.name}` }));
      const chunks = this.#jobs.take(own, batch.runner);
      chunks?.forEach((chunk, at) => this.#shown.show(needs[at], chunk));
      if (chunks) return this.#remeshes.begun.delete(batch);
    }
    return false;
  }

  /** Tells whether the tree changed, which may have changed what the nearer steps need. */
  #takeSteps(): boolean {
    for (const step of this.#agenda) {
      if (this.#jobs.isFull) break;
      const { kind, slot } = step;
      if (this.#isBlocked(step)) continue;
      if (kind === 'toggle') {
        if (this.#isTight && !this.#tree.splits.has(slot.key)) continue;
        if (this.#toggle(step)) return true;
      } else if (this.#shown.has(slot) || this.#replace([], [needOf(slot, this.#tree)])) this.#agenda.delete(step);
    }
    return false;
  }

  /** After a long move, thousands of steps wait through thousands of rounds. So each remembers what it waits for. */
  #isBlocked(step: Step): boolean {
    const [tree, { kind, slot, blocker }] = [this.#tree, step];
    if (blocker && tree.splits.has(blocker.key) === blocker.isSplit) return true;
    const unready = (): Slot | undefined =>
      tree.isLeaf(slot) ? undefined : tree.splits.has(slot.key) ? slot : parentOf(slot);
    const found = kind === 'toggle' ? tree.blockerOf(slot) : unready();
    step.blocker = found && { key: found.key, isSplit: tree.splits.has(found.key) };
    return found !== undefined;
  }

  /** Takes a step along with those like it, since one by one they would remesh the seams between them many times. */
  #toggle(step: Step): boolean {
    const tree = this.#tree;
    const isLike = (other: Step): boolean =>
      other.kind === 'toggle' &&
      other.slot.level === step.slot.level &&
      tree.splits.has(other.slot.key) === tree.splits.has(step.slot.key) &&
      !this.#isBlocked(other);
    const name = `${step.slot.level} ${tree.splits.has(step.slot.key)}`;
    const known = this.#groups.get(name);
    if (known && known.steps[0] !== step) return false;
    const steps = known?.steps ?? [...this.#agenda].filter(isLike).slice(0, groupSize(this.#settings.budget));
    const slots = steps.map(({ slot }) => slot);
    const change = known?.change ?? changeOf(slots, tree, this.#shown, (slot) => this.#isInView(slot));
    this.#groups.set(name, { steps, change });
    if (!this.#replace(change.old, change.needs)) return false;
    for (const slot of slots) tree.toggle(slot);
    for (const taken of steps) this.#agenda.delete(taken);
    return true;
  }

  #replace(old: readonly Slot[], needs: readonly Need[]): boolean {
    const isEdited = (slot: Slot): boolean => this.#remeshes.reaches(this.#readBy(slot));
    if (!this.#remeshes.isEmpty && needs.some(({ slot }) => isEdited(slot))) return false;
    const kept = needs.map((need) => this.#shown.provenFor(need));
    const asked = needs.filter((_, at) => !kept[at]);
    const chunks = this.#jobs.take(asked, this.#runner)?.reverse();
    if (!chunks) return false;
    for (const slot of old) this.#shown.hide(slot);
    needs.forEach((need, at) => this.#shown.show(need, kept[at] ?? (chunks.pop() as Chunk)));
    this.#groups.clear();
    return true;
  }
}
