// Each feature from above, drawn in a square from -1 to 1 with the light in the north-west.
import type { FeatureName } from '../../shared/rules/limbo/features.ts';
import { canvasOf } from './looks.ts';
import { hash } from './noise.ts';

type Pen = CanvasRenderingContext2D;

const SHADOW = 'rgb(30 20 10 / 35%)';
const TURN = 2 * Math.PI;

function disc(pen: Pen, x: number, y: number, radius: number, colour: string): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, TURN);
  pen.fill();
}

function polygon(pen: Pen, colour: string, ...points: [number, number][]): void {
  pen.fillStyle = colour;
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
  pen.fill();
}

function stroke(pen: Pen, colour: string, width: number, points: [number, number][]): void {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: 'round', lineJoin: 'round' });
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
  pen.stroke();
}

function blob(pen: Pen, x: number, y: number, radius: number, colour: string, seed: number): void {
  const points = Array.from({ length: 64 }, (_, step): [number, number] => {
    const angle = (step / 64) * TURN;
    const reach = radius * (0.92 + 0.05 * Math.sin(angle * 3 + seed) + 0.03 * Math.sin(angle * 7 + seed * 2));
    return [x + Math.cos(angle) * reach, y + Math.sin(angle) * reach];
  });
  polygon(pen, colour, ...points);
}

/** Points spread evenly over a disc, like the seeds of a sunflower. */
const scatter = (count: number, radius: number): [number, number][] =>
  Array.from({ length: count }, (_, index) => {
    const [angle, reach] = [index * 2.4, radius * Math.sqrt((index + hash(index, count, 1)) / count)];
    return [Math.cos(angle) * reach, Math.sin(angle) * reach];
  });

function roof(
  pen: Pen,
  x: number,
  y: number,
  width: number,
  depth: number,
  [light, mid, dark]: [string, string, string],
): void {
  const [west, east, north, south] = [x - width / 2, x + width / 2, y - depth / 2, y + depth / 2];
  const inset = Math.min(width, depth) / 2;
  const [a, b]: [[number, number], [number, number]] = [
    [west + inset, north + inset],
    [east - inset, south - inset],
  ];
  pen.fillStyle = SHADOW;
  pen.fillRect(west + inset * 0.2, north + inset * 0.2, width, depth);
  polygon(pen, mid, [west, north], [east, north], [east, south], [west, south]);
  polygon(pen, light, [west, north], [east, north], width >= depth ? b : a, a);
  polygon(pen, dark, [west, south], [east, south], b, width >= depth ? a : b);
}

function turret(pen: Pen, x: number, y: number, radius: number): void {
  disc(pen, x + radius * 0.18, y + radius * 0.18, radius, SHADOW);
  disc(pen, x, y, radius, '#cfcabd');
  for (let side = 0; side < 12; side++) {
    const rim = (step: number, reach: number): [number, number] => [
      x + Math.cos((step / 12) * TURN) * radius * reach,
      y + Math.sin((step / 12) * TURN) * radius * reach,
    ];
    disc(pen, ...rim(side, 0.9), radius * 0.09, '#7d786e');
    const light = 42 - 14 * Math.cos(((side - 1) / 12) * TURN);
    polygon(pen, `hsl(222 42% ${light}%)`, [x, y], rim(side, 0.76), rim(side + 1.04, 0.76));
  }
  disc(pen, x, y, radius * 0.08, '#f2cf66');
}

