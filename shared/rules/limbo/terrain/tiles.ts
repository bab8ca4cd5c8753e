// Changing one layer of baked ground. It is cut into tiles of a few hundred corners, so that a change costs only what
// lies near it. Tiles are listed in the order of their cutting, west or south first, which is all that says where the
// cuts run.
import { sameItems } from '../../../core/collections.ts';
import type { Steps } from '../../../core/steps.ts';
import { boxesMeet, boxOfBoth, EVERYWHERE, NOWHERE, type Box } from '../../../space/box.ts';
import { areaOf, polygonIn, polygonWith, polygonWithout } from '../../../space/clipping.ts';
import { boxOfRings, SEAM_YD, shiftPolygon, UNITS_PER_YD, type Polygon } from '../../../space/polygon.ts';
import type { Point } from '../../../space/vector.ts';
import type { Region, Tile } from '../state.ts';
import { boxOfTile, cornersOfTile, cornersOfTiles, isSamePaint, type Paint } from './regions.ts';

const MOST_CORNERS = 256;
/** A tile this narrow, in units, is not cut again. */
const NARROWEST = 100;

type Tiles = readonly Tile[];
type Regions = Tile['regions'];

/** The two sides of a box, where x (axis 0) or y is less and more than a value. */
const halvesOf = ([minX, minY, maxX, maxY]: Box, axis: number, at: number): [Box, Box] =>
  axis === 0
    ? [
        [minX, minY, at, maxY],
        [at, minY, maxX, maxY],
      ]
    : [
        [minX, minY, maxX, at],
        [minX, at, maxX, maxY],
      ];

/** The line nearest the middle of the list that has the first so many tiles on one side, and the rest on the other. */
function cutOf(tiles: Tiles): { count: number; axis: number; at: number } | undefined {
  let best: ReturnType<typeof cutOf>;
  const offCentre = (count: number): number => Math.abs(count - tiles.length / 2);
  const boxes = tiles.map(boxOfTile);
  const rests = [...boxes];
  for (let index = rests.length - 2; index >= 0; index--)
    rests[index] = boxOfBoth(rests[index] ?? NOWHERE, rests[index + 1] ?? NOWHERE);
  for (let count = 1, first = NOWHERE; count < tiles.length; count++) {
    first = boxOfBoth(first, boxes[count - 1] ?? NOWHERE);
    const rest = rests[count] ?? NOWHERE;
    if (best && offCentre(count) >= offCentre(best.count)) break;
    if (first[2] <= rest[0]) best = { count, axis: 0, at: first[2] };
    else if (first[3] <= rest[1]) best = { count, axis: 1, at: first[3] };
  }
  return best;
}

/** Gives each region another polygon, and drops those with none. It is the same list if none has changed. */
function reshaped(regions: Regions, reshape: (region: Region) => Polygon): Regions {
  const after = regions.map((region) => {
    const polygon = reshape(region);
    return polygon === region.polygon ? region : { ...region, polygon };
  });
  return sameItems(after, regions) ? regions : after.filter(({ polygon }) => polygon.length > 0);
}

function withPaint(regions: Regions, paint: Paint, polygon: Polygon): Regions {
  if (polygon.length === 0) return regions;
  return regions.some((each) => isSamePaint(each, paint))
    ? reshaped(regions, (each) => (isSamePaint(each, paint) ? polygonWith(each.polygon, polygon) : each.polygon))
    : [...regions, { ...paint, polygon }];
}

const joined = ([first, ...rest]: Tiles): Regions =>
  rest
    .flatMap(({ regions }) => regions)
    .reduce((all: Regions, { polygon, ...paint }) => withPaint(all, paint, polygon), first?.regions ?? []);

