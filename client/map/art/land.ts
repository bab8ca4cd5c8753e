// Natural features, each drawn from -1 to 1. A line's tile runs from -3 to 3, and meets itself end to end.
import {
  blob,
  box,
  crown,
  disc,
  pathThrough,
  rock,
  scatter,
  SHADOW,
  stroke,
  TURN,
  type Canvas2d,
  type Pair,
} from './draw.ts';
import { hash } from './noise.ts';

/** A wave along a line's tile, or the steps of it between `from` and `to`. */
const wiggle = (y: number, height: number, from?: number, to?: number): string =>
  pathThrough(
    Array.from({ length: 41 }, (_, step): Pair => [
      -4 + step * 0.2,
      y + Math.sin(((-4 + step * 0.2) / 6) * TURN) * height,
    ]).slice(from, to),
  );

/** Ground cover fills its whole disc, as it does in the rules, and is thinner toward the edge. */
function patch(context: Canvas2d, colour: string, seed: number): void {
  context.globalAlpha = 0.28;
  disc(context, 0, 0, 1, colour);
  context.globalAlpha = 0.55;
  blob(context, 0, 0, 1.03, colour, seed + 1);
  context.globalAlpha = 1;
  blob(context, 0, 0, 0.96, colour, seed);
}

function pasture(context: Canvas2d, colour: string): void {
  patch(context, colour, 8);
  for (const [x, y] of scatter(60, 0.86)) stroke(context, 'rgb(50 90 30 / 45%)', 0.02, `M ${x} ${y} l 0.02 -0.06`);
}

export const LAND = {
  meadow(context) {
    patch(context, '#7aa84e', 1);
    for (const [x, y] of scatter(80, 0.88))
      stroke(context, '#5c8c3a', 0.02, `M ${x} ${y} m -0.03 -0.04 l 0.03 0.04 l 0.03 -0.05`);
    for (const [x, y, index] of scatter(23, 0.76)) disc(context, y, x, 0.025, index % 2 ? '#fff6d8' : '#f3c847');
  },
  sand(context) {
    patch(context, '#ecd9a2', 4);
    for (const [x, y] of scatter(16, 0.62))
      stroke(context, '#cfb678', 0.025, `M ${x} ${y} m -0.14 0.02 l 0.14 -0.04 l 0.14 0.04`);
  },
  pond(context) {
    disc(context, 0, 0, 1, '#7c7a4c');
    disc(context, 0, 0, 0.93, '#5aa6d6');
    blob(context, 0, 0, 1, '#5aa6d6', 3);
    blob(context, 0.04, 0.04, 0.72, '#3a82c4', 6);
    for (const [x, y] of scatter(5, 0.5)) stroke(context, '#b4e0fa', 0.03, `M ${x - 0.1} ${y} h 0.2`);
    disc(context, -0.5, 0.42, 0.11, '#5c9c48');
    disc(context, -0.3, 0.6, 0.08, '#6cae52');
  },
  hill(context) {
    patch(context, 'hsl(90 30% 40%)', 3);
    for (let level = 0; level < 5; level++) {
      const at = -level * 0.045;
      const radius = 0.96 - level * 0.18;
      blob(context, at + 0.03, at + 0.04, radius, 'rgb(40 50 20 / 30%)', level);
      blob(context, at, at, radius, `hsl(${88 - level * 6} 34% ${42 + level * 6}%)`, level);
    }
  },
  flowers(context) {
    patch(context, '#5f9442', 9);
    for (const [x, y, index] of scatter(26, 0.74)) {
      for (const [dx, dy] of scatter(5, 0.07))
        disc(context, x + dx, y + dy, 0.045, ['#f48fb8', '#fff6e0', '#b58cf0'][index % 3] ?? '');
      disc(context, x, y, 0.025, '#f3c847');
    }
  },
  snow(context) {
    patch(context, '#cfdcec', 2);
    blob(context, 0, 0, 0.92, '#f4f8ff', 2);
    for (const [x, y, index] of scatter(7, 0.55)) {
      blob(context, x + 0.02, y + 0.03, 0.2, '#d5e1f0', index);
      blob(context, x, y, 0.19, '#ffffff', index);
    }
  },
  marsh(context) {
    patch(context, '#5c6b3a', 3);
    for (const [x, y, index] of scatter(7, 0.62)) blob(context, x, y, 0.2, '#3f6d70', index);
    for (const [y, x] of scatter(18, 0.75)) {
      for (const lean of [-0.05, 0, 0.05]) stroke(context, '#a9b45c', 0.02, `M ${x} ${y} l ${lean} -0.13`);
      disc(context, x, y - 0.14, 0.02, '#5a3a1c');
    }
  },
  tree(context) {
    disc(context, 0.12, 0.13, 0.8, SHADOW);
    crown(context, -0.04, -0.04, 0.88, 5);
  },
  forest(context) {
    const trees = scatter(27, 0.8).toSorted((a, b) => a[1] - b[1]);
    patch(context, '#47632f', 1);
    for (const [index, [x, y]] of trees.entries()) {
      disc(context, x + 0.04, y + 0.05, 0.2, SHADOW);
      crown(context, x, y, 0.18 + hash(index, 2, 2) * 0.04, index);
    }
  },
  boulders(context) {
    disc(context, 0, 0, 0.81, '#6a6256');
    for (const [x, y, index] of scatter(40, 0.76)) rock(context, x, y, 0.09 + hash(index, 3, 3) * 0.06, index);
    rock(context, -0.2, -0.2, 0.56, 1);
    rock(context, 0.42, 0.12, 0.38, 2);
    rock(context, -0.12, 0.5, 0.3, 3);
  },
  stream(context) {
    box(context, '#7c7a4c', 0, 0, 8, 2);
    stroke(context, '#5aa6d6', 1.6, wiggle(0, 0.1));
    stroke(context, '#3f8aca', 0.9, wiggle(0, 0.18));
    for (const [from, y] of [
      [8, -0.3],
      [18, 0.3],
      [27, -0.1],
    ] as const)
      stroke(context, '#c4e8fc', 0.1, wiggle(y, 0.15, from, from + 5));
  },
  hedge(context) {
    box(context, '#24451f', 0, 0, 8, 2.2);
    for (let bush = -4; bush <= 4; bush++) crown(context, bush, -0.05, 0.88, (bush + 6) % 6);
  },
  sheep: (context) => pasture(context, '#8fb85a'),
  deer: (context) => pasture(context, '#6f9a48'),
} satisfies Record<string, (context: Canvas2d) => void>;
