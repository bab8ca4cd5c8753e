// Reading baked ground. tiles.ts changes it.
import { cachedFor } from '../../../core/cache.ts';
import { boxAround, boxesMeet, boxOfBoth, indexByBox, NOWHERE, type Box, type BoxIndex } from '../../../space/box.ts';
import { discAt, type Disc } from '../../../space/disc.ts';
import { boxOfRings, cornersOf, locate, scaleBox, SEAM_YD, UNITS_PER_YD } from '../../../space/polygon.ts';
import { distance, type Point } from '../../../space/vector.ts';
import { PLAIN_FILL, type Layer, type Region } from '../state.ts';
import type { Ground } from '../substances.ts';

/** A region as the rules and a view both have it. */
export type AnyRegion = Pick<Region, 'substance' | 'polygon'>;

export interface TileOf<R extends AnyRegion> {
  regions: readonly R[];
}

/** In a polygon's units. */
export const boxOfRegion = cachedFor(({ polygon }: AnyRegion): Box => boxOfRings(polygon));
export const boxOfTile = cachedFor(({ regions }: TileOf<AnyRegion>): Box =>
  regions.map(boxOfRegion).reduce(boxOfBoth, NOWHERE),
);

export const cornersOfTile = cachedFor(({ regions }: TileOf<AnyRegion>): number =>
  regions.reduce((sum, { polygon }) => sum + cornersOf(polygon), 0),
);

export const cornersOfTiles = (tiles: readonly TileOf<AnyRegion>[]): number =>
  tiles.reduce((sum, tile) => sum + cornersOfTile(tile), 0);

const indexOf = cachedFor((tiles: readonly TileOf<AnyRegion>[]): BoxIndex<TileOf<AnyRegion>> =>
  indexByBox(tiles, boxOfTile),
);

/** The regions that may lie in a box of yards. */
export function regionsIn<R extends AnyRegion>(tiles: readonly TileOf<R>[], yards: Box): R[] {
  if (tiles.length === 0) return [];
  const box = scaleBox(yards, UNITS_PER_YD);
  const found: R[] = [];
  for (const { regions } of indexOf(tiles)(box))
    for (const region of regions) if (boxesMeet(boxOfRegion(region), box)) found.push(region as R);
  return found;
}

export function regionAt<R extends AnyRegion>(tiles: readonly TileOf<R>[], point: Point): R | undefined {
  if (tiles.length === 0) return undefined;
  let near: R | undefined;
  for (const region of regionsIn(tiles, boxAround([point], SEAM_YD))) {
    const where = locate(region.polygon, point);
    if (where === 'inside') return region;
    if (where === 'near') near ??= region;
  }
  return near;
}

/** What a region is made of, and by whom. */
export type Paint = Pick<Region, 'substance' | 'shaper'>;

/** Plain earth and air are nobody's, so that they join up whoever made them. */
export const paintOf = (layer: Layer, substance: Ground, shaper: string): Paint =>
  substance === PLAIN_FILL[layer] ? { substance } : { substance, shaper };

export const isSamePaint = (a: Paint, b: Paint | undefined): boolean =>
  a.substance === b?.substance && a.shaper === b.shaper;

/** A disc of yards that has all of a region in it. */
export function discOfRegion(region: AnyRegion): Disc {
  const [minX, minY, maxX, maxY] = scaleBox(boxOfRegion(region), 1 / UNITS_PER_YD);
  const middle = { x: (minX + maxX) / 2, y: (minY + maxY) / 2 };
  return discAt(middle, distance(middle, { x: minX, y: minY }) + SEAM_YD);
}
