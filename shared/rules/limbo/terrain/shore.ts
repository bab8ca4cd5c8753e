// L14: ground that no hold covers any more is lost, and does not come back as it was.
import type { Steps } from '../../../core/steps.ts';
import { boxesMeet } from '../../../space/box.ts';
import { keepingWithin, outlineOfDiscs, polygonWithout } from '../../../space/clipping.ts';
import { discAt, encloses, sameDisc, touches, type Disc } from '../../../space/disc.ts';
import { boxOfDisc } from '../../../space/polygon.ts';
import { LAYERS, type Edit, type Island, type LimboContext, type LimboWorld } from '../state.ts';
import { reviseDisplaced } from './displaced.ts';
import { cutFrom, reviseEdits, reviseInSteps, trimEdit } from './edits.ts';
import { takeTiles } from './fills.ts';
import { watchFeatures } from './losses.ts';
import { boxOfTile } from './regions.ts';
import { localDiscs } from './terrain.ts';
import { paintedOver, trimmed } from './tiles.ts';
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
  reviseDisplaced(world, island, ({ built }) => standingWithin(built, discs));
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

/** A change of ground or medium, or a pocket, that may reach past the shore. */
const mayOverhang = (edit: Edit, discs: Disc[]): boolean =>
  !edit.feature && !discs.some((disc) => liesWithin(edit, disc));

/** Cuts away the ground that lies where the island's holds were, and are no more. `dropUncovered` sees to features. */
export function* cutToShore(world: LimboWorld, island: Island): Steps<void> {
  const discs = shoreOf(world, island);
  const isHeld = (part: Disc, index = 0): boolean =>
    encloses(discs[index] ?? discAt(part, -1), part) || discs.some((disc) => encloses(disc, part));
  const left = island.footprint.filter((part, index) => !isHeld(part, index));
  island.footprint = discs;
  if (left.length === 0) return;
  const atRisk = new Set(island.edits.filter((edit) => mayOverhang(edit, discs)));
  if (atRisk.size === 0 && LAYERS.every((layer) => island.tiles[layer].length === 0)) return;
  const around = left.map((part) => discAt(part, part.radiusYd + BEYOND_SHORE_YD));
  const held = outlineOfDiscs(discs.filter((disc) => around.some((part) => touches(disc, part))));
  yield;
  const lost = polygonWithout(outlineOfDiscs(around), held);
  for (const layer of LAYERS) takeTiles(island, layer, yield* paintedOver(island.tiles[layer], lost), discs);
  yield* reviseInSteps(island, (edit) => (atRisk.has(edit) ? cutFrom(edit, lost) : edit));
}

/** Takes away all that the island's holds have left, and logs the features among it. */
export function* fitToHolds(context: LimboContext, island: Island): Steps<void> {
  const { world } = context;
  if (isFitted(world, island)) return;
  const noteLosses = watchFeatures(context, island);
  dropUncovered(world, island);
  noteLosses();
  yield* cutToShore(world, island);
}

/** Fits a part of an island that has split, which starts out with the ground of the whole. It looks only at what is near. */
export function fitPart(world: LimboWorld, part: Island): void {
  const discs = shoreOf(world, part);
  const boxes = discs.map(boxOfDisc);
  const keep = keepingWithin(discs);
  for (const layer of LAYERS) {
    const near = part.tiles[layer].filter((tile) => boxes.some((box) => boxesMeet(box, boxOfTile(tile))));
    takeTiles(part, layer, trimmed(near, keep), discs);
  }
  dropUncovered(world, part);
  reviseEdits(part, (edit) => (mayOverhang(edit, discs) ? trimEdit(edit, keep) : edit));
  part.footprint = discs;
}
