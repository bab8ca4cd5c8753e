// Shaped terrain at one moment. The rules and the map both read it through this file, so they cannot disagree.
import { startOfSecond, TICKS_PER_SECOND } from '../../../core/time.ts';
import { anyCovers, covers, discAt, EDGE_YD, lastOver, type Disc } from '../../../space/disc.ts';
import type { Effort } from '../../../space/effort.ts';
import { findRoute } from '../../../space/route.ts';
import { pointsAlong, shiftStroke, strokeBlocks, strokeCovers, type Stroke } from '../../../space/stroke.ts';
import { distance, subtract, type Point } from '../../../space/vector.ts';
import type { Hold, Landmark, Layer, Shape, Spread } from '../state.ts';
import type { Substance } from '../substances.ts';
import { FEATURES, type FeatureName } from './features.ts';

/** As much of a hold as its terrain depends on, which a view has too. */
export type Holding = Pick<Hold, 'island' | 'radiusYd' | 'fill' | 'spreads'>;

export interface PlacedHold<H extends Holding = Holding> {
  hold: H;
  /** On the plane. */
  disc: Disc;
  /** Where its island's frame lies on the plane. */
  offset: Point;
}

export interface Land<H extends Holding = Holding, S extends Shape = Shape> {
  tick: number;
  /** Highest first. */
  holds: PlacedHold<H>[];
  shapesOn(island: string): S[];
  /** What has been worked out from it. A land is made for one look at the world, and so these are never stale. */
  obstacles?: Obstacle[];
  borders?: (Disc | Stroke)[];
}

export interface Obstacle extends Stroke {
  feature: FeatureName;
}

export const reachYd = ({ fromYd, sinceTick }: Spread, tick: number): number =>
  fromYd + (sinceTick === null ? 0 : Math.max(0, tick - sinceTick) / TICKS_PER_SECOND);

/** How far one layer of a hold's own fill has spread. */
export const filledYd = (hold: Holding, layer: Layer, tick: number): number =>
  Math.min(hold.radiusYd, reachYd(layer === 'ground' ? hold.spreads.ground : hold.spreads.medium, tick));

/** How far the hold's latest fill has spread. */
export const shapedYd = (hold: Holding, tick: number): number =>
  Math.min(filledYd(hold, 'ground', tick), filledYd(hold, 'medium', tick));

/** L12: whether a change has come to a point of its island's frame. */
export function hasReached(shape: Shape, point: Point, tick: number): boolean {
  if (!covers(shape.disc, point) || (shape.stroke && !strokeCovers(shape.stroke, point))) return false;
  const away = distance(shape.origin, point) - EDGE_YD;
  return (
    away <= reachYd(shape.spread, tick) &&
    !shape.bars.some((bar) => away > bar.fromYd && away <= (bar.toYd ?? Infinity) && covers(bar.disc, point)) &&
    shape.clips.every((clip) => anyCovers(clip, point))
  );
}

/** Every circle at which `hasReached` can change its answer. */
export const circlesOf = ({ disc, origin, spread, bars, clips }: Shape, tick: number): Disc[] => [
  disc,
  discAt(origin, reachYd(spread, tick)),
  ...bars.flatMap((bar) => [bar.disc, discAt(origin, bar.fromYd), discAt(origin, bar.toYd ?? 0)]),
  ...clips.flat(),
];

/** Each island, and where its frame lies on the plane. */
export const islandsOf = ({ holds }: Pick<Land, 'holds'>): Map<string, Point> =>
  new Map(holds.map(({ hold, offset }) => [hold.island, offset]));

export function topHoldAt<H extends Holding>(land: Land<H>, point: Point): PlacedHold<H> | undefined {
  for (const placed of land.holds) if (covers(placed.disc, point)) return placed;
  return undefined;
}

/**
 * The shaping at a point of the plane, given the top hold there. A layer is undefined where none has come, so that it
 * still acts as raw. `groundFrom` and `mediumFrom` are the edits that set them, unless the hold's own fill did.
 */
function shapedAt<S extends Shape>(land: Land<Holding, S>, top: PlacedHold, point: Point) {
  const local = subtract(point, top.offset);
  const shapes = land.shapesOn(top.hold.island);
  const groundFrom = lastOver(shapes, local, (shape) => shape.ground && hasReached(shape, local, land.tick));
  const mediumFrom = lastOver(shapes, local, (shape) => shape.medium && hasReached(shape, local, land.tick));
  const awayYd = distance(top.disc, point) - EDGE_YD;
  const { hold } = top;
  return {
    ground: groundFrom?.ground ?? (awayYd <= filledYd(hold, 'ground', land.tick) ? hold.fill.ground : undefined),
    medium: mediumFrom?.medium ?? (awayYd <= filledYd(hold, 'medium', land.tick) ? hold.fill.medium : undefined),
    mediumFrom,
    groundFrom,
    feature: groundFrom?.feature,
  };
}

/**
 * L5, L12: shaped ground lies over the GM's pockets, those over stabilised ground, and that over raw Limbo. Both lists
 * are lowest first. A medium that is undefined is raw.
 */
export function layersAt<
  H extends Holding,
  S extends Shape,
  P extends { disc: Disc; substance: Substance },
  L extends Pick<Landmark, 'disc' | 'fill'>,
>(land: Land<H, S>, point: Point, pockets: readonly P[], landmarks: readonly L[]) {
  const top = topHoldAt(land, point);
  const shaped = top && shapedAt(land, top, point);
  const under = lastOver(landmarks, point, ({ fill }) => fill);
  const pocket = shaped?.medium ? undefined : lastOver(pockets, point);
  const stable = (shaped?.medium ?? pocket) ? undefined : under;
  const ground = shaped?.ground ?? under?.fill?.ground ?? 'none';
  const medium = shaped?.medium ?? pocket?.substance ?? stable?.fill?.medium;
  return { hold: top?.hold, shaped, pocket, stable, medium, ground: ground === 'none' ? null : ground };
}

/** The stretches of a feature's middle line, or its middle point, that the front has come to. */
function builtParts(shape: Shape, tick: number): Point[][] {
  const path = shape.stroke?.path ?? [shape.disc];
  if (shape.bars.length === 0 && path.every((point) => hasReached(shape, point, tick))) return [path];
  const parts: Point[][] = [];
  let start: Point | undefined;
  for (const point of pointsAlong(path, 1)) {
    if (!hasReached(shape, point, tick)) start = undefined;
    else if (start) parts[parts.length - 1] = [start, point];
    else parts.push([(start = point)]);
  }
  return parts;
}

/** L18: the solid features on the plane. They go up on whole seconds, which is when walkers think again. */
export function obstaclesOf(land: Land): Obstacle[] {
  const tick = startOfSecond(land.tick);
  return (land.obstacles ??= [...islandsOf(land)].flatMap(([island, offset]) =>
    land.shapesOn(island).flatMap((shape) => {
      const { feature, disc, stroke } = shape;
      const solid = feature && FEATURES[feature].solid;
      if (!feature || !solid) return [];
      const halfYd = stroke?.halfYd ?? disc.radiusYd * solid;
      return builtParts(shape, tick).map((path) => ({ feature, ...shiftStroke({ path, halfYd }, offset) }));
    }),
  ));
}

export const isBlocked = (land: Land, from: Point, to = from): boolean =>
  obstaclesOf(land).some((each) => strokeBlocks(each, from, to));

export const routeOver = (land: Land, from: Point, to: Point, effort?: Effort): Point[] | null =>
  findRoute(obstaclesOf(land), from, to, effort);
