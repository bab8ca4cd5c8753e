// Paints which substance and which feature is where into a grid of cells. The shaders give them their looks.
import type { ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import { boxOfPlace, showsThrough, type PlacedPlace } from '../../../shared/rules/limbo/places/outline.ts';
import { uniformRaw } from '../../../shared/rules/limbo/rulings.ts';
import { LAYERS, PLAIN_FILL, type Layer, type Shape } from '../../../shared/rules/limbo/state.ts';
import {
  filledYd,
  framesNear,
  islandsOf,
  type Land,
  type PlacedHold,
} from '../../../shared/rules/limbo/terrain/land.ts';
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
  featureCodeOf,
  FRAGILE,
  FRAME,
  FRAME_SLOTS,
  GROUND,
  MAPPED,
  markOf,
  MEDIUM,
  NO_GROUND,
  PLANNED,
  POCKET,
} from './cells.ts';
import { Scanner } from './scanner.ts';

export interface Viewport {
  /** The north-west corner. */
  corner: Point;
  ydPerCell: number;
}

/** What the place on a cell makes of a hold over it. */
const [STABLE, SHOWS_THROUGH] = [1, 2];

/** What a tool would make, in the frame of an island or a place. */
export interface Draft {
  island: string;
  shapes: Shape[];
}

/** The plane and the current come first. */
const FIRST_FRAME_SLOT = 2;
const frameBits = (slot: number): number => Math.min(FRAME_SLOTS - 1, slot) << FRAME.shift;

/** What goes with a cell's ground. */
const UNDERFOOT = GROUND.mask | FEATURE.mask | MAPPED.mask;
/** What a cell of a place keeps, whatever is laid over it. */
const OF_THE_PLACE = FRAGILE.mask | PLANNED.mask;
const [EARTH, AIR] = [codeOf(PLAIN_FILL.ground), codeOf(PLAIN_FILL.medium)];

export class Raster {
  readonly cells: Uint32Array;
  /** The slot of the island that the top hold belongs to. */
  readonly #slots: Uint16Array;
  /** One island at a time is painted apart, since a higher hold shows raw Limbo again wherever it has shaped nothing. */
  readonly #layers: { ground: Uint16Array; medium: Uint16Array };
  readonly #planned: Uint8Array;
  /** Where a stable place lies, which no hold changes. */
  readonly #stable: Uint8Array;
  /** What a cell of a fragile place is, once it is held. */
  readonly #whole: Uint32Array;

  constructor(
    readonly columns: number,
    readonly rows: number,
  ) {
    const count = columns * rows;
    this.cells = new Uint32Array(count);
    this.#slots = new Uint16Array(count);
    this.#layers = { ground: new Uint16Array(count), medium: new Uint16Array(count) };
    this.#planned = new Uint8Array(count);
    this.#stable = new Uint8Array(count);
    this.#whole = new Uint32Array(count);
  }

  /** Returns where the frames of the islands and places that show lie, in the order of their slots. */
  paint(viewAt: ViewAtTick, viewport: Viewport, draft?: Draft): Point[] {
    const { land } = viewAt;
    const plane = this.#scanner(viewport);
    const holds = land.holds.filter(({ disc }) => boxesMeet(boxAround([disc], disc.radiusYd), plane.box));
    const places = land.places.filter((each) => boxesMeet(boxOfPlace(each), plane.box));
    const frames = framesNear({ ...land, holds, places }, () => true);
    const ids = [...frames.keys()];
    const slotOf = (frame: string): number => ids.indexOf(frame) + FIRST_FRAME_SLOT;

    this.#paintRaw(viewAt, plane);
    // A fragile place is raw Limbo where it is not held, whatever place lies under it.
    const raw = places.some(({ place }, index) => index > 0 && place.stability === 'fragile')
      ? this.cells.slice()
      : this.cells;
    this.#stable.fill(0);
    for (const each of places) this.#paintPlace(each, viewport, slotOf(each.place.id), raw, draft);
    this.#paintPockets(viewAt, plane);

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
    return [...frames.values()];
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

  #paintRaw({ view, areas }: ViewAtTick, scanner: Scanner): void {
    const { cells } = this;
    const raw = uniformRaw(view.plane.rulings);
    cells.fill(raw ? codeOf(raw) | (POCKET << AREA.shift) : 0);
    for (const { area, disc } of areas) {
      const mark = markOf(area.height) + (area.churning ? CHURNING : 0);
      const value = codeOf(area.substance) | (mark << AREA.shift) | (1 << FRAME.shift);
      scanner.disc(disc, (start, end) => cells.fill(value, start, end));
    }
  }

