// A square of the plane with few enough obstacles that every line between its waypoints can be tried.
import type { Point } from '../vector.ts';
import type { Capsule } from './capsule.ts';
import { outlookOf, seeEachOther, type Outlook } from './outlook.ts';
import { glances, waypointAt, type Waypoint } from './waypoint.ts';

/** A cell knows the obstacles this many times as far out as its own edge, so that short ways need no exit. */
export const REACH = 1.25;
const EXITS_PER_SIDE = 3;
/** An exit lies this far outside its cell, and so in the next. */
const OUTSIDE_YD = 0.001;

export const isInSquare = (middle: Point, halfYd: number, { x, y }: Point): boolean =>
  Math.abs(x - middle.x) <= halfYd && Math.abs(y - middle.y) <= halfYd;

export class Cell {
  #outlooks: Outlook[] | undefined;
  readonly #links = new WeakMap<Waypoint, Waypoint[]>();

  constructor(
    readonly middle: Point,
    readonly halfYd: number,
    readonly capsules: Capsule[],
  ) {}

  /** Whether it knows of all that lies at a point. */
  reaches(point: Point): boolean {
    return isInSquare(this.middle, this.halfYd * REACH, point);
  }

  /** The share of a line through it at which that leaves its reach. */
  shareReached(from: Point, to: Point): number {
    const reachYd = this.halfYd * REACH;
    return Math.min(
      (reachYd + Math.sign(to.x - from.x) * (this.middle.x - from.x)) / Math.abs(to.x - from.x),
      (reachYd + Math.sign(to.y - from.y) * (this.middle.y - from.y)) / Math.abs(to.y - from.y),
    );
  }

  /** For a line within its reach. */
  isClear(from: Point, to: Point): boolean {
    return !this.capsules.some((capsule) => capsule.blocks(from, to));
  }

  /** The waypoints that a shortest way may go to next, from one that lies in this cell. */
  linksOf(from: Waypoint): Waypoint[] {
    let links = this.#links.get(from);
    if (links) return links;
    links = [];
    const outlook = outlookOf(this.capsules, from);
    for (const other of this.#allOutlooks()) {
      const to = other.at;
      const dx = to.x - from.x;
      const dy = to.y - from.y;
      if (glances(from, dx, dy) && glances(to, dx, dy) && seeEachOther(this.capsules, outlook, other)) links.push(to);
    }
    this.#links.set(from, links);
    return links;
  }

  /** The same for an end of the way, which may be so close to an obstacle that it can glance off no corner. */
  inSightOf(end: Waypoint): Waypoint[] {
    const outlook = outlookOf(this.capsules, end);
    return this.#allOutlooks()
      .filter((other) => seeEachOther(this.capsules, outlook, other))
      .map(({ at }) => at);
  }

  #allOutlooks(): Outlook[] {
    if (this.#outlooks) return this.#outlooks;
    const waypoints: Waypoint[] = [];
    for (const capsule of this.capsules)
      for (const corner of capsule.corners) if (this.reaches(corner) && !this.#isBuried(corner)) waypoints.push(corner);
    for (const side of [-1, 1]) {
      const outYd = side * (this.halfYd + OUTSIDE_YD);
      const { x, y } = this.middle;
      for (const at of this.#exitsOn('x', x + outYd, y)) waypoints.push(waypointAt(x + outYd, at));
      for (const at of this.#exitsOn('y', y + outYd, x)) waypoints.push(waypointAt(at, y + outYd));
    }
    return (this.#outlooks = waypoints.map((waypoint) => outlookOf(this.capsules, waypoint)));
  }

  #isBuried(corner: Point): boolean {
    for (const capsule of this.capsules) if (capsule.buries(corner)) return true;
    return false;
  }

  /** Places along one side: at least one in every open stretch, so that no way out is missed. */
  #exitsOn(fixed: 'x' | 'y', level: number, middle: number): number[] {
    const last = middle + this.halfYd;
    const spans = [{ from: last, to: Infinity }];
    for (const capsule of this.capsules) {
      const span = capsule.spanOn(fixed, level);
      if (span) spans.push(span);
    }
    const exits: number[] = [];
    let open = middle - this.halfYd;
    for (const { from, to } of spans.sort((a, b) => a.from - b.from)) {
      const count = Math.ceil(((from - open) * EXITS_PER_SIDE) / (2 * this.halfYd));
      for (let exit = 0; exit < count; exit++) exits.push(open + ((exit + 0.5) / count) * (from - open));
      open = Math.max(open, to);
    }
    return exits;
  }
}
