import Flatbush from 'flatbush';
import type { Point } from './vector.ts';

/** An upright rectangle. */
export type Box = readonly [minX: number, minY: number, maxX: number, maxY: number];

export const NOWHERE: Box = [Infinity, Infinity, -Infinity, -Infinity];
export const EVERYWHERE: Box = [-Infinity, -Infinity, Infinity, Infinity];

/** The box that has all the points in it, with a margin round them. */
export function boxAround(points: readonly Point[], margin = 0): Box {
  let [minX, minY, maxX, maxY] = NOWHERE;
  for (const { x, y } of points) {
    minX = Math.min(minX, x);
    minY = Math.min(minY, y);
    maxX = Math.max(maxX, x);
    maxY = Math.max(maxY, y);
  }
  return [minX - margin, minY - margin, maxX + margin, maxY + margin];
}

export const boxOfBoth = (a: Box, b: Box): Box => [
  Math.min(a[0], b[0]),
  Math.min(a[1], b[1]),
  Math.max(a[2], b[2]),
  Math.max(a[3], b[3]),
];

export const boxesMeet = (a: Box, b: Box): boolean => a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];

/** Finds the items whose boxes meet a box, in their own order. */
export type BoxIndex<T> = (box: Box) => T[];

/** So few boxes are looked through sooner than a tree of them is. */
const FEW_BOXES = 48;

export function indexByBox<T>(items: readonly T[], boxOf: (item: T) => Box): BoxIndex<T> {
  const boxes = items.map(boxOf);
  if (boxes.length <= FEW_BOXES) return (box) => items.filter((_, index) => boxesMeet(boxes[index] ?? NOWHERE, box));
  const tree = new Flatbush(boxes.length);
  for (const box of boxes) tree.add(...box);
  tree.finish();
  return (box) =>
    tree
      .search(box[0], box[1], box[2], box[3])
      .sort((a, b) => a - b)
      .map((index) => items[index] as T);
}
