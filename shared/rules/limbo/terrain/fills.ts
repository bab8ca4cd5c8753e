// The holds' own fills, which lie under an island's tiles and follow their holders. They are baked only while the ground
// would otherwise change with the holds.
import type { Steps } from '../../../core/steps.ts';
import { discPolygon, discWithout } from '../../../space/clipping.ts';
import { anyEncloses, discAt, encloses, touches, type Disc } from '../../../space/disc.ts';
import type { Polygon } from '../../../space/polygon.ts';
import {
  holderOf,
  holdsOn,
  LAYERS,
  type Edit,
  type Hold,
  type Island,
  type Layer,
  type LimboWorld,
  type Tile,
} from '../state.ts';
import { pendingIn } from './edits.ts';
import { filledYd } from './land.ts';
import { isSamePaint, paintOf, type Paint } from './regions.ts';
import { reachYd } from './shapes.ts';
import { localDisc } from './terrain.ts';
import { hasPaint, paintedUnder, withoutPaint } from './tiles.ts';

/** Gives a layer tiles that cover at least what its old ones did. */
export function setTiles(island: Island, layer: Layer, tiles: readonly Tile[]): void {
  if (tiles !== island.tiles[layer]) island.tiles = { ...island.tiles, [layer]: tiles };
}

/** Gives a layer tiles that may have new gaps, anywhere but in the discs that are `spared`. */
export function takeTiles(island: Island, layer: Layer, tiles: readonly Tile[], spared: readonly Disc[] = []): void {
  setTiles(island, layer, tiles);
  const before = island.solid[layer];
  const solid = before.filter((disc) => anyEncloses(spared, disc));
  for (const disc of spared) if (anyEncloses(before, disc) && !anyEncloses(solid, disc)) solid.push(disc);
  island.solid = { ...island.solid, [layer]: solid };
}

/** What the holds' own fills make of all the ground under them, if they agree and have finished spreading. */
export function impliedPaint(holds: readonly Hold[], layer: Layer, tick: number): Paint | undefined {
  const paints = holds.map((hold) =>
    filledYd(hold, layer, tick) < hold.radiusYd ? undefined : paintOf(layer, hold.fill[layer], hold.holder),
  );
  return paints.every((each) => each && isSamePaint(each, paints[0])) ? paints[0] : undefined;
}

/** Drops the regions that say only what the holds' own fills say, so that a plain island has none. */
export function* absorbFills(world: LimboWorld, island: Island): Steps<void> {
  for (const layer of LAYERS) {
    const tiles = island.tiles[layer];
    const implied = tiles.length > 0 && impliedPaint(holdsOn(world, island), layer, world.tick);
    if (implied && hasPaint(tiles, implied)) takeTiles(island, layer, yield* withoutPaint(tiles, implied));
  }
}

/** One layer of a hold's own fill. */
interface HoldFill {
  hold: Hold;
  rank: number;
  whole: Disc;
  filled: Disc;
  paint: Paint;
  /** It is still spreading round a holder who walks, so it is about to leave ground that the hold is not. */
  trails: boolean;
}

/** One layer of an island's fills, as they were at some moment. */
interface Fills {
  layer: Layer;
  implied: Paint | undefined;
  /** Highest first. */
  holds: Map<Hold, HoldFill>;
}

export function fillsOf(world: LimboWorld, island: Island): Record<Layer, Fills> {
  const holds = holdsOn(world, island);
  function fillOf(hold: Hold, layer: Layer, rank: number): HoldFill {
    const whole = localDisc(world, hold);
    const filled = discAt(whole, filledYd(hold, layer, world.tick));
    const trails = filled.radiusYd < whole.radiusYd && holderOf(world, hold).goal !== null;
    return { hold, rank, whole, filled, trails, paint: paintOf(layer, hold.fill[layer], hold.holder) };
  }
  const fillsIn = (layer: Layer): Fills => ({
    layer,
    implied: impliedPaint(holds, layer, world.tick),
    holds: new Map(holds.map((hold, rank) => [hold, fillOf(hold, layer, rank)])),
  });
  return { ground: fillsIn('ground'), medium: fillsIn('medium') };
}

/** Whether a change of holds may alter any of the ground that one's fill has made. */
function isAltered(old: HoldFill, before: Fills, after: Fills): boolean {
  // While the fills agreed, holders may have set off with none of them baked.
  if (before.implied) return !isSamePaint(before.implied, after.implied);
  const now = after.holds.get(old.hold);
  if (!now || old.trails || !encloses(now.filled, old.filled) || !isSamePaint(now.paint, old.paint)) return true;
  for (const higher of after.holds.values()) {
    if (higher === now) break;
    const was = before.holds.get(higher.hold);
    const isNew = !was || was.rank > old.rank || !encloses(was.whole, higher.whole);
    if (isNew && touches(higher.whole, old.filled)) return true;
  }
  return false;
}

/** What some discs leave of the first of them. */
interface Shown {
  discs: Disc[];
  polygon: Polygon;
}

/** The latest for each hold and layer. The layers are often alike, and a change asks again after it has been prepared for. */
const lastShown = new WeakMap<Hold, Partial<Record<Layer, Shown>>>();

const isExactly = (a: Disc, b: Disc | undefined): boolean => a.x === b?.x && a.y === b.y && a.radiusYd === b.radiusYd;

/** The part of a hold's fill that shows past the holds above it. */
function shownOf({ hold, filled }: HoldFill, layer: Layer, above: Disc[]): Polygon {
  if (above.length === 0) return discPolygon(filled);
  const discs = [filled, ...above];
  const known = lastShown.get(hold) ?? {};
  const same = Object.values(known).find(
    (last) => last.discs.length === discs.length && discs.every((disc, index) => isExactly(disc, last.discs[index])),
  );
  const shown = same ?? { discs, polygon: discWithout(filled, above) };
  lastShown.set(hold, { ...known, [layer]: shown });
  return shown.polygon;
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

/**
 * Bakes the ground that each hold's own fill has made, so that it stays as it is when the holds change. Given the fills
 * `after` the change, it bakes only what that would alter.
 */
export function* fixFills({ tick }: LimboWorld, island: Island, fills: Fills, after?: Fills): Steps<void> {
  const { layer } = fills;
  const { spreading } = pendingIn(island.edits);
  /** The higher holds in which the tiles may have gaps, which no lower fill shows through. */
  const unfilled: Disc[] = [];
  for (const fill of fills.holds.values()) {
    const { whole, filled, paint } = fill;
    const solid = island.solid[layer];
    if (anyEncloses(solid, whole) || anyEncloses(unfilled, whole)) continue;
    const isLeft =
      filled.radiusYd === 0 ||
      (after && !isAltered(fill, fills, after)) ||
      spreading.some((edit) => hides(edit, layer, filled, tick));
    const above = isLeft ? [] : unfilled.filter((each) => touches(each, filled));
    if (isLeft || filled.radiusYd < whole.radiusYd) unfilled.push(whole);
    if (isLeft || anyEncloses(solid, filled) || anyEncloses(above, filled)) continue;
    const shown = shownOf(fill, layer, above);
    if (shown.length > 0) setTiles(island, layer, yield* paintedUnder(island.tiles[layer], shown, paint));
    if (above.length === 0)
      island.solid = { ...island.solid, [layer]: [...solid.filter((each) => !encloses(filled, each)), filled] };
    yield;
  }
}
