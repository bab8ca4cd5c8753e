// Most of what happens, happens in shaped air on easy ground. This tells so at far less cost than looking it up.
import { cachedFor } from '../../../core/cache.ts';
import { indexByBox, type Box } from '../../../space/box.ts';
import { EDGE_YD } from '../../../space/disc.ts';
import { scaleBox, SEAM_YD, UNITS_PER_YD } from '../../../space/polygon.ts';
import { distance, type Point } from '../../../space/vector.ts';
import { isBareGround } from '../places/outline.ts';
import type { Edit, Tile } from '../state.ts';
import { FEATURES } from './features.ts';
import { filledYd, type PlacedHold } from './land.ts';
import { boxOfRegion } from './regions.ts';
import { boxOfShape } from './shapes.ts';
import type { WorldLand } from './terrain.ts';

function meetsAnyOf(boxes: Box[]): (box: Box) => boolean {
  const index = indexByBox(boxes, (each) => each);
  return (box) => index(box).length > 0;
}

const isNotable = ({ medium = 'air', feature, shaper }: Edit): boolean =>
  medium !== 'air' || shaper === null || (feature !== undefined && FEATURES[feature].slows === true);

const meetsNotableEdit = cachedFor((edits: readonly Edit[]) => meetsAnyOf(edits.filter(isNotable).map(boxOfShape)));

const meetsOtherMedium = cachedFor((tiles: readonly Tile[]) =>
  meetsAnyOf(
    tiles
      .flatMap(({ regions }) => regions.filter(({ substance }) => substance !== 'air'))
      .map((region) => scaleBox(boxOfRegion(region), 1 / UNITS_PER_YD)),
  ),
);

function isOpenOn(land: WorldLand, { hold, disc, offset }: PlacedHold, from: Point, to: Point): boolean {
  const filled = filledYd(hold, 'medium', land.tick);
  if (hold.fill.medium !== 'air' || distance(disc, from) > filled) return false;
  if (to !== from && distance(disc, to) > filled) return false;
  const edits = land.shapesOn(hold.island);
  const tiles = land.tilesOn(hold.island, 'medium');
  if (edits.length + tiles.length === 0) return true;
  const box: Box = [
    Math.min(from.x, to.x) - offset.x - 2 * SEAM_YD,
    Math.min(from.y, to.y) - offset.y - 2 * SEAM_YD,
    Math.max(from.x, to.x) - offset.x + 2 * SEAM_YD,
    Math.max(from.y, to.y) - offset.y + 2 * SEAM_YD,
  ];
  return !meetsNotableEdit(edits)(box) && (tiles.length === 0 || !meetsOtherMedium(tiles)(box));
}

/**
 * The hold in whose shaped air all of a line on the plane lies, with nothing on it that slows and no other medium on
 * its way there. Undefined says only that the terrain has to be looked up.
 */
export function openAirAlong(land: WorldLand, from: Point, to = from): PlacedHold['hold'] | undefined {
  const marginYd = (from === to ? 0 : distance(from, to)) + 2 * EDGE_YD;
  for (const { place, disc } of land.places)
    if (!isBareGround(place) && distance(disc, from) <= disc.radiusYd + marginYd) return undefined;
  for (const placed of land.holds) {
    const { x, y, radiusYd } = placed.disc;
    const reach = radiusYd + marginYd;
    if ((x - from.x) * (x - from.x) + (y - from.y) * (y - from.y) <= reach * reach)
      return isOpenOn(land, placed, from, to) ? placed.hold : undefined;
  }
  return undefined;
}
