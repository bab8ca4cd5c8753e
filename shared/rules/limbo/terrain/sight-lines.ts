// L3, L4: what lies along a line, and how much it hides.
import { must } from '../../../core/collections.ts';
import { boxAround } from '../../../space/box.ts';
import { discAt, EDGE_YD, type Disc } from '../../../space/disc.ts';
import { polygonSpans } from '../../../space/polygon.ts';
import {
  commonSpans,
  discSpans,
  joinSpans,
  shareOf,
  spansWithout,
  WHOLE_LINE,
  type Span,
} from '../../../space/spans.ts';
import { strokeBlocks, strokeCovers } from '../../../space/stroke.ts';
import { between, distance, subtract, type Point } from '../../../space/vector.ts';
import { showsThrough, spansWithin, type Grounds, type PlacedPlace } from '../places/outline.ts';
import { areasNear, rerollOf } from '../raw/rerolls.ts';
import { uniformRaw } from '../rulings.ts';
import { PLAIN_FILL, type LimboWorld } from '../state.ts';
import type { Ground, Substance } from '../substances.ts';
import { FEATURES } from './features.ts';
import { filledYd } from './land.ts';
import { findObstacle, type Obstacle } from './obstacles.ts';
import { regionAt, regionsIn } from './regions.ts';
import { reachedSpans, shapesIn } from './shapes.ts';
import { landOf, type WorldLand } from './terrain.ts';

const RAW_STRIDE_YD = 20;
/** However clear the GM makes its substances, nobody sees through more of the churning plane than this. */
const FURTHEST_RAW_STRIDES = 15;
/** Baked ground is true only to this, so a shorter piece of it hides nothing. */
const SLIVER_YD = 0.05;

type Line = [from: Point, to: Point];

/** A medium and the parts of a line that it fills, or null where sight gives out. */
type Stretch = [Substance | null, readonly Span[]];

/** The shaped media on one island's part of a line, from the top down. Returns the parts that it has not shaped. */
function* shapedAlong(land: WorldLand, held: HeldPart[], line: Line): Generator<Stretch, readonly Span[]> {
  const { hold, offset } = must(held[0], 'a hold');
  const local: Line = [subtract(line[0], offset), subtract(line[1], offset)];
  const box = boxAround(local);
  const lengthYd = distance(...line);
  const isLong = ([from, to]: Span): boolean => (to - from) * lengthYd >= SLIVER_YD;
  let open: readonly Span[] = joinSpans(held.flatMap(({ spans }) => spans));
  function take(medium: Ground | undefined, spans: readonly Span[]): Stretch {
    open = spansWithout(open, spans);
    return [medium as Substance, spans.filter(isLong)];
  }

  for (const shape of shapesIn(land.shapesOn(hold.island), 'medium', box).reverse()) {
    yield take(shape.medium, reachedSpans(shape, 'medium', local, land.tick, open));
    if (open.length === 0) return open;
  }
  const tiles = land.tilesOn(hold.island, 'medium');
  for (const { substance, polygon } of regionsIn(tiles, box))
    yield take(substance, commonSpans(open, polygonSpans(polygon, ...local)));
  // A line can run along the seam between two regions.
  for (const span of tiles.length > 0 ? open.filter(isLong) : []) {
    const region = regionAt(tiles, between(...local, (span[0] + span[1]) / 2));
    if (
      region &&
      [0.25, 0.75].every((share) => regionAt(tiles, between(...local, span[0] + (span[1] - span[0]) * share)))
    )
      yield take(region.substance, [span]);
  }
  for (const { hold: own, disc, spans } of held) {
    const filled = discSpans(discAt(disc, filledYd(own, 'medium', land.tick)), ...line);
    yield take(own.fill.medium, commonSpans(open, commonSpans(spans, filled)));
  }
  return open.filter(isLong);
}

/** The media of a place on some parts of a line. */
function* builtAlong({ place, offset }: PlacedPlace, spans: readonly Span[], line: Line): Generator<Stretch> {
  const local: Line = [subtract(line[0], offset), subtract(line[1], offset)];
  let open = spans;
  for (const shape of open.length > 0 ? shapesIn(place.edits, 'medium', boxAround(local)).reverse() : []) {
    const reached = reachedSpans(shape, 'medium', local, 0, open);
    open = spansWithout(open, reached);
    yield [shape.medium ?? null, reached];
  }
  yield [place.fill.medium, open];
}

/** Each place that a line crosses, with the parts of it on which that is the top one. */
function placesAlong({ places }: WorldLand, line: Line): [PlacedPlace, readonly Span[]][] {
  let open = WHOLE_LINE;
  return places.toReversed().flatMap((each): [PlacedPlace, readonly Span[]][] => {
    const spans = commonSpans(open, spansWithin(each, ...line));
    open = spansWithout(open, spans);
    return spans.length > 0 ? [[each, spans]] : [];
  });
}

