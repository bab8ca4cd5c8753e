// Turning finished edits into regions, so that an island costs what shows on it and not what was done to it.
import type { Steps } from '../../../core/steps.ts';
import { boxesMeet } from '../../../space/box.ts';
import { commonPolygon, discPolygon, polygonWithout } from '../../../space/clipping.ts';
import { discAt, encloses } from '../../../space/disc.ts';
import { cornersOf, type Polygon } from '../../../space/polygon.ts';
import { holdsOn, LAYERS, type Displaced, type Edit, type Island, type Layer, type LimboWorld } from '../state.ts';
import { openShapingOf, reviseDisplaced } from './displaced.ts';
import { cutFrom, eachLayerLeft, passedBy, pendingIn } from './edits.ts';
import { impliedPaint, setTiles, takeTiles } from './fills.ts';
import { cornersOfTiles, isSamePaint, paintOf } from './regions.ts';
import { boxOfShape } from './shapes.ts';
import { paintedOver } from './tiles.ts';

/** About how many corners an island may clip in one second. What is left waits, and acts the same meanwhile. */
const CORNERS_A_SECOND = 8000;

/** The polygon that a finished edit has come to, in each of its layers. */
export function reachedBy(edit: Edit): [Layer, Polygon][] {
  const frontYd = edit.spread.fromYd;
  const farthest = edit.stroke?.path.map((point) => discAt(point, edit.stroke?.halfYd ?? 0)) ?? [edit.disc];
  const bounds = [edit.disc, discAt(edit.origin, frontYd)].filter(
    // A hold that has shrunk leaves its fill a smaller disc than the one that `left` was cut from.
    (bound) => farthest.some((disc) => !encloses(bound, disc)) || (bound === edit.disc && edit.left && !edit.stroke),
  );
  const passed = (edit.avoids ?? []).map((each) => passedBy(edit, each, frontYd));
  const reached = (left: Polygon): Polygon =>
    passed.reduce(polygonWithout, bounds.map(discPolygon).reduce(commonPolygon, left));
  return eachLayerLeft(edit, LAYERS, reached).map(([layer, , polygon]) => [layer, polygon]);
}

/**
 * Sinks each finished edit through those that are older, cutting them as it passes, and bakes it once it is lowest. The
 * terrain is the same after every step, so the work can stop at any.
 */
export function* bakeEdits(world: LimboWorld, island: Island, mostCorners = CORNERS_A_SECOND): Steps<void> {
  const { unbaked } = pendingIn(island.edits);
  if (unbaked.length === 0) return;
  const holds = holdsOn(world, island);
  const revocable = new Set(holds.flatMap((hold) => openShapingOf(hold)?.pieces ?? []));
  if (unbaked.every(({ id }) => revocable.has(id))) return;
  const edits = [...island.edits];
  let corners = 0;
  for (let rank = 0; rank < edits.length && corners < mostCorners; rank++) {
    const edit = edits[rank];
    if (!edit || edit.hold !== null || edit.feature || edit.shaper === null || revocable.has(edit.id)) continue;
    const reached = reachedBy(edit);
    const cutUnder = ({ built, over }: Displaced): Edit | null =>
      over.includes(edit.id)
        ? built
        : reached.reduce<Edit | null>((left, [layer, cut]) => left && cutFrom(left, cut, [layer]), built);
    if (revocable.size > 0) reviseDisplaced(world, island, cutUnder);
    const box = boxOfShape(edit);
    const passed: Edit[] = [];
    let below = rank;
    for (; below > 0 && corners < mostCorners; below--) {
      let older = edits[below - 1] ?? null;
      for (const [layer, cut] of reached) {
        if (!older?.[layer] || !boxesMeet(boxOfShape(older), box)) continue;
        corners += cornersOf(cut) + cornersOf(older.left?.[layer] ?? []);
        older = cutFrom(older, cut, [layer]);
        yield;
      }
      if (older) passed.push(older);
    }
    edits.splice(below, rank + 1 - below, ...(below > 0 ? [edit] : []), ...passed.reverse());
    if (below > 0) break;
    rank = passed.length - 1;
    for (const [layer, each] of reached) {
      const paint = paintOf(layer, edit[layer] ?? 'none', edit.shaper);
      const before = island.tiles[layer];
      if (isSamePaint(paint, impliedPaint(holds, layer, world.tick)))
        takeTiles(island, layer, yield* paintedOver(before, each));
      else setTiles(island, layer, yield* paintedOver(before, each, paint));
      const untouched = new Set(before);
      corners += cornersOf(each) + 2 * cornersOfTiles(island.tiles[layer].filter((tile) => !untouched.has(tile)));
    }
  }
  island.edits = edits;
}
