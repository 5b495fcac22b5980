/** Finds where each virtual register is needed, and drops the steps whose results never are. */
import type { Block, Step, Virtual } from './listing.ts';

/** A loop that the backward walk is inside. */
interface Loop {
  readonly block: Block;
  /** The values from outside it that it reads. */
  readonly captured: Set<Virtual>;
}

function isInside(value: Virtual, block: Block): boolean {
  let inner: Block | undefined = value.block;
  while (inner && inner !== block) inner = inner.parent;
  return inner === block;
}

/**
 * Fills in the `uses` of every value, and gives the steps with a gap for each that is dead. A value that a loop reads
 * from outside is needed again on its next round, so it also counts as used where the loop closes.
 */
export function findUses(steps: readonly Step[]): (Step | undefined)[] {
  const live: (Step | undefined)[] = [...steps];
  const loops: Loop[] = [];

  const note = (value: Virtual, at: number): void => {
    if (!value.uses) value.lastUse = at;
    if (value.uses?.at !== at) value.uses = { at, next: value.uses };
  };
  const use = (value: Virtual | undefined, at: number): void => {
    if (!value) return;
    // The walk goes backward, so the outer loops, which close later, are noted first.
    let first = loops.length;
    while (first > 0 && !isInside(value, loops[first - 1].block) && !loops[first - 1].captured.has(value)) first--;
    for (let depth = first; depth < loops.length; depth++) {
      loops[depth].captured.add(value);
      note(value, loops[depth].block.closedAt);
    }
    note(value, at);
  };

  for (let at = steps.length - 1; at >= 0; at--) {
    const step = steps[at];
    const { block } = step;
    if (step.kind === 'open') {
      if (block.isLoop) loops.pop();
    } else if (step.kind === 'close') {
      if (block.isLoop) loops.push({ block, captured: new Set() });
      for (const { phi, next } of block.carried) {
        phi.replacedAt = at;
        use(phi, at);
        use(next, at);
      }
    } else if (step.result && !step.result.uses) {
      live[at] = undefined;
    } else {
      use(step.into, at);
      use(step.first, at);
      use(step.last, at);
      use(step.mask, at);
    }
  }
  return live;
}
