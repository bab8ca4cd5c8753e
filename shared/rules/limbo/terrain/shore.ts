// L14: ground that no hold covers any more is lost, and does not come back as it was.
import { discPolygon, polygonWithout, unionOf } from '../../../space/clipping.ts';
import { discAt, encloses, touches, type Disc } from '../../../space/disc.ts';
import { LAYERS, type Island, type LimboWorld } from '../state.ts';
import { setTiles } from './baking.ts';
import { cutFrom, reviseEdits } from './edits.ts';
import { localDiscs } from './terrain.ts';
import { paintedOver } from './tiles.ts';
import { standingWithin } from './wiping.ts';

/** Enough to take in the corners of a disc's polygon. */
const BEYOND_SHORE_YD = 0.1;

/** Removes the features that the island's holds have left, and the stretches of lines, and any edit that they miss. */
export function dropUncovered(world: LimboWorld, island: Island): void {
  if (island.edits.length === 0) return;
  const discs = localDiscs(world, island);
  reviseEdits(island, (edit) => {
    if (discs.some((disc) => encloses(disc, edit.disc))) return edit;
    if (edit.feature) return standingWithin(edit, discs);
    return discs.some((disc) => touches(disc, edit.disc)) ? edit : null;
  });
}

/** Cuts away whatever lies where the island's holds were, and are no more. */
export function trimGround(world: LimboWorld, island: Island): void {
  const discs = localDiscs(world, island);
  const isHeld = (part: Disc): boolean => discs.some((disc) => encloses(disc, part));
  const left = island.footprint.filter((part) => !isHeld(part));
  island.footprint = discs;
  if (left.length === 0) return;
  island.solid = { ground: island.solid.ground.filter(isHeld), medium: island.solid.medium.filter(isHeld) };
  const atRisk = new Set(island.edits.filter((edit) => !edit.feature && !isHeld(edit.disc)));
  if (atRisk.size === 0 && LAYERS.every((layer) => island.tiles[layer].length === 0)) return;
  const lost = unionOf(
    left.map((part) => {
      const around = discAt(part, part.radiusYd + BEYOND_SHORE_YD);
      return discs
        .filter((disc) => touches(disc, around))
        .reduce(
          (rest, disc) => (rest.length > 0 ? polygonWithout(rest, discPolygon(disc)) : rest),
          discPolygon(around),
        );
    }),
  );
  for (const layer of LAYERS) setTiles(island, layer, paintedOver(island.tiles[layer], lost));
  reviseEdits(island, (edit) => (atRisk.has(edit) ? cutFrom(edit, lost) : edit));
}

/** Both of those. */
export function fitToHolds(world: LimboWorld, island: Island): void {
  dropUncovered(world, island);
  trimGround(world, island);
}