/** The parts of a line on which a hold is the top one. */
type HeldPart = WorldLand['holds'][number] & { spans: readonly Span[] };

/** The media along a line, in the order of `layersAt`. Raw areas cost the most and come last, as few lines need them all. */
function* mediaAlong(world: LimboWorld, land: WorldLand, line: Line): Generator<Stretch> {
  const places = placesAlong(land, line);
  const ofKind = (stability: Grounds['stability']) => places.filter(([{ place }]) => place.stability === stability);
  const unshapeable = joinSpans(ofKind('stable').flatMap(([, spans]) => spans));
  let open = spansWithout(WHOLE_LINE, unshapeable);
  const islands = new Map<string, HeldPart[]>();
  for (const placed of land.holds) {
    const spans = commonSpans(open, discSpans(placed.disc, ...line));
    if (spans.length === 0) continue;
    islands.set(placed.hold.island, [...(islands.get(placed.hold.island) ?? []), { ...placed, spans }]);
    open = spansWithout(open, spans);
  }
  for (const held of islands.values()) {
    const shaped = shapedAlong(land, held, line);
    let next = shaped.next();
    for (; !next.done; next = shaped.next()) {
      let [, spans] = next.value;
      for (const [place, over] of next.value[0] === PLAIN_FILL.medium
        ? places.filter(([each]) => showsThrough(each.place))
        : []) {
        yield* builtAlong(place, commonSpans(spans, over), line);
        spans = spansWithout(spans, over);
      }
      yield [next.value[0], spans];
    }
    open = joinSpans([...open, ...next.value]);
  }
  open = joinSpans([...open, ...unshapeable]);

  const crosses = ({ disc }: { disc: Disc }): boolean => discSpans(disc, line[0], line[1]).length > 0;
  function take(medium: Substance, disc: Disc): Stretch {
    const spans = commonSpans(open, discSpans(disc, ...line));
    open = spansWithout(open, spans);
    return [medium, spans];
  }
  if (open.length === 0) return;
  for (const { substance, disc } of world.limbo.pockets.filter(crosses).reverse()) yield take(substance, disc);
  for (const [place, spans] of [...ofKind('stable'), ...ofKind('shapeable')]) {
    yield* builtAlong(place, commonSpans(open, spans), line);
    open = spansWithout(open, spans);
  }
  const uniform = uniformRaw(world.rulings);
  if (uniform) return yield [uniform, open];

  const lengthYd = distance(...line);
  for (let strides = 0, next = open[0]; next; next = open[0]) {
    if (strides++ === FURTHEST_RAW_STRIDES) return yield [null, open];
    const stride: Span = [next[0], Math.min(next[1], next[0] + RAW_STRIDE_YD / lengthYd)];
    const around = discAt(between(...line, (stride[0] + stride[1]) / 2), ((stride[1] - stride[0]) * lengthYd) / 2);
    for (const { area, disc } of areasNear(world, around).sort((a, b) => b.area.height - a.area.height)) {
      const spans = commonSpans(commonSpans(open, [stride]), discSpans(disc, ...line));
      open = spansWithout(open, spans);
      if (spans.length > 0) yield [rerollOf(world, area).substance, spans];
    }
    open = spansWithout(open, [stride]);
  }
}

/** A tall feature hides nothing from someone that it was built over. */
const hides = (obstacle: Obstacle, from: Point, to: Point): boolean =>
  FEATURES[obstacle.feature].tall === true &&
  !obstacle.ruined &&
  strokeBlocks(obstacle, from, to) &&
  !strokeCovers(obstacle, from) &&
  !strokeCovers(obstacle, to);

/** The media's Vision penalty along a line, or -Infinity if it is blocked. Adding up stops at `enough`. */
export function visionPenalty(world: LimboWorld, from: Point, to: Point, enough: number, land = landOf(world)): number {
  const lengthYd = distance(from, to);
  if (lengthYd <= EDGE_YD) return 0;
  if (findObstacle(land, [from, to], 0, hides)) return -Infinity;
  const yards: Partial<Record<Substance, number>> = {};
  let penalty = 0;
  for (const [medium, spans] of mediaAlong(world, land, [from, to])) {
    const length = shareOf(spans) * lengthYd;
    if (length <= 10 * EDGE_YD) continue;
    if (medium === null) return -Infinity;
    const { hazeYd } = world.rulings.media[medium];
    if (hazeYd === 'blocked') return -Infinity;
    if (hazeYd === 'clear') continue;
    const before = yards[medium] ?? EDGE_YD;
    yards[medium] = before + length;
    penalty -= Math.floor((before + length) / hazeYd) - Math.floor(before / hazeYd);
    if (penalty <= enough) break;
  }
  return penalty;
}
