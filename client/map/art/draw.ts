// Shapes seen from above, with the light in the north-west.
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

function polygon(context: Canvas2d, colour: string, ...points: Pair[]): void {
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

export function roof(
  context: Canvas2d,
  x: number,
  y: number,
  width: number,
  depth: number,
  [light, mid, dark]: [string, string, string],
): void {
  const west = x - width / 2;
  const east = x + width / 2;
  const north = y - depth / 2;
  const south = y + depth / 2;
  const inset = Math.min(width, depth) / 2;
  const a: Pair = [west + inset, north + inset];
  const b: Pair = [east - inset, south - inset];
  box(context, SHADOW, x + inset * 0.2, y + inset * 0.2, width, depth);
  box(context, mid, x, y, width, depth);
  polygon(context, light, [west, north], [east, north], width >= depth ? b : a, a);
  polygon(context, dark, [west, south], [east, south], b, width >= depth ? a : b);
}

export function turret(context: Canvas2d, x: number, y: number, radius: number): void {
  disc(context, x + radius * 0.18, y + radius * 0.18, radius, SHADOW);
  disc(context, x, y, radius, '#cfcabd');
  for (let side = 0; side < 12; side++) {
    const rim = (step: number, reach: number): Pair => [
      x + Math.cos((step / 12) * TURN) * radius * reach,
      y + Math.sin((step / 12) * TURN) * radius * reach,
    ];
    disc(context, ...rim(side, 0.9), radius * 0.09, '#7d786e');
    const light = 42 - 14 * Math.cos(((side - 1) / 12) * TURN);
    polygon(context, `hsl(222 42% ${light}%)`, [x, y], rim(side, 0.76), rim(side + 1.04, 0.76));
  }
  disc(context, x, y, radius * 0.08, '#f2cf66');
}

export function box(context: Canvas2d, colour: string, x: number, y: number, width: number, depth: number): void {
  context.fillStyle = colour;
  context.fillRect(x - width / 2, y - depth / 2, width, depth);
}

export function crown(context: Canvas2d, x: number, y: number, radius: number, seed: number): void {
  const hue = 105 + hash(seed, 1, 3) * 35;
  blob(context, x, y, radius, `hsl(${hue} 42% 23%)`, seed);
  for (const [dx, dy, index] of scatter(7, 0.55)) {
    const light = 33 - (dx + dy) * 13;
    blob(
      context,
      x + (dx - 0.06) * radius,
      y + (dy - 0.06) * radius,
      radius * 0.42,
      `hsl(${hue - 8} 40% ${light}%)`,
      seed + index,
    );
  }
}

export function rock(context: Canvas2d, x: number, y: number, radius: number, seed: number): void {
  const corner = (step: number, reach: number, shift = 0): Pair => {
    const length = radius * reach * (0.85 + 0.2 * hash(step % 7, seed, 4));
    return [
      x + shift * radius + Math.cos((step / 7) * TURN) * length,
      y + shift * radius + Math.sin((step / 7) * TURN) * length,
    ];
  };
  const steps = [0, 1, 2, 3, 4, 5, 6];
  polygon(context, SHADOW, ...steps.map((step) => corner(step, 1, 0.16)));
  for (const step of steps) {
    const light = 46 - 14 * Math.cos(((step - 0.4) / 7) * TURN);
    polygon(context, `hsl(35 7% ${light}%)`, [x, y], corner(step, 1), corner(step + 1, 1));
  }
  polygon(context, '#a8a399', ...steps.map((step) => corner(step, 0.55, -0.1)));
}
