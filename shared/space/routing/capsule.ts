// One obstacle, as a search needs it: what it blocks, and the corners by which it can be rounded.
import { EDGE_YD } from '../disc.ts';
import type { Stroke } from '../stroke.ts';
import { add, distance, ORIGIN, scale, type Point } from '../vector.ts';
import { waypointAt, type Waypoint } from './waypoint.ts';

/** No corner stands further than this from its obstacle, so a gap of more than twice this is always found. */
const SKIN_YD = 0.06;
/** The lines between an obstacle's corners clear it by this, so that rounding never makes them touch it. */
const PAD_YD = 0.005;

function halfway(a: Point, b: Point): Point {
  const sum = add(a, b);
  return scale(sum, 1 / distance(sum, ORIGIN));
}

/** The middles of equal parts of the angle between two unit vectors, after halving it that many times. */
function fan(a: Point, b: Point, halvings: number): Point[] {
  const middle = halfway(a, b);
  return halvings === 0 ? [middle] : [...fan(a, middle, halvings - 1), ...fan(middle, b, halvings - 1)];
}

/** For polygons of 8 to 256 sides, the directions of the corners in the first quarter. */
const QUARTERS = [1, 2, 3, 4, 5, 6].map((halvings) => fan({ x: 1, y: 0 }, { x: 0, y: 1 }, halvings));

/** Everything within `halfYd` of the line from `a` to `b`, which may be one point. */
export class Capsule {
  readonly a: Point;
  readonly b: Point;
  readonly halfYd: number = NaN;
  readonly lengthYd: number = NaN;
  /** The unit vector from `a` to `b`. */
  readonly #alongX: number = NaN;
  readonly #alongY: number = NaN;
  readonly #west: number = NaN;
  readonly #east: number = NaN;
  readonly #south: number = NaN;
  readonly #north: number = NaN;
  readonly #quarter: Point[];
  #corners: Waypoint[] | undefined;

  constructor({ path, halfYd }: Stroke) {
    const { x: ax, y: ay } = path[0] ?? ORIGIN;
    const { x: bx, y: by } = path.at(-1) ?? ORIGIN;
    this.a = { x: ax, y: ay };
    this.b = { x: bx, y: by };
    this.halfYd = halfYd;
    this.lengthYd = distance(this.a, this.b);
    this.#alongX = this.lengthYd > 0 ? (bx - ax) / this.lengthYd : 1;
    this.#alongY = this.lengthYd > 0 ? (by - ay) / this.lengthYd : 0;
    this.#west = Math.min(ax, bx) - halfYd - SKIN_YD;
    this.#east = Math.max(ax, bx) + halfYd + SKIN_YD;
    this.#south = Math.min(ay, by) - halfYd - SKIN_YD;
    this.#north = Math.max(ay, by) + halfYd + SKIN_YD;
    const fits = ([first = ORIGIN]: Point[]): boolean => (halfYd + PAD_YD) / first.x <= halfYd + SKIN_YD;
    this.#quarter = QUARTERS.find(fits) ?? QUARTERS.at(-1) ?? [];
  }

  get cornersPerEnd(): number {
    return 2 * this.#quarter.length;
  }

