// Turning finished edits into regions, so that an island costs what shows on it and not what was done to it.
import { mintId } from '../../../core/random.ts';
import { boxesMeet, EVERYWHERE } from '../../../space/box.ts';
import { commonPolygon, discPolygon, polygonWithout } from '../../../space/clipping.ts';
import { discAt, encloses, touches, type Disc } from '../../../space/disc.ts';
import { cornersOf, type Polygon } from '../../../space/polygon.ts';
import {
  holdsOn,
  LAYERS,
  type Edit,
  type Hold,
  type Island,
  type Layer,
  type LimboWorld,
  type Tile,
} from '../state.ts';
import { cutFrom, eachLayerLeft, instantEdit, passedBy, pendingIn } from './edits.ts';
import { filledYd } from './land.ts';
import { cornersOfTiles, discOfRegion, isSamePaint, paintOf, regionsIn, type Paint } from './regions.ts';
import { boxOfShape, reachYd } from './shapes.ts';
import { localDisc } from './terrain.ts';
import { paintedOver, paintedUnder, withoutPaint } from './tiles.ts';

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

/** Gives a layer other tiles. */
export function setTiles(island: Island, layer: Layer, tiles: readonly Tile[]): void {
  if (tiles !== island.tiles[layer]) island.tiles = { ...island.tiles, [layer]: tiles };
}

/**
 * Sinks each finished edit through those that are older, cutting them as it passes, and bakes it once it is lowest. The
 * terrain is the same after every step, so the work can stop at any.
 */
export function bakeEdits(world: LimboWorld, island: Island, mostCorners = CORNERS_A_SECOND): void {
  if (!pendingIn(island.edits).unbaked) return;
  const edits = [...island.edits];
  const holds = holdsOn(world, island);
  let corners = 0;
  for (let rank = 0; rank < edits.length && corners < mostCorners; rank++) {
    const edit = edits[rank];
    if (!edit || edit.hold !== null || edit.feature || edit.shaper === null) continue;
    const reached = reachedBy(edit);
    const box = boxOfShape(edit);
    const passed: Edit[] = [];
    let below = rank;
    for (; below > 0 && corners < mostCorners; below--) {
      let older = edits[below - 1] ?? null;
      for (const [layer, cut] of reached) {
        if (!older?.[layer] || !boxesMeet(boxOfShape(older), box)) continue;
        corners += cornersOf(cut) + cornersOf(older.left?.[layer] ?? []);
        older = cutFrom(older, cut, [layer]);
      }
      if (older) passed.push(older);
    }
    edits.splice(below, rank + 1 - below, ...(below > 0 ? [edit] : []), ...passed.reverse());
    if (below > 0) break;
    rank = passed.length - 1;
    for (const [layer, each] of reached) {
      const paint = paintOf(layer, edit[layer] ?? 'none', edit.shaper);
      const before = island.tiles[layer];
      const isImplied = isSamePaint(paint, impliedPaint(holds, layer, world.tick));
      setTiles(island, layer, paintedOver(before, each, isImplied ? undefined : paint));
      if (isImplied) island.solid = { ...island.solid, [layer]: [] };
      const untouched = new Set(before);
      corners += cornersOf(each) + 2 * cornersOfTiles(island.tiles[layer].filter((tile) => !untouched.has(tile)));
    }
  }
  island.edits = edits;
}

/** What the holds' own fills make of all the ground under them, if they agree and have finished spreading. */
export function impliedPaint(holds: readonly Hold[], layer: Layer, tick: number): Paint | undefined {
  const paints = holds.map((hold) =>
    filledYd(hold, layer, tick) < hold.radiusYd ? undefined : paintOf(layer, hold.fill[layer], hold.holder),
  );
  return paints.every((each) => each && isSamePaint(each, paints[0])) ? paints[0] : undefined;
}

/** Drops the regions that say only what the holds' own fills say, so that a plain island has none. */
export function absorbFills(world: LimboWorld, island: Island): void {
  for (const layer of LAYERS) {
    const before = island.tiles[layer];
    const implied = before.length > 0 && impliedPaint(holdsOn(world, island), layer, world.tick);
    if (implied) setTiles(island, layer, withoutPaint(before, implied));
    if (island.tiles[layer] !== before) island.solid = { ...island.solid, [layer]: [] };
  }
}

/** Whether a fill that is yet to be baked has come to every point of a disc. */
const hides = (fill: Edit, layer: Layer, disc: Disc, tick: number): boolean =>
  Boolean(fill[layer]) &&
  !fill.feature &&
  !fill.stroke &&
  !fill.left &&
  !fill.avoids &&
  encloses(fill.disc, disc) &&
  encloses(discAt(fill.origin, reachYd(fill.spread, tick)), disc);

/** Bakes the ground that each hold's own fill has made, so that it stays as it is when the holds change. */
export function fixFills(world: LimboWorld, island: Island, layers: readonly Layer[] = LAYERS): void {
  const { tick } = world;
  const holds = holdsOn(world, island).map((hold) => ({ hold, disc: localDisc(world, hold) }));
  const { spreading } = pendingIn(island.edits);
  for (const layer of layers) {
    holds.forEach(({ hold, disc: whole }, rank) => {
      const disc = discAt(whole, filledYd(hold, layer, tick));
      const solid = island.solid[layer];
      if (disc.radiusYd === 0 || solid.some((each) => encloses(each, disc))) return;
      if (spreading.some((edit) => hides(edit, layer, disc, tick))) return;
      const unfilled = holds
        .slice(0, rank)
        .filter((higher) => touches(higher.disc, disc) && !solid.some((each) => encloses(each, higher.disc)));
      if (unfilled.some((higher) => encloses(higher.disc, disc))) return;
      let polygon = discPolygon(disc);
      for (const higher of unfilled)
        if (polygon.length > 0) polygon = polygonWithout(polygon, discPolygon(higher.disc));
      setTiles(
        island,
        layer,
        paintedUnder(island.tiles[layer], polygon, paintOf(layer, hold.fill[layer], hold.holder)),
      );
      if (unfilled.length === 0)
        island.solid = { ...island.solid, [layer]: [...solid.filter((each) => !encloses(disc, each)), disc] };
    });
  }
}

/** An island's regions as finished edits, to be laid over another island and baked into it. */
export function unbaked(world: LimboWorld, island: Island): Edit[] {
  const [hold] = holdsOn(world, island);
  return LAYERS.flatMap((layer) =>
    regionsIn(island.tiles[layer], EVERYWHERE).map((region) => {
      const { substance, shaper = hold?.holder ?? island.id, polygon } = region;
      const edit = instantEdit(mintId(world, island.id), discOfRegion(region), { [layer]: substance }, shaper);
      return { ...edit, left: { [layer]: polygon } };
    }),
  );
}
