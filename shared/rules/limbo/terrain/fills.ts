// The holds' own fills, which lie under an island's tiles and follow their holders. They are baked only while the ground
// would otherwise change with the holds.
import type { Steps } from '../../../core/steps.ts';
import { discWithout } from '../../../space/clipping.ts';
import { discAt, encloses, touches, type Disc } from '../../../space/disc.ts';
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
export function takeTiles(
  island: Island,
  layer: Layer,
  tiles: readonly Tile[],
  spared?: (disc: Disc) => boolean,
): void {
  setTiles(island, layer, tiles);
  island.solid = { ...island.solid, [layer]: spared ? island.solid[layer].filter(spared) : [] };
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

/** One layer of an island's fills, as they were at some moment. */
export interface Fills {
  layer: Layer;
  implied: Paint | undefined;
  /** Highest first. */
  holds: { whole: Disc; filled: Disc; paint: Paint }[];
}

export function fillsOf(world: LimboWorld, island: Island): Fills[] {
  const holds = holdsOn(world, island);
  return LAYERS.map((layer) => ({
    layer,
    implied: impliedPaint(holds, layer, world.tick),
    holds: holds.map((hold) => {
      const whole = localDisc(world, hold);
      const filled = discAt(whole, filledYd(hold, layer, world.tick));
      return { whole, filled, paint: paintOf(layer, hold.fill[layer], hold.holder) };
    }),
  }));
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
export function* fixFills({ tick }: LimboWorld, island: Island, { layer, holds }: Fills): Steps<void> {
  const { spreading } = pendingIn(island.edits);
  /** The higher holds in which the tiles may have gaps, which no lower fill shows through. */
  const unfilled: Disc[] = [];
  for (const { whole, filled, paint } of holds) {
    const solid = island.solid[layer];
    if (solid.some((each) => encloses(each, whole)) || unfilled.some((each) => encloses(each, whole))) continue;
    const isHidden = spreading.some((edit) => hides(edit, layer, filled, tick));
    const above = unfilled.filter((each) => touches(each, filled));
    if (isHidden || filled.radiusYd < whole.radiusYd) unfilled.push(whole);
    if (isHidden || filled.radiusYd === 0 || [...solid, ...above].some((each) => encloses(each, filled))) continue;
    const shown = discWithout(filled, above);
    if (shown.length > 0) setTiles(island, layer, yield* paintedUnder(island.tiles[layer], shown, paint));
    if (above.length === 0)
      island.solid = { ...island.solid, [layer]: [...solid.filter((each) => !encloses(filled, each)), filled] };
    yield;
  }
}
