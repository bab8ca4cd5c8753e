// Finds the cells of a grid whose middles lie in a disc, a polygon or a shape, as runs along its rows.
import { cachedFor } from '../../../shared/core/cache.ts';
import type { Layer, Shape } from '../../../shared/rules/limbo/state.ts';
import { boxOfShape, reachYd, strokesOf } from '../../../shared/rules/limbo/terrain/shapes.ts';
import type { Box } from '../../../shared/space/box.ts';
import { discAt, type Disc } from '../../../shared/space/disc.ts';
import { eachEdge, UNITS_PER_YD, type Polygon } from '../../../shared/space/polygon.ts';
import { Capsule } from '../../../shared/space/routing/capsule.ts';
import { segmentsOf } from '../../../shared/space/stroke.ts';
import type { Point } from '../../../shared/space/vector.ts';

/** Takes the index of a run's first cell, and of the one after its last. */
export type Run = (start: number, end: number) => void;

/** A disc that a shape keeps out of, but for what lies in another. */
interface Cut {
  disc: Disc;
  spared?: Disc;
}

const capsulesOf = cachedFor((shape: Shape): Capsule[] =>
  (strokesOf(shape) ?? []).flatMap(({ path, halfYd }) =>
    segmentsOf(path).map((ends) => new Capsule({ path: ends, halfYd })),
  ),
);

const cutsOf = ({ avoids = [], origin }: Shape): Cut[] =>
  avoids.map(({ disc, fromYd }) => ({ disc, spared: discAt(origin, fromYd) }));

/** Half the width of a disc at a height. It is negative where the disc does not reach. */
function halfChord({ y: middle, radiusYd }: Disc, y: number): number {
  const off = Math.abs(y - middle);
  return off > radiusYd ? -1 : Math.sqrt(radiusYd * radiusYd - off * off);
}

export class Scanner {
  /** The columns and rows that it keeps to, each from the first to the one after the last. */
  readonly #left: number;
  readonly #right: number;
  readonly #top: number;
  readonly #bottom: number;

  /** `corner` is the grid's north-west one, in the frame of whatever is scanned, and so is `box`. */
  constructor(
    readonly columns: number,
    rows: number,
    readonly corner: Point,
    readonly ydPerCell: number,
    readonly box: Box,
  ) {
    this.#left = Math.max(0, this.#columnAt(box[0]));
    this.#right = Math.min(columns, this.#columnAt(box[2]));
    this.#top = Math.max(0, this.#rowAt(box[3]));
    this.#bottom = Math.min(rows, this.#rowAt(box[1]));
  }

