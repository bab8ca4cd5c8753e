// The parts of a straight line that lie in a shape.
import { covers, discAt, EDGE_YD, type Disc } from './disc.ts';
import type { Stroke } from './stroke.ts';
import { distance, type Point } from './vector.ts';

/** A part of a line, as shares of its length. A list of them is in order, and none touch. */
export type Span = readonly [from: number, to: number];

export const WHOLE_LINE: readonly Span[] = [[0, 1]];

/** As much of a span as lies on the line. */
export const spanOf = (from: number, to: number): Span[] =>
  Math.min(1, to) > Math.max(0, from) ? [[Math.max(0, from), Math.min(1, to)]] : [];

/** Puts spans that may overlap, in any order, into a list. */
export function joinSpans(spans: readonly Span[]): Span[] {
  const joined: [number, number][] = [];
  for (const [from, to] of spans.toSorted((a, b) => a[0] - b[0])) {
    const last = joined.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else joined.push([from, to]);
  }
  return joined;
}

export function commonSpans(a: readonly Span[], b: readonly Span[]): Span[] {
  const common: Span[] = [];
  for (let i = 0, j = 0, first = a[0], second = b[0]; first && second; first = a[i], second = b[j]) {
    const from = Math.max(first[0], second[0]);
    const to = Math.min(first[1], second[1]);
    if (to > from) common.push([from, to]);
    if (first[1] < second[1]) i++;
    else j++;
  }
  return common;
}

export function spansWithout(spans: readonly Span[], cuts: readonly Span[]): readonly Span[] {
  if (cuts.length === 0) return spans;
  const gaps = cuts.map(([from], index): Span => [cuts[index - 1]?.[1] ?? 0, from]);
  return commonSpans(spans, [...gaps, [cuts.at(-1)?.[1] ?? 0, 1]]);
}

export const shareOf = (spans: readonly Span[]): number => spans.reduce((sum, [from, to]) => sum + to - from, 0);

export function discSpans(disc: Disc, from: Point, to: Point): readonly Span[] {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const lengthSquared = dx * dx + dy * dy;
  if (lengthSquared === 0) return covers(disc, from) ? WHOLE_LINE : [];
  const ox = disc.x - from.x;
  const oy = disc.y - from.y;
  const across = ox * dy - oy * dx;
  const reach = disc.radiusYd + EDGE_YD;
  const halfSquared = reach * reach * lengthSquared - across * across;
  if (halfSquared <= 0) return [];
  const nearest = ox * dx + oy * dy;
  const half = Math.sqrt(halfSquared);
  return spanOf((nearest - half) / lengthSquared, (nearest + half) / lengthSquared);
}

export const anyDiscSpans = (discs: readonly Disc[], from: Point, to: Point): Span[] =>
  joinSpans(discs.flatMap((disc) => discSpans(disc, from, to)));

/** Where a value that goes steadily from `start` to `end` lies between two bounds. */
function spansBetween(start: number, end: number, least: number, most: number): readonly Span[] {
  if (start === end) return start >= least && start <= most ? WHOLE_LINE : [];
  const a = (least - start) / (end - start);
  const b = (most - start) / (end - start);
  return spanOf(Math.min(a, b), Math.max(a, b));
}

export function strokeSpans({ path, halfYd }: Stroke, from: Point, to: Point): Span[] {
  const spans: Span[] = [];
  const reach = halfYd * distance(from, to);
  const sideOf = ({ x, y }: Point): number => (x - from.x) * (to.y - from.y) - (y - from.y) * (to.x - from.x);
  path.forEach((b, index) => {
    const a = path[index - 1] ?? b;
    if (Math.min(sideOf(a), sideOf(b)) > reach || Math.max(sideOf(a), sideOf(b)) < -reach) return;
    spans.push(...discSpans(discAt(b, halfYd), from, to));
    const length = distance(a, b);
    if (length === 0) return;
    const along = ({ x, y }: Point): number => ((x - a.x) * (b.x - a.x) + (y - a.y) * (b.y - a.y)) / length;
    const across = ({ x, y }: Point): number => ((x - a.x) * (b.y - a.y) - (y - a.y) * (b.x - a.x)) / length;
    spans.push(
      ...commonSpans(
        spansBetween(along(from), along(to), 0, length),
        spansBetween(across(from), across(to), -halfYd, halfYd),
      ),
    );
  });
  return joinSpans(spans);
}
