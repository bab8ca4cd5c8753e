// Shaped terrain at one moment. The rules and the map both read it through this file, so they cannot disagree.
import { covers, EDGE_YD, lastOver, type Disc } from '../../../space/disc.ts';
import { distance, subtract, type Point } from '../../../space/vector.ts';
import { isWithin, showsThrough, type Grounds, type PlacedPlace } from '../places/outline.ts';
import { PLAIN_FILL, type Hold, type Layer, type Shape } from '../state.ts';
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
  /** Those that have ground, lowest first. */
  places: readonly PlacedPlace[];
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

export function topPlaceAt({ places }: Pick<Land, 'places'>, point: Point): PlacedPlace | undefined {
  for (let index = places.length - 1; index >= 0; index--) {
    const each = places[index];
    if (each && isWithin(each, point)) return each;
  }
  return undefined;
}

/** What the GM has made at a point of the plane that lies on a place. */
function builtAt({ place: { edits, fill }, offset }: PlacedPlace, point: Point) {
  const local = subtract(point, offset);
  const topOf = (layer: Layer): Shape | undefined =>
    shapesIn(edits, layer, [local.x, local.y, local.x, local.y]).findLast((each) => hasReached(each, layer, local, 0));
  const ground = topOf('ground');
  return {
    ground: ground?.ground ?? fill.ground,
    medium: topOf('medium')?.medium ?? fill.medium,
    feature: ground?.feature,
  };
}

const isPlainGround = ({ ground, feature }: { ground?: Ground; feature?: string }): boolean =>
  ground === PLAIN_FILL.ground && !feature;

/**
 * G7: whether what is built on a place is there at a point. Unless the place is stable, it goes under any ground but plain
 * earth. A fragile one is not there without that.
 */
export function standsAt(land: Land, { stability }: Pick<Grounds, 'stability'>, point: Point): boolean {
  if (stability === 'stable') return true;
  const top = topHoldAt(land, point);
  const { substance: ground, shape } = top ? layerAt(land, top, 'ground', point) : {};
  return ground === undefined ? stability !== 'fragile' : isPlainGround({ ground, feature: shape?.feature });
}

/**
 * L5, L12, G7: shaped ground lies over the GM's pockets, those over a place, and that over raw Limbo. But nothing is
 * shaped on a stable place, and any other that is built on takes the place of a holder's plain earth and air. The pockets are lowest
 * first. A medium that is undefined is raw.
 */
export function layersAt<
  H extends Holding,
  S extends Shape,
  R extends AnyRegion,
  P extends { disc: Disc; substance: Substance },
>(land: Land<H, S, R>, point: Point, pockets: readonly P[]) {
  const top = topHoldAt(land, point);
  const under = topPlaceAt(land, point);
  const stability = under?.place.stability;
  const shaped = top && stability !== 'stable' ? shapedAt(land, top, point) : undefined;
  const built = under && builtAt(under, point);
  const lasting = stability === 'fragile' ? undefined : built;
  if (shaped && built && showsThrough(under.place)) {
    if (isPlainGround(shaped)) Object.assign(shaped, { ground: built.ground, feature: built.feature });
    if (shaped.medium === PLAIN_FILL.medium) shaped.medium = built.medium;
  }
  const pocket = shaped?.medium ? undefined : lastOver(pockets, point);
  const ground = shaped?.ground ?? lasting?.ground ?? 'none';
  return {
    hold: top?.hold,
    shaped,
    pocket,
    /** The place whose own medium it is. */
    stable: lasting && !(shaped?.medium ?? pocket) ? under?.place : undefined,
    medium: shaped?.medium ?? pocket?.substance ?? lasting?.medium,
    ground: ground === 'none' ? null : ground,
    feature: shaped?.ground ? shaped.feature : lasting?.feature,
  };
}

/** The islands and the places of which some disc passes a test, and where the frame of each lies. */
export function framesNear({ holds, places }: Land, isNear: (disc: Disc) => boolean): Map<string, Point> {
  const frames = islandsOf({ holds: holds.filter(({ disc }) => isNear(disc)) });
  for (const { place, disc, offset } of places) if (isNear(disc)) frames.set(place.id, offset);
  return frames;
}

/** Those of a place, or else of an island. */
export const shapesInFrame = (land: Land, frame: string): readonly Shape[] =>
  land.places.find(({ place }) => place.id === frame)?.place.edits ?? land.shapesOn(frame);
