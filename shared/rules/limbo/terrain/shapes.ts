// Where a feature, a pocket or a spreading change lies, in its island's frame.
import { cachedFor } from '../../../core/cache.ts';
import { TICKS_PER_SECOND } from '../../../core/time.ts';
import { boxAround, indexByBox, type Box, type BoxIndex } from '../../../space/box.ts';
import { covers, discAt, EDGE_YD } from '../../../space/disc.ts';
import { locate, polygonSpans } from '../../../space/polygon.ts';
import {
  commonSpans,
  discSpans,
  joinSpans,
  spansWithout,
  strokeSpans,
  WHOLE_LINE,
  type Span,
} from '../../../space/spans.ts';
import { strokeCovers, type Stroke } from '../../../space/stroke.ts';
import { between, distance, type Point } from '../../../space/vector.ts';
import type { Layer, Shape, Spread } from '../state.ts';

export const reachYd = ({ fromYd, sinceTick }: Spread, tick: number): number =>
  fromYd + (sinceTick === null ? 0 : Math.max(0, tick - sinceTick) / TICKS_PER_SECOND);

/** The two ends of a feature that is a line. */
export const endsOf = ({ stroke, disc }: Shape): [Point, Point] => [stroke?.path[0] ?? disc, stroke?.path[1] ?? disc];

/** Those parts of a line feature. */
export function strokesAlong(shape: Shape, spans: readonly Span[]): Stroke[] {
  const [from, to] = endsOf(shape);
  const halfYd = shape.stroke?.halfYd ?? 0;
  return spans.map((span) => ({ path: span.map((share) => (share === 1 ? to : between(from, to, share))), halfYd }));
}

/** A brush's stroke, or each stretch of a line that stands. Undefined for a shape that is a whole disc. */
export const strokesOf = cachedFor((shape: Shape): Stroke[] | undefined =>
  shape.stretches ? strokesAlong(shape, shape.stretches) : shape.stroke && [shape.stroke],
);

export const boxOfShape = cachedFor(({ stroke, disc }: Shape): Box =>
  stroke ? boxAround(stroke.path, stroke.halfYd + EDGE_YD) : boxAround([disc], disc.radiusYd + EDGE_YD),
);

/** L12: whether a change has come to a point, in a layer that it names. */
export function hasReached(shape: Shape, layer: Layer, point: Point, tick: number): boolean {
  if (!shape[layer] || !covers(shape.disc, point)) return false;
  const awayYd = distance(shape.origin, point) - EDGE_YD;
  const left = shape.left?.[layer];
  return (
    awayYd <= reachYd(shape.spread, tick) &&
    (!shape.stroke || strokesOf(shape)?.some((stroke) => strokeCovers(stroke, point)) === true) &&
    !shape.avoids?.some(({ disc, fromYd }) => awayYd > fromYd && covers(disc, point)) &&
    (!left || locate(left, point) !== 'outside')
  );
}

/** The same for each point of a line, or of those parts of it. */
export function reachedSpans(
  shape: Shape,
  layer: Layer,
  [from, to]: [Point, Point],
  tick: number,
  among = WHOLE_LINE,
): readonly Span[] {
  if (!shape[layer]) return [];
  const within = (radiusYd: number): readonly Span[] =>
    radiusYd < 0 ? [] : discSpans(discAt(shape.origin, radiusYd), from, to);
  let spans: readonly Span[] = commonSpans(among, discSpans(shape.disc, from, to));
  if (spans.length > 0) spans = commonSpans(spans, within(reachYd(shape.spread, tick)));
  const strokes = spans.length > 0 && strokesOf(shape);
  if (strokes) spans = commonSpans(spans, joinSpans(strokes.flatMap((stroke) => strokeSpans(stroke, from, to))));
  if (spans.length === 0) return spans;
  for (const { disc, fromYd } of shape.avoids ?? [])
    spans = spansWithout(spans, spansWithout(discSpans(disc, from, to), within(fromYd)));
  const left = shape.left?.[layer];
  return left ? commonSpans(spans, polygonSpans(left, from, to)) : spans;
}

const indexesOf = cachedFor<readonly Shape[], Partial<Record<Layer, BoxIndex<Shape>>>>(() => ({}));

/** The shapes that may lie in a box and name a layer, lowest first. */
export function shapesIn<S extends Shape>(shapes: readonly S[], layer: Layer, box: Box): S[] {
  if (shapes.length === 0) return [];
  const index = (indexesOf(shapes)[layer] ??= indexByBox(
    shapes.filter((shape) => shape[layer]),
    boxOfShape,
  ));
  return index(box) as S[];
}
