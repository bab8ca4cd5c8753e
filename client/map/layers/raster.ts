// Paints which substance and which feature is where into a grid of cells. The shaders give them their looks.
import type { ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import { uniformRaw } from '../../../shared/rules/limbo/rulings.ts';
import { LAYERS, type Shape } from '../../../shared/rules/limbo/state.ts';
import { filledYd, islandsOf, type Land, type PlacedHold } from '../../../shared/rules/limbo/terrain/land.ts';
import { regionsIn } from '../../../shared/rules/limbo/terrain/regions.ts';
import { boxOfShape } from '../../../shared/rules/limbo/terrain/shapes.ts';
import { boxAround, boxesMeet, boxOfBoth, type Box } from '../../../shared/space/box.ts';
import { discAt } from '../../../shared/space/disc.ts';
import { subtract, type Point } from '../../../shared/space/vector.ts';
import {
  AREA,
  CHURNING,
  codeOf,
  FEATURE,
  FRAME,
  FRAME_SLOTS,
  GROUND,
  NO_GROUND,
  PLANNED,
  POCKET,
  featureCodeOf,
  markOf,
} from './cells.ts';
import { Scanner } from './scanner.ts';

export interface Viewport {
  /** The north-west corner. */
  corner: Point;
  ydPerCell: number;
}

/** What a tool would make, in the frame of an island. */
export interface Draft {
  island: string;
  shapes: Shape[];
}

export class Raster {
  readonly cells: Uint32Array;
  /** The slot of the island that the top hold belongs to. */
  readonly #slots: Uint16Array;
  /** One island at a time is painted apart, since a higher hold shows raw Limbo again wherever it has shaped nothing. */
  readonly #layers: { ground: Uint16Array; medium: Uint16Array };
  readonly #planned: Uint8Array;

  constructor(
    readonly columns: number,
    readonly rows: number,
  ) {
    const count = columns * rows;
    this.cells = new Uint32Array(count);
    this.#slots = new Uint16Array(count);
    this.#layers = { ground: new Uint16Array(count), medium: new Uint16Array(count) };
    this.#planned = new Uint8Array(count);
  }

  /** Returns the islands that show, in the order of their frame slots. */
  paint(viewAt: ViewAtTick, viewport: Viewport, draft?: Draft): string[] {
    const { land } = viewAt;
    const plane = this.#scanner(viewport);
    this.#paintRaw(viewAt, plane);

    const holds = land.holds.filter(({ disc }) => boxesMeet(boxAround([disc], disc.radiusYd), plane.box));
    const islands = [...islandsOf({ holds }).keys()];
    const slotOf = (island: string): number => islands.indexOf(island) + 2;
    this.#slots.fill(0);
    for (const { hold, disc } of holds.toReversed()) {
      const slot = slotOf(hold.island);
      plane.disc(disc, (start, end) => this.#slots.fill(slot, start, end));
    }
    for (const [island, offset] of islandsOf(land)) {
      const own = holds.flatMap((placed) =>
        placed.hold.island === island
          ? { ...placed, disc: discAt(subtract(placed.disc, offset), placed.disc.radiusYd) }
          : [],
      );
      if (own.length === 0) continue;
      const within = own.map(({ disc }) => boxAround([disc], disc.radiusYd)).reduce(boxOfBoth);
      const scanner = this.#scanner({ ...viewport, corner: subtract(viewport.corner, offset) }, within);
      if (!scanner.meets(within)) continue;
      this.#paintFills(own, land.tick, scanner);
      this.#paintShaping(land, island, scanner);
      this.#paintPlans(
        [...land.shapesOn(island), ...(draft?.island === island ? draft.shapes : [])],
        land.tick,
        scanner,
      );
      scanner.all((start, end) => this.#layOverRaw(slotOf(island), start, end));
    }
    return islands;
  }

  /** For what is on screen, and within a box if one is given. */
  #scanner({ corner, ydPerCell }: Viewport, within?: Box): Scanner {
    const { columns, rows } = this;
    const screen: Box = [corner.x, corner.y - rows * ydPerCell, corner.x + columns * ydPerCell, corner.y];
    const [west, south, east, north] = within ?? screen;
    return new Scanner(columns, rows, corner, ydPerCell, [
      Math.max(west, screen[0]),
      Math.max(south, screen[1]),
      Math.min(east, screen[2]),
      Math.min(north, screen[3]),
    ]);
  }

  #paintRaw({ view, areas, pockets, stable }: ViewAtTick, scanner: Scanner): void {
    const { cells } = this;
    const raw = uniformRaw(view.plane.rulings);
    cells.fill(raw ? codeOf(raw) | (POCKET << AREA.shift) : 0);
    for (const { area, disc } of areas) {
      const mark = markOf(area.height) + (area.churning ? CHURNING : 0);
      const value = codeOf(area.substance) | (mark << AREA.shift) | (1 << FRAME.shift);
      scanner.disc(disc, (start, end) => cells.fill(value, start, end));
    }
    for (const { disc, fill } of stable) {
      const value = codeOf(fill.medium) | (fill.ground === 'none' ? 0 : codeOf(fill.ground) << GROUND.shift);
      scanner.disc(disc, (start, end) => cells.fill(value, start, end));
    }
    for (const { disc, substance } of pockets) {
      const value = codeOf(substance) | (POCKET << AREA.shift);
      scanner.disc(disc, (start, end) => {
        for (let cell = start; cell < end; cell++) cells[cell] = ((cells[cell] ?? 0) & GROUND.mask) | value;
      });
    }
  }

  #paintFills(holds: PlacedHold[], tick: number, scanner: Scanner): void {
    for (const layer of LAYERS) {
      const grid = this.#layers[layer];
      for (const { hold, disc } of holds.toReversed()) {
        const filled = discAt(disc, filledYd(hold, layer, tick));
        const code = codeOf(hold.fill[layer]);
        if (filled.radiusYd < disc.radiusYd) scanner.disc(disc, (start, end) => grid.fill(0, start, end));
        scanner.disc(filled, (start, end) => grid.fill(code, start, end));
      }
    }
  }

  /** A cell of a layer holds a substance's code, and above those four bits that of its feature. */
  #paintShaping(land: Land, island: string, scanner: Scanner): void {
    for (const layer of LAYERS) {
      const grid = this.#layers[layer];
      let value = 0;
      const run = (start: number, end: number): void => void grid.fill(value, start, end);
      for (const { substance, polygon } of regionsIn(land.tilesOn(island, layer), scanner.box)) {
        value = codeOf(substance);
        scanner.polygon(polygon, run);
      }
      for (const shape of land.shapesOn(island)) {
        const substance = shape[layer];
        if (!substance || !scanner.meets(boxOfShape(shape))) continue;
        value = codeOf(substance) | (shape.feature && layer === 'ground' ? featureCodeOf(shape.feature) << 4 : 0);
        scanner.reached(shape, layer, land.tick, run);
      }
    }
  }

  #paintPlans(shapes: Shape[], tick: number, scanner: Scanner): void {
    scanner.all((start, end) => this.#planned.fill(0, start, end));
    for (const shape of shapes) {
      if (shape.spread.sinceTick === null || !(shape.stroke ?? shape.feature)) continue;
      if (scanner.meets(boxOfShape(shape)))
        scanner.ahead(shape, shape.ground ? 'ground' : 'medium', tick, (start, end) =>
          this.#planned.fill(1, start, end),
        );
    }
  }

  #layOverRaw(slot: number, start: number, end: number): void {
    const { cells } = this;
    const { ground: grounds, medium: media } = this.#layers;
    const slots = this.#slots;
    const planned = this.#planned;
    const frame = Math.min(FRAME_SLOTS - 1, slot) << FRAME.shift;
    const { mask: groundMask, shift: groundShift } = GROUND;
    const { shift: featureShift } = FEATURE;
    const { shift: plannedShift } = PLANNED;
    for (let cell = start; cell < end; cell++) {
      if (slots[cell] !== slot) continue;
      const under = cells[cell] ?? 0;
      const medium = media[cell] ?? 0;
      const laid = grounds[cell] ?? 0;
      const code = laid & 15;
      const ground = code === NO_GROUND ? 0 : code << groundShift || under & groundMask;
      const marks = ((laid >> 4) << featureShift) | ((planned[cell] ?? 0) << plannedShift);
      cells[cell] = (medium ? medium | frame : under & ~groundMask) | ground | marks;
    }
  }
}
