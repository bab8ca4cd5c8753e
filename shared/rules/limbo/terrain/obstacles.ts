// L18: the solid features. They go up on whole seconds, which is when walkers think again.
import { cachedFor } from '../../../core/cache.ts';
import { sameItems } from '../../../core/collections.ts';
import { startOfSecond } from '../../../core/time.ts';
import { boxAround, boxesMeet, indexByBox } from '../../../space/box.ts';
import { EDGE_YD, touches } from '../../../space/disc.ts';
import { joinSpans, WHOLE_LINE, type Span } from '../../../space/spans.ts';
import { strokeBlocks, type Stroke } from '../../../space/stroke.ts';
import { add, between, distance, ORIGIN, subtract, type Point } from '../../../space/vector.ts';
import { endsOfWall, type Grounds, type PlacedPlace } from '../places/outline.ts';
import type { Shape, Wall } from '../state.ts';
import { FEATURES, type FeatureName } from './features.ts';
import { filledYd, framesNear, standsAt, type Land } from './land.ts';
import { endsOf, hasReached, reachedSpans, strokesAlong } from './shapes.ts';

export interface Obstacle extends Stroke {
  feature: FeatureName;
  /** A ruin hides nothing. */
  ruined?: true;
  /** A door, or a wall of a map, has a picture of its own. */
  thin?: true;
}

/** No feature reaches further than this past the hold that covers its middle. */
export const OVERHANG_YD = Math.max(...Object.values(FEATURES).map(({ radiusYd }) => radiusYd));

const isRising = ({ spread, origin, disc, stroke }: Shape): boolean =>
  spread.sinceTick !== null ||
  (stroke?.path ?? [disc]).some((point) => distance(origin, point) - EDGE_YD > spread.fromYd);

function obstaclesOfShape(shape: Shape, tick: number): Obstacle[] {
  const { feature, disc, stroke, ruined, stretches = WHOLE_LINE } = shape;
  const solid = feature && FEATURES[feature].solid;
  if (!feature || !solid) return [];
  const rising = isRising(shape);
  if (!stroke) {
    const stands = !rising || hasReached(shape, 'ground', disc, tick);
    return stands ? [{ feature, ruined, path: [{ x: disc.x, y: disc.y }], halfYd: disc.radiusYd * solid }] : [];
  }
  const spans = rising ? reachedSpans(shape, 'ground', endsOf(shape), tick, stretches) : stretches;
  return strokesAlong(shape, spans).map((each) => ({ feature, ruined, ...each }));
}

const solidsOf = cachedFor((shapes: readonly Shape[]) => {
  const solids = shapes.filter(({ feature }) => feature && FEATURES[feature].solid);
  return { solids, rising: solids.some(({ spread }) => spread.sinceTick !== null) };
});

const isSameObstacle = (a: Obstacle, b: Obstacle | undefined): boolean =>
  a === b ||
  (a.feature === b?.feature &&
    a.halfYd === b.halfYd &&
    a.path.every(({ x, y }, index) => x === b.path[index]?.x && y === b.path[index].y));

const lastLists = new WeakMap<object, readonly Obstacle[]>();

/** The list that was last given with that key, if nothing in the fresh one differs from it. */
function reused(key: object, fresh: Obstacle[]): readonly Obstacle[] {
  const last = lastLists.get(key);
  if (last?.length === fresh.length && fresh.every((each, index) => isSameObstacle(each, last[index]))) return last;
  lastLists.set(key, Object.freeze(fresh));
  return fresh;
}

const obstaclesOfStill = cachedFor((shape: Shape) => obstaclesOfShape(shape, 0));

const NONE: readonly Obstacle[] = Object.freeze([]);

/** What each list of shapes made, in the second when it was last asked. */
const madeBy = new WeakMap<readonly Shape[], { second: number; obstacles: readonly Obstacle[] }>();

const THIN_WALL_HALF_YD = 0.06;

const thinWall = cachedFor((wall: Wall): Obstacle => ({
  feature: 'wall',
  thin: true,
  path: endsOfWall(wall),
  halfYd: THIN_WALL_HALF_YD,
}));

/** What a place has when it is whole. */
const wholeObstacles = cachedFor((edits: Grounds['edits']) =>
  cachedFor((walls: Grounds['walls']) =>
    cachedFor((doors: Grounds['doors']): readonly Obstacle[] =>
      Object.freeze([
        ...edits.flatMap((edit) => obstaclesOfStill(edit)),
        ...[...walls, ...doors.filter(({ state }) => state !== 'open').map(({ ends }) => ends)].map((wall) =>
          thinWall(wall),
        ),
      ]),
    ),
  ),
);

