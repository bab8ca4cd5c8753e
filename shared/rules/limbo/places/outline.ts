// Where a place's ground ends.
import type { Box } from '../../../space/box.ts';
import { covers, discAt, type Disc } from '../../../space/disc.ts';
import { commonSpans, discSpans, spanOf, WHOLE_LINE, type Span } from '../../../space/spans.ts';
import { between, distance, toward, type Point } from '../../../space/vector.ts';
import type { Door, Fill, Landmark, Shape, Wall } from '../state.ts';

/** As much of a place as its terrain depends on, which a view has too. */
export interface Grounds extends Pick<Landmark, 'id' | 'size' | 'stability' | 'walls'> {
  fill: Fill;
  /** Null for one that is hidden from the viewer. */
  name: string | null;
  picture: string | null;
  edits: readonly Shape[];
  doors: readonly Pick<Door, 'id' | 'ends' | 'state'>[];
}

export interface Outline {
  place: Pick<Landmark, 'size'>;
  /** On the plane. */
  disc: Disc;
}

export interface PlacedPlace<P = Grounds> {
  place: P;
  disc: Disc;
  /** Where its frame lies on the plane. */
  offset: Point;
}

export const isWithin = ({ place: { size }, disc }: Outline, point: Point): boolean =>
  size
    ? Math.abs(point.x - disc.x) <= size.widthYd / 2 && Math.abs(point.y - disc.y) <= size.heightYd / 2
    : covers(disc, point);

/** The parts of a line on the plane that lie on it. */
export function spansWithin({ place: { size }, disc }: Outline, from: Point, to: Point): readonly Span[] {
  if (!size) return discSpans(disc, from, to);
  function alongAxis(axis: 'x' | 'y', halfYd: number): readonly Span[] {
    const run = to[axis] - from[axis];
    if (run === 0) return Math.abs(from[axis] - disc[axis]) <= halfYd ? WHOLE_LINE : [];
    const shares = [-halfYd, halfYd].map((side) => (disc[axis] + side - from[axis]) / run);
    return spanOf(Math.min(...shares), Math.max(...shares));
  }
  return commonSpans(alongAxis('x', size.widthYd / 2), alongAxis('y', size.heightYd / 2));
}

/** The spot that far inside it which is nearest to a point. */
export function nearestInside({ place: { size }, disc }: Outline, point: Point, insideYd: number): Point {
  if (!size) return toward(disc, point, Math.min(distance(disc, point), Math.max(0, disc.radiusYd - insideYd)));
  const clamp = (axis: 'x' | 'y', sideYd: number): number =>
    Math.max(disc[axis] - sideYd / 2 + insideYd, Math.min(disc[axis] + sideYd / 2 - insideYd, point[axis]));
  return { x: clamp('x', size.widthYd), y: clamp('y', size.heightYd) };
}

/** The largest disc that lies on it. */
export const innerDisc = ({ place: { size }, disc }: Outline): Disc =>
  size ? discAt(disc, Math.min(size.widthYd, size.heightYd) / 2) : disc;

/** A disc of lasting ground with nothing built on it. Holds pass over it, and cover it, as they would raw Limbo. */
export const isBareGround = (place: Pick<Grounds, 'stability' | 'size' | 'edits' | 'doors'>): boolean =>
  place.stability === 'shapeable' && !place.size && place.edits.length + place.doors.length === 0;

/** Whether it takes the place of a holder's plain earth and air. */
export const showsThrough = (place: Grounds): boolean => place.stability !== 'stable' && !isBareGround(place);

/** Those whose ground is there with no holder. */
export const lastingAmong = <P extends Pick<Grounds, 'stability'>>(
  places: readonly PlacedPlace<P>[],
): PlacedPlace<P>[] => places.filter(({ place }) => place.stability !== 'fragile');

export const endsOfWall = ([x1, y1, x2, y2]: Wall): [Point, Point] => [
  { x: x1, y: y1 },
  { x: x2, y: y2 },
];

export const wallBetween = (from: Point, to: Point): Wall => [from.x, from.y, to.x, to.y];

export const middleOf = ({ ends }: Pick<Door, 'ends'>): Point => between(...endsOfWall(ends), 0.5);

export function boxOfPlace({ place: { size }, disc }: Outline): Box {
  const [halfWidth, halfHeight] = size ? [size.widthYd / 2, size.heightYd / 2] : [disc.radiusYd, disc.radiusYd];
  return [disc.x - halfWidth, disc.y - halfHeight, disc.x + halfWidth, disc.y + halfHeight];
}