  #paintPockets({ pockets }: ViewAtTick, scanner: Scanner): void {
    const { cells } = this;
    for (const { disc, substance } of pockets) {
      const value = codeOf(substance) | (POCKET << AREA.shift);
      scanner.disc(disc, (start, end) => {
        for (let cell = start; cell < end; cell++)
          cells[cell] = ((cells[cell] ?? 0) & (UNDERFOOT | OF_THE_PLACE)) | value;
      });
    }
  }

  #paintPlace(
    { place, disc, offset }: PlacedPlace,
    viewport: Viewport,
    slot: number,
    raw: Uint32Array,
    draft?: Draft,
  ): void {
    const local = { place, disc: discAt(subtract(disc, offset), disc.radiusYd) };
    const box = boxOfPlace(local);
    const scanner = this.#scanner({ ...viewport, corner: subtract(viewport.corner, offset) }, box);
    const { ground: grounds, medium: media } = this.#layers;
    scanner.all((start, end) => LAYERS.forEach((layer) => this.#layers[layer].fill(0, start, end)));
    for (const layer of LAYERS) this.#paintShapes(place.edits, layer, 0, scanner);
    this.#paintPlans(draft?.island === place.id ? draft.shapes : [], 0, scanner);

    const { cells } = this;
    const [ownGround, ownMedium, frame] = [codeOf(place.fill.ground), codeOf(place.fill.medium), frameBits(slot)];
    const mapped = place.picture ? MAPPED.mask : 0;
    const isFragile = place.stability === 'fragile';
    const run = (start: number, end: number): void => {
      this.#stable.fill(place.stability === 'stable' ? STABLE : showsThrough(place) ? SHOWS_THROUGH : 0, start, end);
      for (let cell = start; cell < end; cell++) {
        const laid = grounds[cell] ?? 0;
        const code = laid & 15 || ownGround;
        const ground = code === NO_GROUND ? 0 : (code << GROUND.shift) | (laid ? (laid >> 4) << FEATURE.shift : mapped);
        const whole = (media[cell] || ownMedium) | ground | frame | ((this.#planned[cell] ?? 0) << PLANNED.shift);
        this.#whole[cell] = whole;
        cells[cell] = isFragile ? (raw[cell] ?? 0) | FRAGILE.mask : whole;
      }
    };
    if (place.size) scanner.rectangle(box, run);
    else scanner.disc(local.disc, run);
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

  #paintShaping(land: Land, island: string, scanner: Scanner): void {
    for (const layer of LAYERS) {
      const grid = this.#layers[layer];
      for (const { substance, polygon } of regionsIn(land.tilesOn(island, layer), scanner.box))
        scanner.polygon(polygon, (start, end) => grid.fill(codeOf(substance), start, end));
      this.#paintShapes(land.shapesOn(island), layer, land.tick, scanner);
    }
  }

  /** A cell of a layer holds a substance's code, and above those four bits that of its feature. */
  #paintShapes(shapes: readonly Shape[], layer: Layer, tick: number, scanner: Scanner): void {
    const grid = this.#layers[layer];
    let value = 0;
    const run = (start: number, end: number): void => void grid.fill(value, start, end);
    for (const shape of shapes) {
      const substance = shape[layer];
      if (!substance || !scanner.meets(boxOfShape(shape))) continue;
      value = codeOf(substance) | (shape.feature && layer === 'ground' ? featureCodeOf(shape.feature) << 4 : 0);
      scanner.reached(shape, layer, tick, run);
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
    const stable = this.#stable;
    const frame = frameBits(slot);
    const { shift: groundShift } = GROUND;
    const { shift: featureShift } = FEATURE;
    const { shift: plannedShift } = PLANNED;
    for (let cell = start; cell < end; cell++) {
      if (slots[cell] !== slot || stable[cell] === STABLE) continue;
      const under = cells[cell] ?? 0;
      const laid = grounds[cell] ?? 0;
      let medium = media[cell] ?? 0;
      let ground = !laid
        ? under & UNDERFOOT
        : laid === NO_GROUND
          ? 0
          : ((laid & 15) << groundShift) | ((laid >> 4) << featureShift);
      let ownFrame = frame;
      if (stable[cell] === SHOWS_THROUGH) {
        const whole = this.#whole[cell] ?? 0;
        if (laid === EARTH) [ground, ownFrame] = [whole & UNDERFOOT, whole & FRAME.mask];
        if (medium === AIR) medium = whole & MEDIUM.mask;
      }
      const over = medium ? medium | ownFrame | (under & OF_THE_PLACE) : under & ~UNDERFOOT;
      cells[cell] = over | ground | ((planned[cell] ?? 0) << plannedShift);
    }
  }
}