/** A wall of a fragile place stands or goes in pieces of about this length. */
const PIECE_YD = 0.5;

function standingParts(obstacle: Obstacle, stands: (point: Point) => boolean): readonly Obstacle[] {
  const [from = ORIGIN, to = from] = obstacle.path;
  const count = Math.max(1, Math.ceil(distance(from, to) / PIECE_YD));
  const pieces = Array.from({ length: count }, (_, piece): Span => [piece / count, (piece + 1) / count]);
  const kept = pieces.filter(([start, end]) => stands(between(from, to, (start + end) / 2)));
  if (kept.length === count) return [obstacle];
  return reused(
    obstacle.path,
    joinSpans(kept).map((span) => ({ ...obstacle, path: span.map((share) => between(from, to, share)) })),
  );
}

/** What last stood of a place's obstacles, and all that followed from. */
const upheld = new WeakMap<readonly Obstacle[], { sources: unknown[]; obstacles: readonly Obstacle[] }>();

function obstaclesOfPlace(land: Land, { place, disc, offset }: PlacedPlace): readonly Obstacle[] {
  const whole = wholeObstacles(place.edits)(place.walls)(place.doors);
  if (place.stability === 'stable' || whole.length === 0) return whole;
  const sources = land.holds
    .filter((each) => touches(each.disc, disc))
    .flatMap(({ hold, ...lying }) => {
      const shapes = land.shapesOn(hold.island);
      const spreads = shapes.some(({ spread }) => spread.sinceTick !== null);
      const spots = [lying.disc, lying.offset].flatMap(({ x, y }) => [x - offset.x, y - offset.y]);
      return [
        ...spots,
        hold.radiusYd,
        hold.fill.ground,
        filledYd(hold, 'ground', land.tick),
        shapes,
        land.tilesOn(hold.island, 'ground'),
        spreads && land.tick,
      ];
    });
  if (sources.length === 0) return place.stability === 'fragile' ? NONE : whole;
  const known = upheld.get(whole);
  if (known && sameItems(known.sources, sources)) return known.obstacles;
  const stands = (point: Point): boolean => standsAt(land, place, add(point, offset));
  const obstacles = reused(
    whole,
    whole.flatMap((each) => standingParts(each, stands)),
  );
  upheld.set(whole, { sources, obstacles });
  return obstacles;
}

/** The obstacles of an island or a place, in its frame. The list and its items stay the same objects for as long as they are unchanged. */
export function obstaclesOn(land: Land, island: string): readonly Obstacle[] {
  const place = land.places.find((each) => each.place.id === island);
  if (place) return obstaclesOfPlace(land, place);
  const shapes = land.shapesOn(island);
  const { solids, rising } = solidsOf(shapes);
  const second = startOfSecond(land.tick);
  const made = madeBy.get(shapes);
  if (made && (made.second === second || !rising)) return made.obstacles;
  const all = solids.flatMap((shape) =>
    shape.spread.sinceTick === null ? obstaclesOfStill(shape) : reused(shape, obstaclesOfShape(shape, second)),
  );
  // Much changes an island's shapes and leaves its obstacles as they were. Their first one leads to the old list.
  const obstacles = all[0] ? reused(all[0], all) : NONE;
  madeBy.set(shapes, { second, obstacles });
  return obstacles;
}

const indexOf = cachedFor((obstacles: readonly Obstacle[]) =>
  indexByBox(obstacles, ({ path, halfYd }) => boxAround(path, halfYd)),
);

/** The first obstacle, of those within a margin of a line on the plane, that passes a test of the line in its frame. */
export function findObstacle(
  land: Land,
  line: [Point, Point],
  marginYd: number,
  test: (obstacle: Obstacle, from: Point, to: Point) => boolean,
): Obstacle | undefined {
  const box = boxAround(line, marginYd + OVERHANG_YD);
  for (const [island, offset] of framesNear(land, (disc) => boxesMeet(boxAround([disc], disc.radiusYd), box))) {
    const from = subtract(line[0], offset);
    const to = subtract(line[1], offset);
    const found = indexOf(obstaclesOn(land, island))(boxAround([from, to], marginYd)).find((each) =>
      test(each, from, to),
    );
    if (found) return found;
  }
  return undefined;
}

export const isBlocked = (land: Land, from: Point, to = from): boolean =>
  findObstacle(land, [from, to], 0, strokeBlocks) !== undefined;
