// Obstacles in a quadtree of cells. Each part is made when it is first asked for, and is the same whenever that is.
import { cachedFor } from '../../core/cache.ts';
import type { Stroke } from '../stroke.ts';
import { between, type Point } from '../vector.ts';
import { Capsule } from './capsule.ts';
import { Cell, isInSquare, REACH } from './cell.ts';

/** The tree is always the same square, wider than any coordinate, so that a cell outlasts changes elsewhere. */
const ROOT_HALF_YD = 2 ** 33;
/** So that the origin, round which most is built, lies on the edge of no square. */
const ROOT_MIDDLE = { x: Math.round(ROOT_HALF_YD / 3), y: Math.round(ROOT_HALF_YD / 3) };
const SMALLEST_HALF_YD = 2;
/** A square is divided if its corners and obstacles weigh more than this. */
const MOST_LOAD = 340;
const CAPSULE_LOAD = 10;
const MOST_KEPT_CELLS = 10_000;

interface Square {
  parent: Square | undefined;
  middle: Point;
  halfYd: number;
  capsules: Capsule[];
  /** Only a square that is not divided has one. */
  cell: Cell | undefined;
  quarters: (Square | undefined)[];
}

/** The latest cell at each place, shared by all the fields that have an obstacle in common. */
const keptCells = new WeakMap<Capsule, Map<string, Cell>>();

const areSame = (a: Capsule[], b: Capsule[]): boolean =>
  a.length === b.length && a.every((each, index) => each === b[index]);

function isCrowded(middle: Point, halfYd: number, capsules: Capsule[]): boolean {
  let load = capsules.length * CAPSULE_LOAD;
  for (const { a, b, cornersPerEnd } of capsules) {
    if (load > MOST_LOAD) break;
    if (isInSquare(middle, halfYd * REACH, a)) load += cornersPerEnd;
    if (isInSquare(middle, halfYd * REACH, b)) load += cornersPerEnd;
  }
  return load > MOST_LOAD;
}

export class Field {
  readonly #kept: Map<string, Cell>;
  readonly #root: Square;
  /** The next point that is asked for is likely to be near the last. */
  #latest: Square;
  #opened: { over: Capsule[]; field: Field } | undefined;

  constructor(capsules: Capsule[]) {
    const known = capsules.find((capsule) => keptCells.has(capsule));
    this.#kept = (known && keptCells.get(known)) ?? new Map<string, Cell>();
    if (this.#kept.size > MOST_KEPT_CELLS) this.#kept.clear();
    for (const capsule of capsules) keptCells.set(capsule, this.#kept);
    this.#root = this.#square(undefined, ROOT_MIDDLE, ROOT_HALF_YD, capsules);
    this.#latest = this.#root;
  }

  #square(parent: Square | undefined, middle: Point, halfYd: number, capsules: Capsule[]): Square {
    const divided = halfYd > SMALLEST_HALF_YD && isCrowded(middle, halfYd, capsules);
    const cell = divided ? undefined : this.#cell(middle, halfYd, capsules);
    return { parent, middle, halfYd, capsules, cell, quarters: [undefined, undefined, undefined, undefined] };
  }

  #cell(middle: Point, halfYd: number, capsules: Capsule[]): Cell {
    // No two squares of the tree have the same middle.
    const key = `${middle.x} ${middle.y}`;
    const kept = this.#kept.get(key);
    if (kept && areSame(kept.capsules, capsules)) return kept;
    const cell = new Cell(middle, halfYd, capsules);
    this.#kept.set(key, cell);
    return cell;
  }

  #quarterOf(square: Square, east: boolean, north: boolean): Square {
    const { middle, halfYd, capsules } = square;
    const half = halfYd / 2;
    const inner = { x: middle.x + (east ? half : -half), y: middle.y + (north ? half : -half) };
    return this.#square(
      square,
      inner,
      half,
      capsules.filter((capsule) => capsule.nears(inner, half * REACH)),
    );
  }

  cellAt({ x, y }: Point): Cell {
    let square = this.#latest;
    while (square.parent && Math.max(Math.abs(x - square.middle.x), Math.abs(y - square.middle.y)) >= square.halfYd)
      square = square.parent;
    while (!square.cell) {
      const east = x >= square.middle.x;
      const north = y >= square.middle.y;
      square = square.quarters[(east ? 1 : 0) + (north ? 2 : 0)] ??= this.#quarterOf(square, east, north);
    }
    this.#latest = square;
    return square.cell;
  }

  /** An obstacle that a point lies in. */
  over(point: Point): Capsule | undefined {
    return this.cellAt(point).capsules.find((capsule) => capsule.covers(point));
  }

  /** An obstacle that a line runs into. One that the line starts in does not count. */
  blockerOn(from: Point, to: Point): Capsule | undefined {
    for (let share = 0; share < 1;) {
      const cell = this.cellAt(between(from, to, share));
      for (const capsule of cell.capsules) if (capsule.blocks(from, to) && !capsule.covers(from)) return capsule;
      share = cell.shareReached(from, to);
    }
    return undefined;
  }

  /** The same field, but for the obstacles that a point lies in. */
  openAt(point: Point): Field {
    const over = this.cellAt(point).capsules.filter((capsule) => capsule.covers(point));
    if (over.length === 0) return this;
    // A wall that goes up over a crowd is left out for one walker after another.
    if (!this.#opened || !areSame(this.#opened.over, over))
      this.#opened = { over, field: new Field(this.#root.capsules.filter((capsule) => !capsule.covers(point))) };
    return this.#opened.field;
  }
}

const capsuleOf = cachedFor((obstacle: Stroke) => new Capsule(obstacle));

export const fieldOf = cachedFor((obstacles: readonly Stroke[]) => new Field(obstacles.map(capsuleOf)));
