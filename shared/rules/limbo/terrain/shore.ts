// L14: ground that no hold covers any more is lost, and does not come back as it was.
import { boxAround, boxesMeet } from '../../../space/box.ts';
import { outlineOfDiscs, polygonWithout } from '../../../space/clipping.ts';
import { discAt, encloses, sameDisc, touches, type Disc } from '../../../space/disc.ts';
import { scaleBox, UNITS_PER_YD } from '../../../space/polygon.ts';
import { bareGround, LAYERS, type Edit, type Island, type LimboWorld } from '../state.ts';
import { setTiles } from './baking.ts';
import { cutFrom, reviseEdits } from './edits.ts';
import { boxOfTile, discOfRegion } from './regions.ts';
import { localDiscs } from './terrain.ts';
import { paintedOver } from './tiles.ts';
import { standingWithin } from './wiping.ts';

/** Enough to take in the corners of a disc's polygon. */
const BEYOND_SHORE_YD = 0.1;

/** An island's holds in its frame. The widest come first, as the likeliest to cover anything. */
const shoreOf = (world: LimboWorld, island: Island): Disc[] =>
  localDiscs(world, island).sort((a, b) => b.radiusYd - a.radiusYd);

const liesWithin = ({ disc, stroke }: Edit, hold: Disc): boolean =>
  encloses(hold, disc) || (stroke?.path.every((point) => encloses(hold, discAt(point, stroke.halfYd))) ?? false);

/** Removes the features that the island's holds have left, and the stretches of lines, and any edit that they miss. */
export function dropUncovered(world: LimboWorld, island: Island): void {
  if (island.edits.length === 0) return;
  const discs = shoreOf(world, island);
  reviseEdits(island, (edit) => {
    if (discs.some((disc) => encloses(disc, edit.disc))) return edit;
    if (edit.feature) return standingWithin(edit, discs);
    return discs.some((disc) => touches(disc, edit.disc)) ? edit : null;
  });
}

/** Whether no hold has moved, changed, come or gone since the island was last fitted to them. */
export function isFitted(world: LimboWorld, island: Island): boolean {
  const discs = shoreOf(world, island);
  return (
    discs.length === island.footprint.length &&
    island.footprint.every((part, index) => sameDisc(part, discs[index] ?? part))
  );
}

/** Cuts away whatever lies where the island's holds were, and are no more. */
export function fitToHolds(world: LimboWorld, island: Island): void {
  const discs = shoreOf(world, island);
  const isHeld = (part: Disc, index = 0): boolean =>
    encloses(discs[index] ?? discAt(part, -1), part) || discs.some((disc) => encloses(disc, part));
  const left = island.footprint.filter((part, index) => !isHeld(part, index));
  island.footprint = discs;
  if (left.length === 0) return;
  dropUncovered(world, island);
  island.solid = { ground: island.solid.ground.filter(isHeld), medium: island.solid.medium.filter(isHeld) };
  const atRisk = new Set(island.edits.filter((edit) => !edit.feature && !discs.some((disc) => liesWithin(edit, disc))));
  if (atRisk.size === 0 && LAYERS.every((layer) => island.tiles[layer].length === 0)) return;
  const around = left.map((part) => discAt(part, part.radiusYd + BEYOND_SHORE_YD));
  const near = discs.filter((disc) => around.some((part) => touches(disc, part)));
  const lost = polygonWithout(outlineOfDiscs(around), outlineOfDiscs(near));
  for (const layer of LAYERS) setTiles(island, layer, paintedOver(island.tiles[layer], lost));
  reviseEdits(island, (edit) => (atRisk.has(edit) ? cutFrom(edit, lost) : edit));
}

/** Fits a part of an island that has split, which starts out with the ground of the whole. It looks only at what is near. */
export function fitPart(world: LimboWorld, part: Island): void {
  const discs = shoreOf(world, part);
  const boxes = discs.map((disc) => scaleBox(boxAround([disc], disc.radiusYd), UNITS_PER_YD));
  dropUncovered(world, part);
  for (const layer of LAYERS)
    setTiles(
      part,
      layer,
      part.tiles[layer].filter((tile) => boxes.some((box) => boxesMeet(box, boxOfTile(tile)))),
    );
  part.solid = bareGround().solid;
  part.footprint = [
    ...LAYERS.flatMap((layer) => part.tiles[layer].flatMap(({ regions }) => regions.map(discOfRegion))),
    ...part.edits.flatMap(({ feature, disc }) => (feature ? [] : disc)),
  ];
  fitToHolds(world, part);
}
