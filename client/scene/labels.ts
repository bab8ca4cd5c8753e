import { Text } from 'pixi.js';
import type { Point } from '../../shared/space/vector.ts';
import { INK } from './colours.ts';
import { Pool } from './pool.ts';

export const FONT = 'system-ui, sans-serif';

const LONGEST_LABEL = 34;

interface Box {
  west: number;
  east: number;
  north: number;
  south: number;
}

const clash = (a: Box, b: Box): boolean => a.west < b.east && b.west < a.east && a.north < b.south && b.north < a.south;

/** Names on the map. Each takes the first of its spots that is free, so put the important ones first. */
export class Labels {
  readonly pool = new Pool<Text>();
  #taken: Box[] = [];

  reserve({ x, y }: Point, radiusPx: number): void {
    this.#taken.push({ west: x - radiusPx, east: x + radiusPx, north: y - radiusPx, south: y + radiusPx });
  }

  put(key: string, full: string, colour: string, spots: (halfWidth: number) => Point[]): void {
    const text = full.length > LONGEST_LABEL ? `${full.slice(0, LONGEST_LABEL - 13)}…${full.slice(-12)}` : full;
    const style = {
      fontFamily: FONT,
      fontSize: 13,
      fontWeight: '600',
      fill: colour,
      stroke: { color: INK, width: 4, join: 'round' },
    } as const;
    const label = this.pool.take(
      `${key}/${colour}/${text}`,
      () => new Text({ text, style, anchor: 0.5, roundPixels: true }),
    );
    const half = label.width / 2;
    const boxOf = ({ x, y }: Point): Box => ({ west: x - half, east: x + half, north: y - 7, south: y + 7 });
    const spot = spots(half).find((each) => !this.#taken.some((box) => clash(box, boxOf(each))));
    label.visible = spot !== undefined;
    if (!spot) return;
    label.position.copyFrom(spot);
    this.#taken.push(boxOf(spot));
  }

  sweep(): void {
    this.pool.sweep();
    this.#taken = [];
  }
}
