// Paints which substance is where into a grid of cells, a row of a disc at a time. The shader gives them their patterns.
import type { ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import { uniformRaw } from '../../../shared/rules/limbo/rulings.ts';
import { AREA_HEIGHTS, type Fill, type Shape } from '../../../shared/rules/limbo/state.ts';
import { SUBSTANCES, type Ground } from '../../../shared/rules/limbo/substances.ts';
import { filledYd, islandsOf, reachYd, shapedYd } from '../../../shared/rules/limbo/terrain/land.ts';
import { discAt, shiftDisc, touches, type Disc } from '../../../shared/space/disc.ts';
import { segmentsOf, shiftStroke, sidesOf } from '../../../shared/space/stroke.ts';
import { ORIGIN, type Point } from '../../../shared/space/vector.ts';

// A cell is four bytes. Medium and ground are an index into SUBSTANCES plus one, or 0 for none.
export const MEDIUM = { shift: 0, mask: 0xff };
export const GROUND = { shift: 8, mask: 0xff00 };
/** Tells neighbouring areas apart, rises with their height, and is 0 on shaped ground. The top bit is churning. */
const AREA_SHIFT = 16;
const CHURNING = 128;
const POCKET = 127;
/** Which frame the cell's pattern moves with: the plane, the current, or one of the islands after them. */
const FRAME_SHIFT = 24;
export const FRAME_SLOTS = 16;

/** Ground that has been shaped away, as against ground that shaping has not touched. */
const NO_GROUND = 255;

const codeOf = (substance: Ground): number => (substance === 'none' ? NO_GROUND : SUBSTANCES.indexOf(substance) + 1);

export interface Viewport {
  /** The north-west corner. */
  corner: Point;
  ydPerCell: number;
}

type Span = [from: number, to: number];

const overlap = (a: Span, b: Span): Span => [Math.max(a[0], b[0]), Math.min(a[1], b[1])];
const filled = ([from, to]: Span): boolean => to > from;

const without = (spans: Span[], cut: Span): Span[] =>
  filled(cut)
    ? spans.flatMap((span) => [overlap(span, [-Infinity, cut[0]]), overlap(span, [cut[1], Infinity])]).filter(filled)
    : spans;

export class Raster {
  readonly cells: Uint32Array;
  /** Shaped terrain is painted apart, since a higher hold shows raw Limbo again wherever it has shaped nothing. */
  readonly #shaped: Uint16Array;
  readonly #island: Uint16Array;
  #viewport: Viewport = { corner: ORIGIN, ydPerCell: 1 };

  constructor(
    readonly columns: number,
    readonly rows: number,
  ) {
    this.cells = new Uint32Array(columns * rows);
    this.#shaped = new Uint16Array(columns * rows);
    this.#island = new Uint16Array(columns * rows);
  }

  /** The cells of a row whose middles lie in a disc. */
  #span(disc: Disc, row: number): Span {
    const { corner, ydPerCell } = this.#viewport;
    const dy = corner.y - (row + 0.5) * ydPerCell - disc.y;
    if (Math.abs(dy) > disc.radiusYd) return [0, 0];
    const half = Math.sqrt(disc.radiusYd ** 2 - dy ** 2);
    const column = (x: number): number => (x - corner.x) / ydPerCell - 0.5;
    return [
      Math.max(0, Math.ceil(column(disc.x - half))),
      Math.min(this.columns, Math.floor(column(disc.x + half)) + 1),
    ];
  }

  /** The same for everything within `halfYd` of a segment, which is the hull of its two ends and its two sides. */
  #capsuleSpan(from: Point, to: Point, halfYd: number, row: number): Span {
    const { corner, ydPerCell } = this.#viewport;
    const y = corner.y - (row + 0.5) * ydPerCell;
    const ends = [from, to]
      .filter((end) => Math.abs(y - end.y) <= halfYd)
      .flatMap((end) => [-1, 1].map((side) => end.x + side * Math.sqrt(halfYd ** 2 - (y - end.y) ** 2)));
    const sides = sidesOf(from, to, halfYd)
      .filter(([a, b]) => a.y < y !== b.y < y)
      .map(([a, b]) => a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y));
    const columns = [...ends, ...sides].map((x) => (x - corner.x) / ydPerCell - 0.5);
    return [Math.ceil(Math.min(...columns)), Math.floor(Math.max(...columns)) + 1];
  }

  #eachRow(disc: Disc, paint: (span: Span, row: number) => void): void {
    const { corner, ydPerCell } = this.#viewport;
    if (disc.x + disc.radiusYd < corner.x || disc.x - disc.radiusYd > corner.x + this.columns * ydPerCell) return;
    const last = Math.min(this.rows - 1, (corner.y - disc.y + disc.radiusYd) / ydPerCell);
    for (let row = Math.max(0, Math.floor((corner.y - disc.y - disc.radiusYd) / ydPerCell)); row <= last; row++) {
      const span = this.#span(disc, row);
      if (filled(span)) paint(span, row);
    }
  }

  #fill(grid: Uint32Array | Uint16Array, disc: Disc, value: number): void {
    this.#eachRow(disc, ([from, to], row) => grid.fill(value, row * this.columns + from, row * this.columns + to));
  }

  /** The same region as `hasReached` in the rules, as spans. */
  #paintShape(shape: Shape, offset: Point, tick: number, island: number): void {
    const mask = (shape.medium ? MEDIUM.mask : 0) | (shape.ground ? GROUND.mask : 0);
    const value = layersOf(shape);
    const stroke = shape.stroke && shiftStroke(shape.stroke, offset);
    const spanOf = (disc: Disc, row: number): Span => this.#span(shiftDisc(disc, offset), row);
    const within = (radiusYd: number, row: number): Span => spanOf(discAt(shape.origin, radiusYd), row);
    this.#eachRow(shiftDisc(shape.disc, offset), (span, row) => {
      let spans = [overlap(span, within(reachYd(shape.spread, tick), row))];
      if (stroke)
        spans = segmentsOf(stroke.path).map((ends) =>
          overlap(spans[0] ?? span, this.#capsuleSpan(...ends, stroke.halfYd, row)),
        );
      for (const { disc, fromYd, toYd } of shape.bars) {
        const barred = toYd === null ? spanOf(disc, row) : overlap(spanOf(disc, row), within(toYd, row));
        spans = without([barred], within(fromYd, row)).reduce(without, spans);
      }
      for (const clip of shape.clips) {
        spans = clip
          .map((disc) => spanOf(disc, row))
          .reduce(without, [span])
          .reduce(without, spans);
      }
      const shaped = this.#shaped;
      const islands = this.#island;
      for (const [from, to] of spans) {
        for (let cell = row * this.columns + from, end = row * this.columns + to; cell < end; cell++) {
          if (islands[cell] === island) shaped[cell] = ((shaped[cell] ?? 0) & ~mask) | value;
        }
      }
    });
  }

  /** Returns the islands in the order of their frame slots. */
  paint({ view, tick, land, areas, pockets, stable }: ViewAtTick, viewport: Viewport): string[] {
    this.#viewport = viewport;
    const raw = uniformRaw(view.plane.rulings);
    this.cells.fill(raw ? codeOf(raw) | (POCKET << AREA_SHIFT) : 0);
    for (const { area, disc } of areas) {
      const mark = 1 + Math.floor((area.height / AREA_HEIGHTS) * (POCKET - 1)) + (area.churning ? CHURNING : 0);
      this.#fill(this.cells, disc, codeOf(area.substance) | (mark << AREA_SHIFT) | (1 << FRAME_SHIFT));
    }
    for (const { disc, fill } of stable)
      this.#fill(this.cells, disc, layersOf(fill.ground === 'none' ? { medium: fill.medium } : fill));
    for (const { disc, substance } of pockets) {
      const cells = this.cells;
      const value = codeOf(substance) | (POCKET << AREA_SHIFT);
      this.#eachRow(disc, ([from, to], row) => {
        for (let cell = row * this.columns + from; cell < row * this.columns + to; cell++)
          cells[cell] = ((cells[cell] ?? 0) & GROUND.mask) | value;
      });
    }

    const islands = [...new Set(land.holds.map(({ hold }) => hold.island))];
    this.#island.fill(0);
    for (const { hold, disc } of land.holds.toReversed()) {
      this.#fill(this.#island, disc, islands.indexOf(hold.island) + 1);
      this.#fill(this.#shaped, disc, 0);
      const wider = filledYd(hold, 'ground', tick) > filledYd(hold, 'medium', tick) ? 'ground' : 'medium';
      this.#fill(this.#shaped, discAt(disc, filledYd(hold, wider, tick)), layersOf({ [wider]: hold.fill[wider] }));
      this.#fill(this.#shaped, discAt(disc, shapedYd(hold, tick)), layersOf(hold.fill));
    }
    for (const [island, offset] of islandsOf(land)) {
      const shapes = land.shapesOn(island);
      // On plain land most features change nothing but their sprite, and there can be thousands.
      const plain = land.holds.every(
        ({ hold }) => hold.island !== island || (hold.fill.ground === 'earth' && shapedYd(hold, tick) >= hold.radiusYd),
      );
      const odd: Shape[] = [];
      for (const shape of shapes) {
        const bare = shape.feature && shape.ground === 'earth' && !shape.medium;
        if (bare && plain && !odd.some(({ disc }) => touches(disc, shape.disc))) continue;
        if (shape.ground && shape.ground !== 'earth') odd.push(shape);
        this.#paintShape(shape, offset, tick, islands.indexOf(island) + 1);
      }
    }
    this.#layShapedOverRaw();
    return islands;
  }

  #layShapedOverRaw(): void {
    const cells = this.cells;
    const shaped = this.#shaped;
    const islands = this.#island;
    for (let cell = 0; cell < cells.length; cell++) {
      const island = islands[cell] ?? 0;
      if (island === 0) continue;
      const layers = shaped[cell] ?? 0;
      const slot = Math.min(FRAME_SLOTS - 1, island + 1);
      const under = cells[cell] ?? 0;
      const ground = layers & GROUND.mask || under & GROUND.mask;
      const rest = layers & MEDIUM.mask ? (layers & MEDIUM.mask) | (slot << FRAME_SHIFT) : under & ~GROUND.mask;
      cells[cell] = ground === NO_GROUND << GROUND.shift ? rest : rest | ground;
    }
  }
}

const layersOf = ({ medium, ground }: Partial<Fill>): number =>
  (medium ? codeOf(medium) : 0) | (ground ? codeOf(ground) << GROUND.shift : 0);