function tiled(regions: Regions): Tile[] {
  const tile = { regions };
  if (regions.length === 0) return [];
  const [minX, minY, maxX, maxY] = boxOfTile(tile);
  if (cornersOfTile(tile) <= MOST_CORNERS || Math.max(maxX - minX, maxY - minY) <= NARROWEST) return [tile];
  const axis = maxX - minX >= maxY - minY ? 0 : 1;
  const values = regions.flatMap(({ polygon }) => polygon.flat().filter((_, index) => index % 2 === axis));
  values.sort((a, b) => a - b);
  const [least, most] = axis === 0 ? [minX, maxX] : [minY, maxY];
  // Half of the corners lie on each side, unless that would shave off only a strip.
  const strip = Math.ceil((most - least) / 8);
  const at = Math.min(most - strip, Math.max(least + strip, values[values.length >> 1] ?? 0));
  return halvesOf(EVERYWHERE, axis, at).flatMap((half) =>
    tiled(reshaped(regions, ({ polygon }) => polygonIn(polygon, half))),
  );
}

/** Changes the regions of each part of the plane that meets a box. Tiles that grow are cut, and ones that shrink are joined. */
function* reworked(
  tiles: Tiles,
  box: Box,
  rework: (regions: Regions, part: Box) => Regions,
  part = EVERYWHERE,
): Steps<Tiles> {
  if (!boxesMeet(part, box)) return tiles;
  const cut = cutOf(tiles);
  if (!cut) {
    const before = joined(tiles);
    const after = rework(before, part);
    yield;
    return after === before ? tiles : tiled(after);
  }
  const [low, high] = halvesOf(part, cut.axis, cut.at);
  const after = [
    ...(yield* reworked(tiles.slice(0, cut.count), box, rework, low)),
    ...(yield* reworked(tiles.slice(cut.count), box, rework, high)),
  ];
  if (sameItems(after, tiles)) return tiles;
  return after.length > 1 && cornersOfTiles(after) <= MOST_CORNERS / 2 ? tiled(joined(after)) : after;
}

const fills = (polygon: Polygon, [minX, minY, maxX, maxY]: Box): boolean =>
  areaOf(polygon) === (maxX - minX) * (maxY - minY);

/** Lays a paint over whatever is in a polygon. With no paint, it only takes that away. */
export const paintedOver = (tiles: Tiles, polygon: Polygon, paint?: Paint): Steps<Tiles> =>
  reworked(tiles, boxOfRings(polygon), (regions, part) => {
    const piece = paint || regions.length > 0 ? polygonIn(polygon, part) : [];
    if (piece.length === 0) return regions;
    const under = reshaped(regions, (each) =>
      isSamePaint(each, paint) ? each.polygon : fills(piece, part) ? [] : polygonWithout(each.polygon, piece),
    );
    return paint ? withPaint(under, paint, piece) : under;
  });

/** Lays a paint on those parts of a polygon that have none. */
export const paintedUnder = (tiles: Tiles, polygon: Polygon, paint: Paint): Steps<Tiles> =>
  reworked(tiles, boxOfRings(polygon), (regions, part) => {
    const taken = regions.flatMap((each) => each.polygon);
    // Seams apart, a part that is full has no room for more.
    const roomLeft = (part[2] - part[0]) * (part[3] - part[1]) - areaOf(taken);
    if (roomLeft <= SEAM_YD * UNITS_PER_YD * UNITS_PER_YD) return regions;
    return withPaint(regions, paint, polygonWithout(polygonIn(polygon, part), taken));
  });

export const hasPaint = (tiles: Tiles, paint: Paint): boolean =>
  tiles.some(({ regions }) => regions.some((each) => isSamePaint(each, paint)));

export const withoutPaint = (tiles: Tiles, paint: Paint): Steps<Tiles> =>
  reworked(tiles, EVERYWHERE, (regions) => reshaped(regions, (each) => (isSamePaint(each, paint) ? [] : each.polygon)));

/** Keeps only a part of each region, or none. */
export const trimmed = (tiles: Tiles, trim: (polygon: Polygon) => Polygon): Tiles =>
  tiles.flatMap((tile) => {
    const regions = reshaped(tile.regions, ({ polygon }) => trim(polygon));
    return regions === tile.regions ? tile : tiled(regions);
  });

export const shiftTiles = (tiles: Tiles, by: Point): Tiles =>
  tiles.map(({ regions }) => ({ regions: reshaped(regions, ({ polygon }) => shiftPolygon(polygon, by)) }));
