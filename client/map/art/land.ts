// Natural features, each drawn from -1 to 1. A line's tile runs from -3 to 3, and meets itself end to end.
import { blob, box, crown, disc, rock, scatter, SHADOW, stroke, TURN, type Pen } from './draw.ts';
import { hash } from './noise.ts';

const wiggle = (y: number, height: number): [number, number][] =>
  Array.from({ length: 41 }, (_, step) => [-4 + step * 0.2, y + Math.sin(((-4 + step * 0.2) / 6) * TURN) * height]);

function pasture(pen: Pen, colour: string): void {
  blob(pen, 0, 0, 1, 'rgb(122 160 76 / 45%)', 7);
  blob(pen, 0, 0, 0.88, colour, 8);
  for (const [x, y] of scatter(50, 0.78))
    stroke(pen, 'rgb(50 90 30 / 45%)', 0.02, [
      [x, y],
      [x + 0.02, y - 0.06],
    ]);
}

export const LAND = {
  meadow(pen) {
    blob(pen, 0, 0, 1, 'rgb(122 160 76 / 55%)', 2);
    blob(pen, 0, 0, 0.9, '#7aa84e', 1);
    for (const [x, y] of scatter(70, 0.8))
      stroke(pen, '#5c8c3a', 0.02, [
        [x - 0.03, y - 0.04],
        [x, y],
        [x + 0.03, y - 0.05],
      ]);
    for (const [index, [x, y]] of scatter(23, 0.76).entries())
      disc(pen, y, x, 0.025, index % 2 ? '#fff6d8' : '#f3c847');
  },
  sand(pen) {
    blob(pen, 0, 0, 1, 'rgb(234 214 156 / 55%)', 5);
    blob(pen, 0, 0, 0.9, '#ecd9a2', 4);
    for (const [x, y] of scatter(16, 0.62))
      stroke(pen, '#cfb678', 0.025, [
        [x - 0.14, y + 0.02],
        [x, y - 0.02],
        [x + 0.14, y + 0.02],
      ]);
  },
  pond(pen) {
    disc(pen, 0, 0, 1, '#7c7a4c');
    blob(pen, 0, 0, 0.98, '#5aa6d6', 3);
    blob(pen, 0.04, 0.04, 0.72, '#3a82c4', 6);
    for (const [x, y] of scatter(5, 0.5))
      stroke(pen, '#b4e0fa', 0.03, [
        [x - 0.1, y],
        [x + 0.1, y],
      ]);
    disc(pen, -0.5, 0.42, 0.11, '#5c9c48');
    disc(pen, -0.3, 0.6, 0.08, '#6cae52');
  },
  hill(pen) {
    for (let level = 0; level < 5; level++) {
      const at = -level * 0.045;
      const radius = 0.96 - level * 0.18;
      blob(pen, at + 0.03, at + 0.04, radius, 'rgb(40 50 20 / 30%)', level);
      blob(pen, at, at, radius, `hsl(${88 - level * 6} 34% ${42 + level * 6}%)`, level);
    }
  },
  flowers(pen) {
    blob(pen, 0, 0, 0.95, '#5f9442', 9);
    for (const [index, [x, y]] of scatter(26, 0.74).entries()) {
      for (const [dx, dy] of scatter(5, 0.07))
        disc(pen, x + dx, y + dy, 0.045, ['#f48fb8', '#fff6e0', '#b58cf0'][index % 3] ?? '');
      disc(pen, x, y, 0.025, '#f3c847');
    }
  },
  snow(pen) {
    blob(pen, 0.02, 0.03, 0.97, '#b9cbe0', 2);
    blob(pen, 0, 0, 0.92, '#f4f8ff', 2);
    for (const [index, [x, y]] of scatter(7, 0.55).entries()) {
      blob(pen, x + 0.02, y + 0.03, 0.2, '#d5e1f0', index);
      blob(pen, x, y, 0.19, '#ffffff', index);
    }
  },
  marsh(pen) {
    blob(pen, 0, 0, 0.98, '#5c6b3a', 3);
    for (const [index, [x, y]] of scatter(7, 0.62).entries()) blob(pen, x, y, 0.2, '#3f6d70', index);
    for (const [y, x] of scatter(18, 0.75)) {
      for (const lean of [-0.05, 0, 0.05])
        stroke(pen, '#a9b45c', 0.02, [
          [x, y],
          [x + lean, y - 0.13],
        ]);
      disc(pen, x, y - 0.14, 0.02, '#5a3a1c');
    }
  },
  tree(pen) {
    disc(pen, 0.12, 0.13, 0.8, SHADOW);
    crown(pen, -0.04, -0.04, 0.88, 5);
  },
  forest(pen) {
    const trees = scatter(19, 0.76).toSorted((a, b) => a[1] - b[1]);
    blob(pen, 0, 0, 0.95, '#47632f', 1);
    for (const [index, [x, y]] of trees.entries()) {
      disc(pen, x + 0.04, y + 0.05, 0.2, SHADOW);
      crown(pen, x, y, 0.19 + hash(index, 2, 2) * 0.05, index);
    }
  },
  boulders(pen) {
    rock(pen, -0.2, -0.2, 0.56, 1);
    rock(pen, 0.42, 0.12, 0.38, 2);
    rock(pen, -0.12, 0.5, 0.3, 3);
  },
  stream(pen) {
    box(pen, '#7c7a4c', 0, 0, 8, 2);
    stroke(pen, '#5aa6d6', 1.6, wiggle(0, 0.1));
    stroke(pen, '#3f8aca', 0.9, wiggle(0, 0.18));
    for (const [from, y] of [
      [8, -0.3],
      [18, 0.3],
      [27, -0.1],
    ] as const)
      stroke(pen, '#c4e8fc', 0.1, wiggle(y, 0.15).slice(from, from + 5));
  },
  hedge(pen) {
    box(pen, '#24451f', 0, 0.15, 8, 1.5);
    for (let bush = -4; bush <= 4; bush++) crown(pen, bush, -0.05, 0.88, (bush + 6) % 6);
  },
  sheep: (pen) => pasture(pen, '#8fb85a'),
  deer: (pen) => pasture(pen, '#6f9a48'),
} satisfies Record<string, (pen: Pen) => void>;
