// Paints which substance is where into a grid of cells, a row of a disc at a time. The shader gives them their patterns.
import type { ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import { uniformRaw } from '../../../shared/rules/limbo/rulings.ts';
import { AREA_HEIGHTS, LAYERS, PLAIN_FILL, type Fill, type Layer } from '../../../shared/rules/limbo/state.ts';
import { SUBSTANCES, type Ground } from '../../../shared/rules/limbo/substances.ts';
import { filledYd, islandsOf, shapedYd } from '../../../shared/rules/limbo/terrain/land.ts';
import { boxOfRegion, regionsIn } from '../../../shared/rules/limbo/terrain/regions.ts';
import { boxOfShape, reachedSpans } from '../../../shared/rules/limbo/terrain/shapes.ts';
import { boxesMeet, EVERYWHERE, type Box } from '../../../shared/space/box.ts';
import { discAt, type Disc } from '../../../shared/space/disc.ts';
import { polygonSpans, scaleBox, UNITS_PER_YD } from '../../../shared/space/polygon.ts';
import type { Span as LineSpan } from '../../../shared/space/spans.ts';
import { ORIGIN, subtract, type Point } from '../../../shared/space/vector.ts';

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

const filled = ([from, to]: Span): boolean => to > from;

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

  /** Paints one layer of an island, wherever `spansOf` finds it along the rows that cross a box of its frame. */
  #paintLayer(
    layer: Layer,
    substance: Ground,
    box: Box,
    offset: Point,
    island: number,
    spansOf: (line: [Point, Point]) => readonly LineSpan[],
  ): void {
    const { corner, ydPerCell } = this.#viewport;
    const { x: west, y: north } = subtract(corner, offset);
    const east = west + this.columns * ydPerCell;
    if (box[2] < west || box[0] > east) return;
    const { mask, shift } = layer === 'ground' ? GROUND : MEDIUM;
    const value = codeOf(substance) << shift;
    const last = Math.min(this.rows - 1, (north - box[1]) / ydPerCell);
    for (let row = Math.max(0, Math.floor((north - box[3]) / ydPerCell)); row <= last; row++) {
      const y = north - (row + 0.5) * ydPerCell;
      for (const [from, to] of spansOf([
        { x: west, y },
        { x: east, y },
      ])) {
        const end = row * this.columns + Math.floor(to * this.columns - 0.5);
        for (let cell = row * this.columns + Math.ceil(from * this.columns - 0.5); cell <= end; cell++)
          if (this.#island[cell] === island) this.#shaped[cell] = ((this.#shaped[cell] ?? 0) & ~mask) | value;
      }
    }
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
      const slot = islands.indexOf(island) + 1;
      for (const layer of LAYERS) {
        // On plain land most features change nothing but their sprite, and there can be thousands.
        const plain = land.holds.every(
          ({ hold }) =>
            hold.island !== island || (hold.fill[layer] === PLAIN_FILL[layer] && shapedYd(hold, tick) >= hold.radiusYd),
        );
        const odd: Box[] = [];
        for (const region of regionsIn(land.tilesOn(island, layer), EVERYWHERE)) {
          const box = scaleBox(boxOfRegion(region), 1 / UNITS_PER_YD);
          if (region.substance !== PLAIN_FILL[layer]) odd.push(box);
          this.#paintLayer(layer, region.substance, box, offset, slot, (line) => polygonSpans(region.polygon, ...line));
        }
        for (const shape of land.shapesOn(island)) {
          const substance = shape[layer];
          const box = boxOfShape(shape);
          if (!substance) continue;
          if (substance !== PLAIN_FILL[layer]) odd.push(box);
          else if (plain && !odd.some((each) => boxesMeet(each, box))) continue;
          this.#paintLayer(layer, substance, box, offset, slot, (line) => reachedSpans(shape, layer, line, tick));
        }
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