  /** The first column whose middle is east of x, and the first row whose middle is south of y. */
  #columnAt(x: number): number {
    return Math.ceil((x - this.corner.x) / this.ydPerCell - 0.5);
  }

  #rowAt(y: number): number {
    return Math.ceil((this.corner.y - y) / this.ydPerCell - 0.5);
  }

  #heightOf(row: number): number {
    return this.corner.y - (row + 0.5) * this.ydPerCell;
  }

  #eachRow(south: number, north: number, visit: (row: number) => void): void {
    const end = Math.min(this.#bottom, this.#rowAt(south));
    for (let row = Math.max(this.#top, this.#rowAt(north)); row < end; row++) visit(row);
  }

  #indexAt(row: number, x: number): number {
    return row * this.columns + Math.min(this.#right, Math.max(this.#left, this.#columnAt(x)));
  }

  /** Whether the middle of any of its cells lies in a box. */
  meets([west, south, east, north]: Box): boolean {
    return (
      Math.max(this.#left, this.#columnAt(west)) < Math.min(this.#right, this.#columnAt(east)) &&
      Math.max(this.#top, this.#rowAt(north)) < Math.min(this.#bottom, this.#rowAt(south))
    );
  }

  all(run: Run): void {
    for (let row = this.#top; row < this.#bottom; row++)
      run(row * this.columns + this.#left, row * this.columns + this.#right);
  }

  disc(disc: Disc, run: Run): void {
    if (disc.x + disc.radiusYd < this.box[0] || disc.x - disc.radiusYd > this.box[2]) return;
    this.#eachRow(disc.y - disc.radiusYd, disc.y + disc.radiusYd, (row) => {
      const half = halfChord(disc, this.#heightOf(row));
      if (half > 0) run(this.#indexAt(row, disc.x - half), this.#indexAt(row, disc.x + half));
    });
  }

  rectangle([west, south, east, north]: Box, run: Run): void {
    this.#eachRow(south, north, (row) => run(this.#indexAt(row, west), this.#indexAt(row, east)));
  }

  polygon(polygon: Polygon, run: Run): void {
    const crossings: number[] = [];
    const cross = (ax: number, ay: number, bx: number, by: number): void => {
      const end = Math.min(this.#bottom, this.#rowAt(Math.min(ay, by) / UNITS_PER_YD));
      for (let row = Math.max(this.#top, this.#rowAt(Math.max(ay, by) / UNITS_PER_YD)); row < end; row++) {
        const share = (this.#heightOf(row) * UNITS_PER_YD - ay) / (by - ay);
        crossings.push(this.#indexAt(row, (ax + (bx - ax) * share) / UNITS_PER_YD));
      }
    };
    for (const ring of polygon) eachEdge(ring, cross);
    // Each row is crossed an even number of times, so in order of index the crossings pair up.
    const sorted = new Int32Array(crossings).sort();
    for (let pair = 0; pair < sorted.length; pair += 2) {
      const start = sorted[pair] ?? 0;
      const end = sorted[pair + 1] ?? 0;
      if (end > start) run(start, end);
    }
  }

  /** Where `hasReached` in the rules is true. */
  reached(shape: Shape, layer: Layer, tick: number, run: Run): void {
    this.#shape(shape, layer, reachYd(shape.spread, tick), cutsOf(shape), run);
  }

  /** Where it will be, and is not yet. */
  ahead(shape: Shape, layer: Layer, tick: number, run: Run): void {
    const cuts = [...cutsOf(shape), { disc: discAt(shape.origin, reachYd(shape.spread, tick)) }];
    this.#shape(shape, layer, Infinity, cuts, run);
  }

  #shape(shape: Shape, layer: Layer, frontYd: number, cuts: Cut[], run: Run): void {
    const { disc, stroke } = shape;
    const front = discAt(shape.origin, frontYd);
    const capsules = capsulesOf(shape);
    const scanRow = (row: number, first: number, last: number): void => {
      const y = this.#heightOf(row);
      const discHalf = halfChord(disc, y);
      const frontHalf = halfChord(front, y);
      const west = Math.max(disc.x - discHalf, front.x - frontHalf);
      const east = Math.min(disc.x + discHalf, front.x + frontHalf);
      if (west >= east) return;
      const keep = (from: number, to: number, firstCut: number): void => {
        if (from >= to) return;
        const cut = firstCut < cuts.length && cuts[firstCut];
        if (!cut) {
          const start = Math.max(first, this.#indexAt(row, from));
          const end = Math.min(last, this.#indexAt(row, to));
          return end > start ? run(start, end) : undefined;
        }
        const half = halfChord(cut.disc, y);
        if (half < 0) return keep(from, to, firstCut + 1);
        const spared = cut.spared ? halfChord(cut.spared, y) : -1;
        const middle = cut.spared?.x ?? 0;
        const [cutWest, cutEast] = [cut.disc.x - half, cut.disc.x + half];
        keep(from, Math.min(to, cutWest), firstCut + 1);
        keep(Math.max(from, cutWest, middle - spared), Math.min(to, cutEast, middle + spared), firstCut + 1);
        keep(Math.max(from, cutEast), to, firstCut + 1);
      };
      if (!stroke) return keep(west, east, 0);
      // The parts of a wide brush mostly overlap, and are joined so that their cells are not painted many times.
      let from = Infinity;
      let to = -Infinity;
      for (const capsule of capsules) {
        const span = capsule.spanOn('y', y, 0);
        if (!span) continue;
        const apart = span.from > to || span.to < from;
        if (apart) keep(Math.max(west, from), Math.min(east, to), 0);
        from = apart ? span.from : Math.min(from, span.from);
        to = apart ? span.to : Math.max(to, span.to);
      }
      keep(Math.max(west, from), Math.min(east, to), 0);
    };
    const left = shape.left?.[layer];
    const [, south, , north] = boxOfShape(shape);
    if (left) this.polygon(left, (start, end) => scanRow(Math.floor(start / this.columns), start, end));
    else this.#eachRow(south, north, (row) => scanRow(row, 0, Infinity));
  }
}
