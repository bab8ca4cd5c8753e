// Plain shapes on a canvas.
import { hash } from './noise.ts';

export type Canvas2d = CanvasRenderingContext2D;

export type Pair = [x: number, y: number];

export const SHADOW = 'rgb(30 20 10 / 35%)';
export const TURN = 2 * Math.PI;

export const pathThrough = (points: Pair[]): string => `M ${points.join(' ')}`;

export function disc(context: Canvas2d, x: number, y: number, radius: number, colour: string): void {
  context.fillStyle = colour;
  context.beginPath();
  context.arc(x, y, radius, 0, TURN);
  context.fill();
}

export function polygon(context: Canvas2d, colour: string, ...points: Pair[]): void {
  context.fillStyle = colour;
  context.fill(new Path2D(pathThrough(points)));
}

/** `path` is in the notation of SVG. */
export function stroke(context: Canvas2d, colour: string, width: number, path: string): void {
  Object.assign(context, { strokeStyle: colour, lineWidth: width, lineCap: 'round', lineJoin: 'round' });
  context.stroke(new Path2D(path));
}

export function blob(context: Canvas2d, x: number, y: number, radius: number, colour: string, seed: number): void {
  const points = Array.from({ length: 64 }, (_, step): Pair => {
    const angle = (step / 64) * TURN;
    const reach = radius * (0.92 + 0.05 * Math.sin(angle * 3 + seed) + 0.03 * Math.sin(angle * 7 + seed * 2));
    return [x + Math.cos(angle) * reach, y + Math.sin(angle) * reach];
  });
  polygon(context, colour, ...points);
}

/** Points spread evenly over a disc, like the seeds of a sunflower. */
export const scatter = (count: number, radius: number): [x: number, y: number, index: number][] =>
  Array.from({ length: count }, (_, index) => {
    const angle = index * 2.4;
    const reach = radius * Math.sqrt((index + hash(index, count, 1)) / count);
    return [Math.cos(angle) * reach, Math.sin(angle) * reach, index];
  });
