// Cuts a path as it was drawn into the pieces of a command. The preview shows those, so it is what gets built.
import { LIMITS } from '../../../shared/core/limits.ts';
import type { ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import { shapesInFrame } from '../../../shared/rules/limbo/terrain/land.ts';
import { strokesOf } from '../../../shared/rules/limbo/terrain/shapes.ts';
import { covers, discAt, type Disc } from '../../../shared/space/disc.ts';
import { anyDiscSpans, discSpans, spansWithout } from '../../../shared/space/spans.ts';
import { nearestOn, segmentsOf } from '../../../shared/space/stroke.ts';
import { between, distance, toward, type Point } from '../../../shared/space/vector.ts';

/** A path is kept this far from an edge, which may have moved a little by the time that the table gets it. */
const MARGIN_YD = 0.25;
/** Just short of the limit, so that rounding cannot take a piece over it. */
const LONGEST_YD = LIMITS.strokeYd - 0.01;

/** The ground that a holder controls. */
export interface OwnGround {
  disc: Disc;
  higher: Disc[];
}

export const isOn = ({ disc, higher }: OwnGround, point: Point): boolean =>
  covers(disc, point) && !higher.some((each) => covers(each, point));

/** Leaves out the points that change the path by less than `yards`. Those already decided stay so as it grows. */
function simplified(path: Point[], yards: number): Point[] {
  const kept = path.slice(0, 1);
  let skipped: Point[] = [];
  for (const point of path.slice(1)) {
    const from = kept.at(-1) ?? point;
    if (skipped.some((each) => distance(each, nearestOn(from, point, each)) > yards)) {
      kept.push(...skipped.slice(-1));
      skipped = [];
    }
    skipped.push(point);
  }
  return [...kept, ...skipped.slice(-1)];
}

/** The stretches of a path that lie on a holder's ground. */
function stretchesOn(ground: OwnGround, path: Point[]): Point[][] {
  if (path.every((point) => isOn(ground, point))) return [path];
  const inner = discAt(ground.disc, ground.disc.radiusYd - MARGIN_YD);
  const higher = ground.higher.map((disc) => discAt(disc, disc.radiusYd + MARGIN_YD));
  const stretches: Point[][] = [];
  let open: Point[] | undefined;
  for (const [from, to] of segmentsOf(path)) {
    let last: Point[] | undefined;
    for (const [start, end] of spansWithout(discSpans(inner, from, to), anyDiscSpans(higher, from, to))) {
      const stretch = start === 0 && open ? open : [between(from, to, start)];
      if (stretch !== open) stretches.push(stretch);
      stretch.push(between(from, to, end));
      last = end === 1 ? stretch : undefined;
    }
    open = last;
  }
  return stretches;
}

/** Each piece starts where the last one ends. */
function withinLimits(path: Point[], mostPoints: number): Point[][] {
  let piece = path.slice(0, 1);
  let leftYd = LONGEST_YD;
  const pieces = [piece];
  for (const point of path.slice(1)) {
    for (let from = piece.at(-1) ?? point; from !== point;) {
      if (piece.length === mostPoints || leftYd <= 0) {
        pieces.push((piece = [from]));
        leftYd = LONGEST_YD;
      }
      const yards = distance(from, point);
      piece.push((from = yards > leftYd ? toward(from, point, leftYd) : point));
      leftYd -= yards;
    }
  }
  return pieces;
}

/** The paths that make a stroke of that width, each of at most that many points. */
export const piecesOfPath = (drawn: Point[], widthYd: number, ground: OwnGround, mostPoints: number): Point[][] =>
  drawn.length === 0
    ? []
    : stretchesOn(ground, simplified(drawn, widthYd / 20)).flatMap((stretch) => withinLimits(stretch, mostPoints));

/** The ends of the lines that stand on an island, and of any gaps in them, in its frame. */
export const lineEndsOn = ({ land }: ViewAtTick, island: string): Point[] =>
  shapesInFrame(land, island).flatMap((shape) =>
    shape.feature ? (strokesOf(shape) ?? []).flatMap(({ path }) => path) : [],
  );

/** The first of the points that is nearest to another, if it is within that many yards. */
export const nearestWithin = (points: Point[], to: Point, yards: number): Point | undefined =>
  points.filter((each) => distance(each, to) <= yards).toSorted((a, b) => distance(a, to) - distance(b, to))[0];
