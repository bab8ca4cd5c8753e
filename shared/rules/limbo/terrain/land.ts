// Shaped terrain at one moment. The rules and the map both read it through this file, so they cannot disagree.
import { covers, EDGE_YD, lastOver, type Disc } from '../../../space/disc.ts';
import { distance, subtract, type Point } from '../../../space/vector.ts';
import type { Hold, Landmark, Layer, Shape } from '../state.ts';
import type { Ground, Substance } from '../substances.ts';
import { regionAt, type AnyRegion, type TileOf } from './regions.ts';
import { hasReached, reachYd, shapesIn } from './shapes.ts';

/** As much of a hold as its terrain depends on, which a view has too. */
export type Holding = Pick<Hold, 'island' | 'radiusYd' | 'fill' | 'spreads'>;

export interface PlacedHold<H extends Holding = Holding> {
  hold: H;
  /** On the plane. */
  disc: Disc;
  /** Where its island's frame lies on the plane. */
  offset: Point;
}

export interface Land<H extends Holding = Holding, S extends Shape = Shape, R extends AnyRegion = AnyRegion> {
  tick: number;
  /** Highest first. */
  holds: PlacedHold<H>[];
  /** Lowest first, and all over the tiles. Both lists stay the same objects for as long as they are unchanged. */
  shapesOn(island: string): readonly S[];
  tilesOn(island: string, layer: Layer): readonly TileOf<R>[];
}

/** How far one layer of a hold's own fill has spread. */
export const filledYd = (hold: Holding, layer: Layer, tick: number): number =>
  Math.min(hold.radiusYd, reachYd(layer === 'ground' ? hold.spreads.ground : hold.spreads.medium, tick));

/** How far the hold's latest fill has spread. */
export const shapedYd = (hold: Holding, tick: number): number =>
  Math.min(filledYd(hold, 'ground', tick), filledYd(hold, 'medium', tick));

/** Each island, and where its frame lies on the plane. */
export const islandsOf = ({ holds }: Pick<Land, 'holds'>): Map<string, Point> =>
  new Map(holds.map(({ hold, offset }) => [hold.island, offset]));

export function topHoldAt<H extends Holding>(land: Land<H>, point: Point): PlacedHold<H> | undefined {
  for (const placed of land.holds) if (covers(placed.disc, point)) return placed;
  return undefined;
}

/** One layer's shaping at a point, and the shape or the region that made it. With neither, it is the hold's own fill. */
function layerAt<S extends Shape, R extends AnyRegion>(
  land: Land<Holding, S, R>,
  { hold, disc, offset }: PlacedHold,
  layer: Layer,
  point: Point,
): { substance?: Ground; shape?: S; region?: R } {
  const local = subtract(point, offset);
  const shapes = land.shapesOn(hold.island);
  const shape =
    shapes.length > 0 &&
    shapesIn(shapes, layer, [local.x, local.y, local.x, local.y]).findLast((each) =>
      hasReached(each, layer, local, land.tick),
    );
  if (shape) return { substance: shape[layer], shape };
  const region = regionAt(land.tilesOn(hold.island, layer), local);
  if (region) return { substance: region.substance, region };
  return distance(disc, point) - EDGE_YD <= filledYd(hold, layer, land.tick) ? { substance: hold.fill[layer] } : {};
}

/**
 * The shaping at a point of the plane, given the top hold there. A layer is undefined where none has come, so that it
 * still acts as raw. `groundFrom` and `mediumFrom` are what set them, unless the hold's own fill did.
 */
function shapedAt<S extends Shape, R extends AnyRegion>(land: Land<Holding, S, R>, top: PlacedHold, point: Point) {
  const ground = layerAt(land, top, 'ground', point);
  const medium = layerAt(land, top, 'medium', point);
  return {
    ground: ground.substance,
    medium: medium.substance as Substance | undefined,
    groundFrom: ground.shape ?? ground.region,
    mediumFrom: medium.shape ?? medium.region,
    feature: ground.shape?.feature,
  };
}

/**
 * L5, L12: shaped ground lies over the GM's pockets, those over stabilised ground, and that over raw Limbo. Both lists
 * are lowest first. A medium that is undefined is raw.
 */
export function layersAt<
  H extends Holding,
  S extends Shape,
  R extends AnyRegion,
  P extends { disc: Disc; substance: Substance },
  L extends Pick<Landmark, 'disc' | 'fill'>,
>(land: Land<H, S, R>, point: Point, pockets: readonly P[], landmarks: readonly L[]) {
  const top = topHoldAt(land, point);
  const shaped = top && shapedAt(land, top, point);
  const under = lastOver(landmarks, point, ({ fill }) => fill);
  const pocket = shaped?.medium ? undefined : lastOver(pockets, point);
  const stable = (shaped?.medium ?? pocket) ? undefined : under;
  const ground = shaped?.ground ?? under?.fill?.ground ?? 'none';
  const medium = shaped?.medium ?? pocket?.substance ?? stable?.fill?.medium;
  return { hold: top?.hold, shaped, pocket, stable, medium, ground: ground === 'none' ? null : ground };
}