  /** Those of a polygon that just clears it. */
  get corners(): Waypoint[] {
    if (this.#corners) return this.#corners;
    const { x: cosine, y: sine } = this.#quarter[0] ?? ORIGIN;
    const reachYd = (this.halfYd + PAD_YD) / cosine;
    const corners: Waypoint[] = [];
    for (const { x, y } of this.#quarter) {
      for (let quarter = 0; quarter < 4; quarter++) {
        const along = quarter < 2 ? x : -x;
        const across = quarter % 2 === 0 ? y : -y;
        const end = quarter < 2 ? this.b : this.a;
        const outward = {
          x: along * this.#alongX - across * this.#alongY,
          y: along * this.#alongY + across * this.#alongX,
        };
        corners.push(
          waypointAt(
            end.x + outward.x * reachYd,
            end.y + outward.y * reachYd,
            outward.x,
            outward.y,
            1.01 * sine * sine,
          ),
        );
      }
    }
    return (this.#corners = corners);
  }

  /** How far a point lies to the left of its middle line. */
  across({ x, y }: Point): number {
    return (y - this.a.y) * this.#alongX - (x - this.a.x) * this.#alongY;
  }

  /** How far a point lies from `a` in the direction of `b`. */
  along({ x, y }: Point): number {
    return (x - this.a.x) * this.#alongX + (y - this.a.y) * this.#alongY;
  }

  #isWithin(point: Point, yards: number): boolean {
    const across = this.across(point);
    if (across > yards || across < -yards) return false;
    const along = this.along(point);
    const beyond = Math.max(0, -along, along - this.lengthYd);
    return across * across + beyond * beyond <= yards * yards;
  }

  covers(point: Point): boolean {
    return this.#isWithin(point, this.halfYd + EDGE_YD);
  }

  /** Whether another's corner lies in or on its polygon, where no way would turn. */
  buries(corner: Point): boolean {
    return this.#isWithin(corner, this.halfYd + PAD_YD + EDGE_YD);
  }

  /** Whether a line passes inside it, rather than only grazing it. */
  blocks(from: Point, to: Point): boolean {
    if (from.x < to.x ? to.x < this.#west || from.x > this.#east : from.x < this.#west || to.x > this.#east)
      return false;
    if (from.y < to.y ? to.y < this.#south || from.y > this.#north : from.y < this.#south || to.y > this.#north)
      return false;
    const yards = this.halfYd - EDGE_YD;
    const fromSide = this.across(from);
    const toSide = this.across(to);
    if ((fromSide > yards && toSide > yards) || (fromSide < -yards && toSide < -yards)) return false;
    const { a, b } = this;
    const dx = to.x - from.x;
    const dy = to.y - from.y;
    const aSide = (a.y - from.y) * dx - (a.x - from.x) * dy;
    const bSide = (b.y - from.y) * dx - (b.x - from.x) * dy;
    return (
      (aSide * bSide < 0 && fromSide * toSide < 0) ||
      passesWithin(from, dx, dy, a, yards) ||
      passesWithin(from, dx, dy, b, yards) ||
      this.#isWithin(from, yards) ||
      this.#isWithin(to, yards)
    );
  }

  /** Whether it may reach into a square. It errs toward yes. */
  nears(middle: Point, halfYd: number): boolean {
    return (
      this.#west <= middle.x + halfYd &&
      this.#east >= middle.x - halfYd &&
      this.#south <= middle.y + halfYd &&
      this.#north >= middle.y - halfYd &&
      Math.abs(this.across(middle)) <=
        this.halfYd + SKIN_YD + halfYd * (Math.abs(this.#alongX) + Math.abs(this.#alongY))
    );
  }

  /** The stretch that it and a skin take up of the line on which the `fixed` coordinate is `level`, if any. */
  spanOn(fixed: 'x' | 'y', level: number, skinYd = SKIN_YD): { from: number; to: number } | undefined {
    const upright = fixed === 'x';
    if (level < (upright ? this.#west : this.#south) || level > (upright ? this.#east : this.#north)) return undefined;
    const reachYd = this.halfYd + skinYd;
    const start = upright ? this.a.y : this.a.x;
    const away = level - (upright ? this.a.x : this.a.y);
    const run = upright ? this.#alongY : this.#alongX;
    const rise = upright ? this.#alongX : this.#alongY;
    let from = Infinity;
    let to = -Infinity;
    // The stretch is the hull of where the line meets the two round ends and the two straight sides.
    for (let side = -1; side <= 1; side += 2) {
      const end = side < 0 ? 0 : this.lengthYd;
      const off = away - end * rise;
      if (Math.abs(off) <= reachYd) {
        const half = Math.sqrt(reachYd * reachYd - off * off);
        from = Math.min(from, end * run - half);
        to = Math.max(to, end * run + half);
      }
      const along = (away - side * reachYd * run) / rise;
      if (along >= 0 && along <= this.lengthYd) {
        const at = along * run - side * reachYd * rise;
        from = Math.min(from, at);
        to = Math.max(to, at);
      }
    }
    return from <= to ? { from: start + from, to: start + to } : undefined;
  }
}

function passesWithin(from: Point, dx: number, dy: number, point: Point, yards: number): boolean {
  const x = point.x - from.x;
  const y = point.y - from.y;
  const share = Math.min(1, Math.max(0, (x * dx + y * dy) / (dx * dx + dy * dy || 1)));
  const offX = x - share * dx;
  const offY = y - share * dy;
  return offX * offX + offY * offY < yards * yards;
}