const ART: Record<FeatureName, (pen: Pen) => void> = {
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
      const [at, radius] = [-level * 0.045, 0.96 - level * 0.18];
      blob(pen, at + 0.03, at + 0.04, radius, 'rgb(40 50 20 / 30%)', level);
      blob(pen, at, at, radius, `hsl(${88 - level * 6} 34% ${42 + level * 6}%)`, level);
    }
  },
  grove(pen) {
    const trees = scatter(8, 0.66).toSorted((a, b) => a[1] - b[1]);
    for (const [x, y] of trees) disc(pen, x + 0.06, y + 0.07, 0.28, SHADOW);
    for (const [index, [x, y]] of trees.entries()) {
      blob(pen, x, y, 0.32, '#27592e', index);
      blob(pen, x - 0.04, y - 0.04, 0.24, '#3b7a3a', index + 1);
      blob(pen, x - 0.08, y - 0.08, 0.12, '#5e9e4a', index + 2);
    }
  },
  stream(pen) {
    const course = Array.from({ length: 33 }, (_, step): [number, number] => [
      -0.82 + step * 0.051,
      Math.sin(step / 4) * 0.2,
    ]);
    stroke(pen, '#7c7a4c', 0.32, course);
    stroke(pen, '#4a95d0', 0.22, course);
    for (const step of [3, 11, 18, 26]) stroke(pen, '#b4e0fa', 0.025, course.slice(step, step + 4));
  },
  hut(pen) {
    roof(pen, -0.04, -0.04, 1.5, 1.15, ['#e2bd68', '#bd9545', '#8f6c2e']);
    pen.fillStyle = '#5d5850';
    pen.fillRect(0.22, -0.36, 0.2, 0.2);
  },
  well(pen) {
    disc(pen, 0.12, 0.12, 0.82, SHADOW);
    disc(pen, 0, 0, 0.82, '#b4afa4');
    disc(pen, 0, 0, 0.54, '#1d4a80');
    stroke(pen, '#6b4a26', 0.16, [
      [-0.85, 0],
      [0.85, 0],
    ]);
  },
  street(pen) {
    pen.fillStyle = '#77716a';
    pen.fillRect(-0.95, -0.27, 1.9, 0.54);
    for (let stone = 0; stone < 60; stone++) {
      const [column, row] = [stone % 12, Math.floor(stone / 12)];
      pen.fillStyle = `hsl(36 9% ${62 + hash(column, row, 2) * 14}%)`;
      pen.fillRect(-0.94 + column * 0.152 + (row % 2) * 0.07, -0.255 + row * 0.104, 0.135, 0.09);
    }
  },
  tower: (pen) => turret(pen, -0.06, -0.06, 0.8),
  palace(pen) {
    const tiles: [string, string, string] = ['#d9785a', '#b4563e', '#853a2a'];
    pen.fillStyle = '#d8d2c2';
    pen.fillRect(-0.6, -0.6, 1.2, 1.2);
    disc(pen, 0, 0.2, 0.13, '#9a958a');
    disc(pen, 0, 0.2, 0.1, '#4a95d0');
    for (const side of [-1, 1]) roof(pen, side * 0.5, 0, 0.24, 1.1, tiles);
    for (const side of [-1, 1]) roof(pen, side * 0.33, 0.54, 0.44, 0.14, tiles);
    roof(pen, 0, -0.4, 1.1, 0.44, tiles);
    for (const [x, y] of [
      [-1, -1],
      [1, -1],
      [-1, 1],
      [1, 1],
    ] as const)
      turret(pen, x * 0.56, y * 0.56, 0.16);
    turret(pen, 0, -0.38, 0.2);
  },
  herd(pen) {
    for (const [index, [x, y]] of scatter(6, 0.72).entries()) {
      const [dx, dy] = [Math.cos(index * 1.9) * 0.08, Math.sin(index * 1.9) * 0.08];
      stroke(pen, SHADOW, 0.17, [
        [x - dx + 0.03, y - dy + 0.03],
        [x + dx + 0.03, y + dy + 0.03],
      ]);
      stroke(pen, '#f4eee0', 0.17, [
        [x - dx, y - dy],
        [x + dx, y + dy],
      ]);
      disc(pen, x + dx * 2.1, y + dy * 2.1, 0.055, '#3d332c');
    }
  },
};

const SIZE_PX = 256;
const pictures = new Map<FeatureName, { canvas: HTMLCanvasElement; url: string }>();

export function pictureOf(feature: FeatureName): { canvas: HTMLCanvasElement; url: string } {
  let picture = pictures.get(feature);
  if (!picture) {
    const pen = canvasOf(SIZE_PX, SIZE_PX);
    pen.setTransform(SIZE_PX / 2, 0, 0, SIZE_PX / 2, SIZE_PX / 2, SIZE_PX / 2);
    ART[feature](pen);
    pictures.set(feature, (picture = { canvas: pen.canvas, url: pen.canvas.toDataURL() }));
  }
  return picture;
}
