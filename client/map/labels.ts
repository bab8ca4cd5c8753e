import { CanvasSource, Rectangle, Sprite, Texture } from 'pixi.js';
import type { Point } from '../../shared/space/vector.ts';
import { canvasOf } from './art/tiles.ts';
import { FONT, INK } from './colours.ts';
import { Pool } from './pool.ts';

const LONGEST_LABEL = 34;
const SLOT_WIDTH = 340;
const SLOT_HEIGHT = 20;
const COLUMNS = 2;
const ROWS = 32;
const SHARPNESS = 2;

interface Slot {
  index: number;
  texture: Texture;
}

interface Box {
  west: number;
  east: number;
  north: number;
  south: number;
}

const clash = (a: Box, b: Box): boolean => a.west < b.east && b.west < a.east && a.north < b.south && b.north < a.south;

/**
 * Names on the map. Each takes the first of its spots that is free, so put the important ones first. They share one
 * texture, whose least lately used slot goes to each new text.
 */
export class Labels {
  readonly pool = new Pool<Sprite>();

  readonly #context = canvasOf(COLUMNS * SLOT_WIDTH * SHARPNESS, ROWS * SLOT_HEIGHT * SHARPNESS);
  readonly #source = new CanvasSource({ resource: this.#context.canvas });
  readonly #slots = new Map<string, Slot>();
  #taken: Box[] = [];
  #shown = 0;

  constructor() {
    this.#context.scale(SHARPNESS, SHARPNESS);
    Object.assign(this.#context, {
      font: `600 13px ${FONT}`,
      textBaseline: 'middle',
      lineWidth: 4,
      lineJoin: 'round',
      strokeStyle: INK,
    });
  }

  reserve({ x, y }: Point, radiusPx: number): void {
    this.#taken.push({ west: x - radiusPx, east: x + radiusPx, north: y - radiusPx, south: y + radiusPx });
  }

  #write(text: string, colour: string, width: number): Slot {
    const [oldest] = this.#slots.size === COLUMNS * ROWS ? this.#slots : [];
    if (oldest) this.#slots.delete(oldest[0]);
    const index = oldest?.[1].index ?? this.#slots.size;
    const x = (index % COLUMNS) * SLOT_WIDTH;
    const y = Math.floor(index / COLUMNS) * SLOT_HEIGHT;
    this.#context.clearRect(x, y, SLOT_WIDTH, SLOT_HEIGHT);
    this.#context.fillStyle = colour;
    this.#context.strokeText(text, x + 3, y + SLOT_HEIGHT / 2, width - 6);
    this.#context.fillText(text, x + 3, y + SLOT_HEIGHT / 2, width - 6);
    this.#source.update();
    oldest?.[1].texture.destroy();
    const frame = new Rectangle(x * SHARPNESS, y * SHARPNESS, width * SHARPNESS, SLOT_HEIGHT * SHARPNESS);
    return { index, texture: new Texture({ source: this.#source, frame }) };
  }

  put(key: string, full: string, colour: string, spots: (halfWidth: number) => Point[]): void {
    if (this.#shown >= COLUMNS * ROWS) return;
    const text = full.length > LONGEST_LABEL ? `${full.slice(0, LONGEST_LABEL - 13)}…${full.slice(-12)}` : full;
    const known = this.#slots.get(colour + text);
    const width = known
      ? known.texture.width / SHARPNESS
      : Math.min(SLOT_WIDTH, 2 * Math.ceil(this.#context.measureText(text).width / 2) + 6);
    const boxOf = ({ x, y }: Point): Box => ({ west: x - width / 2, east: x + width / 2, north: y - 7, south: y + 7 });
    const spot = spots(width / 2).find((each) => !this.#taken.some((box) => clash(box, boxOf(each))));
    if (!spot) return;
    const slot = known ?? this.#write(text, colour, width);
    this.#slots.delete(colour + text);
    this.#slots.set(colour + text, slot);
    const label = this.pool.take(key, () => new Sprite({ anchor: 0.5, scale: 1 / SHARPNESS, roundPixels: true }));
    label.texture = slot.texture;
    label.position.copyFrom(spot);
    this.#taken.push(boxOf(spot));
    this.#shown += 1;
  }

  sweep(): void {
    this.pool.sweep();
    this.#taken = [];
    this.#shown = 0;
  }
}
