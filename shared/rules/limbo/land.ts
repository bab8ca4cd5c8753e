// Shaped terrain at one moment. The rules and the map both read it through this file, so they cannot disagree.
import type { FeatureName } from './features.ts';
import { strokeCovers } from '../../space/stroke.ts';
import { TICKS_PER_SECOND } from '../../core/time.ts';
import { covers, discAt, EDGE_YD, type Disc } from '../../space/disc.ts';
import { distance, subtract, type Point } from '../../space/vector.ts';
import type { Fill, Layer, Shape, Spread } from './state.ts';
import type { Ground, Substance } from './substances.ts';

export interface Holding {
  island: string;
  radiusYd: number;
  fill: Fill;
  spreads: Record<Layer, Spread>;
}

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
}

export const reachYd = ({ fromYd, sinceTick }: Spread, tick: number): number =>
  fromYd + (sinceTick === null ? 0 : Math.max(0, tick - sinceTick) / TICKS_PER_SECOND);

/** How far one layer of a hold's own fill has spread. */
export const filledYd = (hold: Holding, layer: Layer, tick: number): number =>
  Math.min(hold.radiusYd, reachYd(hold.spreads[layer], tick));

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
    shape.clips.every((clip) => clip.some((disc) => covers(disc, point)))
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

export const topHoldAt = <H extends Holding>(land: Land<H>, point: Point): PlacedHold<H> | undefined =>
  land.holds.find(({ disc }) => covers(disc, point));

export interface Shaped<S extends Shape> {
  /** Undefined where no shaping has come, so that the layer still acts as raw. */
  ground: Ground | undefined;
  medium: Substance | undefined;
  /** The edit that set the medium, unless the hold's own fill did. */
  mediumFrom: S | undefined;
  feature: FeatureName | undefined;
}

/** The terrain at a point of the plane, given the top hold there. */
export function shapedAt<S extends Shape>(land: Land<Holding, S>, top: PlacedHold, point: Point): Shaped<S> {
  const local = subtract(point, top.offset);
  const shapes = land.shapesOn(top.hold.island);
  const groundFrom = shapes.findLast((shape) => shape.ground && hasReached(shape, local, land.tick));
  const mediumFrom = shapes.findLast((shape) => shape.medium && hasReached(shape, local, land.tick));
  const filled = <L extends Layer>(layer: L): Fill[L] | undefined =>
    distance(top.disc, point) <= filledYd(top.hold, layer, land.tick) + EDGE_YD ? top.hold.fill[layer] : undefined;
  return {
    ground: groundFrom?.ground ?? filled('ground'),
    medium: mediumFrom?.medium ?? filled('medium'),
    mediumFrom,
    feature: groundFrom?.feature,
  };
}
