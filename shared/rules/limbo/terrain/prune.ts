// Drops fills that no longer make any difference, so that an island that is fought over for hours stays small.
import { removeWhere } from '../../../core/collections.ts';
import { anyCovers, covers, probePoints, sameDisc, type Disc } from '../../../space/disc.ts';
import type { Point } from '../../../space/vector.ts';
import { LAYERS, type Edit, type Island, type Layer, type LimboWorld } from '../state.ts';
import { circlesOf, hasReached } from './land.ts';
import { localDiscs } from './terrain.ts';

/** The work grows with the cube of the circles, so it is done every few fills, and not at all on an intricate island. */
const FILLS_BETWEEN_PRUNINGS = 8;
const MOST_CIRCLES = 120;

const isSettled = ({ feature, stroke, hold, shaper }: Edit): boolean =>
  !feature && !stroke && hold === null && shaper !== null;

/** Who made a medium matters to an Anarch, unless it is air. */
const alike = (a: Edit, b: Edit, layer: Layer): boolean =>
  a[layer] === b[layer] && (layer === 'ground' || a.medium === 'air' || a.shaper === b.shaper);

/** Each different pile of edits that lies at any of the points. */
function stacksAt(edits: Edit[], probes: Point[], tick: number): Edit[][] {
  const stacks = new Map<string, Edit[]>();
  const settled = edits.map(isSettled);
  for (const point of probes) {
    let key = '';
    const stack = edits.filter((edit, index) => {
      // An unsettled edit may yet come to any part of its disc, or go from it.
      const lies = settled[index] ? hasReached(edit, point, tick) : covers(edit.disc, point);
      if (lies) key += `${index} `;
      return lies;
    });
    stacks.set(key, stack);
  }
  return [...stacks.values()];
}

function pruneLayer(edits: Edit[], layer: Layer, stacks: Edit[][]): void {
  for (const edit of edits.filter((each) => each[layer] && isSettled(each))) {
    const shows = stacks.some((stack) => {
      if (stack.findLast((each) => each[layer] && isSettled(each)) !== edit) return false;
      const under = stack.slice(0, stack.indexOf(edit)).findLast((each) => each[layer]);
      return !(under && isSettled(under) && alike(edit, under, layer));
    });
    if (!shows) delete edit[layer];
  }
}

/** Call it only once the edits are cut back to the holds, since it takes no account of ground outside them. */
export function pruneEdits(world: LimboWorld, island: Island): void {
  const settledCount = (): number => island.edits.filter(isSettled).length;
  island.prunedTo = Math.min(island.prunedTo, settledCount());
  if (settledCount() < island.prunedTo + FILLS_BETWEEN_PRUNINGS) return;
  const holds = localDiscs(world, island);
  const circles: Disc[] = [];
  for (const circle of [
    ...holds,
    ...island.edits.flatMap((edit) => (isSettled(edit) ? circlesOf(edit, world.tick) : [edit.disc])),
  ]) {
    if (circles.length <= MOST_CIRCLES && circle.radiusYd > 0 && !circles.some((other) => sameDisc(other, circle)))
      circles.push(circle);
  }
  if (circles.length <= MOST_CIRCLES) {
    const probes = probePoints(circles).filter((point) => anyCovers(holds, point));
    const stacks = stacksAt(island.edits, probes, world.tick);
    for (const layer of LAYERS) pruneLayer(island.edits, layer, stacks);
    removeWhere(island.edits, ({ ground, medium }) => !ground && !medium);
  }
  island.prunedTo = settledCount();
}
