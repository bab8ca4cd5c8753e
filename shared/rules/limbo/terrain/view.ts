// What viewers are told of shaped ground. Whatever has not changed is the same object as before.
import { cachedFor } from '../../../core/cache.ts';
import { idsOf, keyed, withId, withoutUndefined } from '../../../core/collections.ts';
import { allAtOnce, type Steps } from '../../../core/steps.ts';
import type { Box } from '../../../space/box.ts';
import { scaleBox, UNITS_PER_YD } from '../../../space/polygon.ts';
import {
  LAYERS,
  type Edit,
  type Island,
  type Layer,
  type LimboWorld,
  type Region,
  type Shape,
  type Tile,
} from '../state.ts';
import { comesUnseen, islandsIn, nameOfRegion, type Visibility } from '../visibility.ts';
import { impliedPaint } from './fills.ts';
import { keyOfLairs, lairsOn, leftOverLairs, tilesOverLairs } from './lairs.ts';
import { boxOfTile, isSamePaint, type AnyRegion, type TileOf } from './regions.ts';

export interface ShapeView extends Shape {
  /** The id of its maker, `gm` for a pocket, or null if the viewer cannot see who made it. */
  by: string | null;
}

export interface RegionView extends AnyRegion {
  /** The id of its maker, or null if the viewer cannot see who that is. Plain earth and air have none. */
  by?: string | null;
}

/** A piece of one layer of an island's baked ground, which lies under its shapes. */
export interface TileView extends TileOf<RegionView> {
  island: string;
  layer: Layer;
  /** What its regions lie in, in yards of the island's frame. */
  box: Box;
}

/** G3: a player is shown the shaping in sight, and all that players or the holders shown have made. */
function shownEdits(visibility: Visibility): (island: Island) => readonly Edit[] {
  const { gm, glimpsed } = visibility;
  const isGiven = comesUnseen(visibility);
  return ({ edits }) => (gm ? edits : edits.filter((edit) => isGiven(edit) || glimpsed.has(edit.id)));
}

/** All that `islandViews` and `shapeViews` follow from, for viewers who make out the same. */
export function shapeSources(visibility: Visibility): unknown[] {
  const sources: unknown[] = [...visibility.seen, ...visibility.world.limbo.holds];
  for (const island of islandsIn(visibility))
    sources.push(island.id, island.edits, island.turnTick, island.mooredTo, keyOfLairs(lairsOn(visibility, island)));
  return sources;
}

export function islandViews(visibility: Visibility) {
  const shownOn = shownEdits(visibility);
  return keyed(islandsIn(visibility), (island) => ({
    /** Ids into `shapes`, oldest first. */
    shapes: idsOf(shownOn(island)),
    ...(visibility.gm && { steered: island.turnTick === null && island.mooredTo === null }),
  }));
}

/** The views that have been made of an edit or a tile, by what sets them apart. */
const shapeViewsOf = cachedFor<Edit, Map<string | null, ShapeView>>(() => new Map());
const tileViewsOf = cachedFor<Tile, Map<string, [key: string, TileView]>>(() => new Map());

export function shapeViews(visibility: Visibility): Record<string, ShapeView> {
  const seenIds = new Set(idsOf(visibility.seen));
  const holdIds = new Set(idsOf(visibility.holds));
  const shownOn = shownEdits(visibility);
  const views: Record<string, ShapeView> = {};
  for (const island of islandsIn(visibility)) {
    const lairs = lairsOn(visibility, island);
    const lairsKey = keyOfLairs(lairs);
    for (const edit of shownOn(island)) {
      const by = edit.shaper === null ? 'gm' : seenIds.has(edit.shaper) ? edit.shaper : null;
      const avoids = edit.avoids?.filter(({ hold }) => holdIds.has(hold) || !isLive(visibility.world, hold)) ?? [];
      const variant = (edit.avoids ?? edit.left) ? [by, lairsKey, ...avoids.map(({ hold }) => hold)].join() : by;
      let view = shapeViewsOf(edit).get(variant);
      if (!view) {
        const { shaper: _shaper, hold: _hold, untilTick: _until, erases: _erases, herd: _herd, ...shape } = edit;
        view = withoutUndefined({
          ...shape,
          by,
          avoids: avoids.length > 0 ? avoids : undefined,
          left: leftOverLairs(edit, lairs),
        });
        shapeViewsOf(edit).set(variant, view);
      }
      views[edit.id] = view;
    }
  }
  return views;
}

const isLive = (world: LimboWorld, hold: string): boolean => withId(world.limbo.holds, hold) !== undefined;

const impliedOn = ({ world, holds }: Visibility, island: string, layer: Layer) =>
  impliedPaint(
    holds.filter((hold) => hold.island === island),
    layer,
    world.tick,
  );

/** The same for `tileViews`. */
export function tileSources(visibility: Visibility): unknown[] {
  const sources: unknown[] = [...visibility.seen, ...visibility.world.limbo.holds];
  for (const island of islandsIn(visibility)) {
    const { id, tiles } = island;
    sources.push(keyOfLairs(lairsOn(visibility, island)));
    for (const layer of LAYERS) {
      if (tiles[layer].length === 0) continue;
      const implied = impliedOn(visibility, id, layer);
      sources.push(id, layer, tiles[layer], implied?.substance, implied?.shaper);
    }
  }
  return sources;
}

/** A region that says only what the holds shown say is left out, since an unseen hold may be why it is there. */
export function* tileViewSteps(visibility: Visibility): Steps<Record<string, TileView>> {
  const { gm, glimpsed } = visibility;
  const seenIds = new Set(idsOf(visibility.seen));
  const isGiven = comesUnseen(visibility);
  const views: Record<string, TileView> = {};
  for (const each of islandsIn(visibility)) {
    const { id: island, tiles } = each;
    const lairs = lairsOn(visibility, each);
    for (const layer of LAYERS) {
      if (tiles[layer].length === 0) continue;
      const implied = impliedOn(visibility, island, layer);
      const isGlimpsed = (region: Region): boolean => glimpsed.has(nameOfRegion(island, layer, region));
      for (const tile of yield* tilesOverLairs(tiles[layer], layer, lairs, isGlimpsed)) {
        const shown = tile.regions.filter(
          (region) => !isSamePaint(region, implied) && (gm || isGiven(region) || isGlimpsed(region)),
        );
        if (shown.length === 0) continue;
        const makers = shown.map(({ shaper }) => shaper && (seenIds.has(shaper) ? shaper : null));
        const variant = `${island} ${layer} ${shown.map((region) => tile.regions.indexOf(region)).join()} ${makers.join()}`;
        let known = tileViewsOf(tile).get(variant);
        if (!known) {
          const regions = shown.map(({ substance, polygon }, index) =>
            withoutUndefined({ substance, polygon, by: makers[index] }),
          );
          const box = boxOfTile({ regions });
          known = [
            `${island}/${layer}/${box[0]},${box[1]}`,
            { island, layer, box: scaleBox(box, 1 / UNITS_PER_YD), regions },
          ];
          tileViewsOf(tile).set(variant, known);
        }
        views[known[0]] = known[1];
      }
    }
  }
  return views;
}

export const tileViews = (visibility: Visibility): Record<string, TileView> => allAtOnce(tileViewSteps(visibility));
