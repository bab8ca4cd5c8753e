import { CanvasSource, Rectangle, Texture } from 'pixi.js';
import { must } from '../../shared/core/collections.ts';
import type { Canvas2d } from './art/draw.ts';
import { canvasOf } from './art/tiles.ts';

const CELL_PX = 128;
const COLUMNS = 8;
const CELLS_A_PAGE = COLUMNS * COLUMNS;
/** With this many, a cell that the present frame has not used is given to the next drawing. */
const USUAL_CELLS = 2 * CELLS_A_PAGE;

interface Page {
  context: Canvas2d;
  source: CanvasSource;
}

export interface AtlasCell {
  texture: Texture;
  /** Sprites of one page are drawn together. */
  page: number;
  /** The last frame that used it. */
  frame: number;
}

/** Small drawings on a few shared textures. It grows to hold all that one frame shows. */
export class Atlas {
  readonly #pages: Page[] = [];
  /** The least lately used first. */
  readonly #cells = new Map<string, AtlasCell>();
  readonly #changed = new Set<Page>();
  #frame = 0;

  /** `draw` is given a square from -1 to 1. */
  cell(key: string, draw: (context: Canvas2d) => void): AtlasCell {
    let cell = this.#cells.get(key);
    if (cell?.frame === this.#frame) return cell;
    if (!cell) this.#paint((cell = this.#freeCell()), draw);
    cell.frame = this.#frame;
    this.#cells.delete(key);
    this.#cells.set(key, cell);
    return cell;
  }

  /** Call this when a frame has asked for all of its cells. */
  endFrame(): void {
    for (const { source } of this.#changed) source.update();
    this.#changed.clear();
    this.#frame++;
  }

  #freeCell(): AtlasCell {
    const count = this.#cells.size;
    const [oldest] = this.#cells;
    // One of the last frame may yet be asked for in this one.
    if (oldest && count >= USUAL_CELLS && oldest[1].frame < this.#frame - 1) {
      this.#cells.delete(oldest[0]);
      return oldest[1];
    }
    const page = Math.floor(count / CELLS_A_PAGE);
    if (page === this.#pages.length) {
      const context = canvasOf(COLUMNS * CELL_PX, COLUMNS * CELL_PX);
      this.#pages.push({ context, source: new CanvasSource({ resource: context.canvas, autoGenerateMipmaps: true }) });
    }
    const place = count % CELLS_A_PAGE;
    const frame = new Rectangle((place % COLUMNS) * CELL_PX, Math.floor(place / COLUMNS) * CELL_PX, CELL_PX, CELL_PX);
    return { texture: new Texture({ source: this.#pages[page]?.source, frame }), page, frame: this.#frame };
  }

  #paint({ texture: { frame }, page }: AtlasCell, draw: (context: Canvas2d) => void): void {
    const painted = must(this.#pages[page], 'a page of the atlas');
    const { context } = painted;
    context.save();
    context.setTransform(CELL_PX / 2, 0, 0, CELL_PX / 2, frame.x + CELL_PX / 2, frame.y + CELL_PX / 2);
    context.clearRect(-1, -1, 2, 2);
    draw(context);
    context.restore();
    this.#changed.add(painted);
  }
}
