// G3: a hold that a viewer cannot see leaves a hole in the ground around it, which would give it away. So the ground
// that the viewer is shown is closed over it.
import { withoutUndefined } from '../../../core/collections.ts';
import type { Steps } from '../../../core/steps.ts';
import { boxAround } from '../../../space/box.ts';
import { areaOf, commonPolygon, discWithout, polygonWith, unionOf } from '../../../space/clipping.ts';
import { discAt, encloses, touches, type Disc } from '../../../space/disc.ts';
import { UNITS_PER_YD, type Polygon } from '../../../space/polygon.ts';
import { add, headingVector, scale } from '../../../space/vector.ts';
import { holdsOn, type Edit, type Hold, type Island, type Layer, type Region, type Tile } from '../state.ts';
import { startingDisc, Visibility } from '../visibility.ts';
import { outlineOf } from './edits.ts';
import { isSamePaint, regionAt, regionsIn, type Paint } from './regions.ts';
import { paintedOver } from './tiles.ts';

/** A hold that the viewer is not shown, as it lay when its holder last set off. */
export interface Lair {
  hold: Hold;
  disc: Disc;
  /** The holds that are shown, and take ground from it. */
  above: Disc[];
}

/** Wider than any seam round a disc's polygon. */
const MARGIN_YD = 0.1;
/** A region has at most a few hundred corners. */
const REGIONS_A_STEP = 32;
const DIRECTIONS = [0, 45, 90, 135, 180, 225, 270, 315].map(headingVector);

/** A place that is in sight is shown as it is, though the hold that left it is not. */
export function lairsOn({ world, holds: shown, glimpsed }: Visibility, island: Island): Lair[] {
  if (shown.length === world.limbo.holds.length) return [];
  const lairs: Lair[] = [];
  const higher: Disc[] = [];
  for (const hold of holdsOn(world, island)) {
    const disc = startingDisc(world, hold);
    if (shown.includes(hold)) higher.push(disc);
    else if (!glimpsed.has(hold.id)) lairs.push({ hold, disc, above: higher.filter((each) => touches(each, disc)) });
  }
  return lairs.filter(({ disc, above }) => !above.some((each) => encloses(each, disc)));
}

/** The same for the same lairs. */
export const keyOfLairs = (lairs: Lair[]): string =>
  lairs.map(({ hold, disc, above }) => JSON.stringify([hold.holder, hold.fill, disc, above])).join();

const outlineOfLair = ({ disc, above }: Lair): Polygon => discWithout(discAt(disc, disc.radiusYd + MARGIN_YD), above);

/** The paint that most of a disc's edge meets. */
function paintAround(tiles: readonly Tile[], disc: Disc): Paint | undefined {
  const met = DIRECTIONS.map((way) => regionAt(tiles, add(disc, scale(way, disc.radiusYd + 2 * MARGIN_YD))));
  const countOf = (paint: Paint | undefined): number =>
    met.filter((each) => (paint ? isSamePaint(paint, each) : !each)).length;
  const [most] = met.toSorted((a, b) => countOf(b) - countOf(a));
  return most && withoutUndefined({ substance: most.substance, shaper: most.shaper });
}

/** What lies in each lair by its holder's doing, or may, is painted like the ground around it. Others' marks stay, and so does what is in sight. */
export function* tilesOverLairs(
  tiles: readonly Tile[],
  layer: Layer,
  lairs: Lair[],
  isGlimpsed: (region: Region) => boolean,
): Steps<readonly Tile[]> {
  let closed = tiles;
  for (const lair of lairs) {
    const { hold, disc } = lair;
    const paint = paintAround(closed, disc);
    const telling = regionsIn(closed, boxAround([disc], disc.radiusYd)).filter(
      (region) =>
        !isSamePaint(region, paint) &&
        !isGlimpsed(region) &&
        ((region.shaper ?? hold.holder) === hold.holder || region.substance === hold.fill[layer]),
    );
    const outline = outlineOfLair(lair);
    for (let first = 0; first < telling.length; first += REGIONS_A_STEP) {
      const some = telling.slice(first, first + REGIONS_A_STEP).flatMap(({ polygon }) => polygon);
      const hole = commonPolygon(some, outline);
      if (hole.length > 0) closed = yield* paintedOver(closed, hole, paint);
      yield;
    }
    yield;
  }
  return closed;
}

/** What would be left of a spreading change, if it had not kept off the lairs. */
export function leftOverLairs(edit: Edit, lairs: Lair[]): Edit['left'] {
  const near = lairs.filter(({ disc }) => touches(disc, edit.disc));
  if (!edit.left || edit.hold === null || near.length === 0) return edit.left;
  const outline = outlineOf(edit);
  const holes = commonPolygon(unionOf(near.map(outlineOfLair)), outline);
  const layers = Object.entries(edit.left)
    .map(([layer, left]) => [layer, polygonWith(left, holes)] as const)
    .filter(([, left]) => areaOf(outline) - areaOf(left) > (MARGIN_YD * UNITS_PER_YD) ** 2);
  return layers.length > 0 ? Object.fromEntries(layers) : undefined;
}
