// Made features. A building faces down the canvas, and keeps within the disc that blocks. A line runs across it.
import { pathThrough, scatter, TURN, type Pair } from './draw.ts';
import { hash } from './noise.ts';
import { about, cornersOf, sow, weave, WEAVE_YD, type Drawing, type Pen } from './pen.ts';

type Tiles = [hue: number, saturation: number, lightness: number];

const TERRACOTTA: Tiles = [12, 46, 46];
const SLATE: Tiles = [218, 30, 46];
const COPPER: Tiles = [165, 34, 50];
const STONE = '#cdc6b6';
const TIMBER = '#7a5430';
const GOLD = '#e0b040';
const GLOOM = 'rgb(25 18 20 / 30%)';
/** How deep a row of tiles is, on any roof. */
const TILE_YD = 0.34;

const circle = (x: number, y: number, radius: number): string =>
  `M ${x - radius} ${y} a ${radius} ${radius} 0 1 0 ${2 * radius} 0 a ${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

const ringOf = (count: number, radius: number, x = 0, y = 0): Pair[] =>
  Array.from({ length: count }, (_, step) => [
    x + Math.cos((step / count) * TURN) * radius,
    y + Math.sin((step / count) * TURN) * radius,
  ]);

function roof(pen: Pen, [hue, saturation, lightness]: Tiles, x: number, y: number, width: number, depth: number): void {
  const rise = Math.min(width, depth) / 2;
  pen.line(GLOOM, 0.24, `${pathThrough(cornersOf(x, y, width, depth))} Z`);
  pen.block(`hsl(${hue} ${saturation}% ${lightness}%)`, x, y, width, depth, rise);
  for (let inset = 0; inset < rise - 0.1; inset += TILE_YD) {
    const row = `${pathThrough(cornersOf(x, y, width - 2 * inset, depth - 2 * inset))} Z`;
    pen.line(`hsl(${hue} ${saturation}% ${lightness - 13}%)`, 0.05, row);
    if (inset + TILE_YD > rise) continue;
    pen.colours.setLineDash([0.3, 0.5, 0.3, 0.9, 0.3, 0.2].map((yards, index) => yards + (index % 2) * inset * 0.3));
    Object.assign(pen.colours, { strokeStyle: 'rgb(255 235 210 / 11%)', lineWidth: TILE_YD * 0.8, lineCap: 'butt' });
    const middle = 2 * inset + TILE_YD;
    pen.colours.strokeRect(x - (width - middle) / 2, y - (depth - middle) / 2, width - middle, depth - middle);
    pen.colours.setLineDash([]);
  }
  const ridge = cornersOf(x, y, width - 2 * rise, depth - 2 * rise);
  const hips = cornersOf(x, y, width - 0.1, depth - 0.1).map((corner, index) =>
    pathThrough([corner, ridge[index] ?? corner]),
  );
  pen.line(`hsl(${hue} ${saturation - 8}% ${lightness + 11}%)`, 0.11, `${hips.join(' ')} ${pathThrough(ridge)}`);
}

/** A pointed roof of many faces. */
function cone(
  pen: Pen,
  [hue, saturation, lightness]: Tiles,
  x: number,
  y: number,
  radius: number,
  faces: number,
): void {
  const rim = ringOf(faces, radius, x, y);
  pen.dot(GLOOM, x, y, radius + 0.12);
  pen.dome(`hsl(${hue} ${saturation}% ${lightness}%)`, x, y, radius);
  for (const [face, corner] of rim.entries()) {
    const angle = ((face + 0.5) / faces) * TURN;
    const colour = about(hue, saturation, lightness, face, 5);
    pen.face(
      colour,
      [[x, y], corner, rim[(face + 1) % faces] ?? corner],
      [Math.cos(angle) * 0.6, Math.sin(angle) * 0.6],
    );
  }
}

function turret(pen: Pen, x: number, y: number, radius: number): void {
  pen.dot(GLOOM, x, y, radius + 0.12);
  pen.face('#8f897e', ringOf(32, radius, x, y));
  for (const [east, south] of ringOf(Math.round(radius * 6), radius - 0.26, x, y))
    pen.dome(STONE, east, south, 0.27, undefined, 0.5);
  cone(pen, SLATE, x, y, radius - 0.62, 12);
  for (let row = TILE_YD; row < radius - 0.62; row += TILE_YD) pen.line('rgb(20 26 50 / 28%)', 0.04, circle(x, y, row));
  pen.dome(GOLD, x, y, 0.18);
}

function chimney(pen: Pen, x: number, y: number): void {
  pen.dot(GLOOM, x, y, 0.5);
  pen.block('#a8a094', x, y, 0.66, 0.66, 0.1);
  pen.box('#241e1c', x, y, 0.3, 0.3);
}

function barrel(pen: Pen, x: number, y: number): void {
  pen.dome('#4a3420', x, y, 0.32);
  pen.dome('#a87c48', x, y, 0.24, undefined, 0.3);
}

function shrubs(pen: Pen, ...spots: Pair[]): void {
  for (const [x, y] of spots)
    for (const [east, south, index] of scatter(6, 0.26))
      pen.dome(about(115, 42, 33, index), x + east, y + south, 0.26, index, 0.8);
}

function steps(pen: Pen, x: number, y: number, width: number, count: number): void {
  for (let step = count - 1; step >= 0; step--) pen.block(STONE, x, y + step * 0.3, width, 0.5, 0.07);
}

function basin(pen: Pen, x: number, y: number, radius: number, water: string): void {
  pen.face('#857f74', ringOf(32, radius, x, y));
  pen.dot(water, x, y, radius - 0.3);
  for (const [index, [east, south]] of ringOf(Math.round(radius * 17), radius - 0.19, x, y).entries())
    pen.dome(about(40, 14, 74, index), east, south, 0.2, undefined, 0.6);
}

const house = (draw: (pen: Pen) => void): Drawing => ({ yards: 8.4, squares: 2, draw });

export const BUILDINGS = {
  hut: {
    yards: 5.2,
    draw(pen) {
      cone(pen, [40, 50, 51], 0, 0, 2.36, 48);
      for (const [x, y, index] of scatter(260, 2.1))
        pen.line(
          about(42, 50, 53, index, 20),
          0.04,
          pathThrough([
            [x * 0.92, y * 0.92],
            [x * 1.12, y * 1.12],
          ]),
        );
      for (const radius of [0.75, 1.55]) pen.line('rgb(100 66 20 / 45%)', 0.07, circle(0, 0, radius));
      pen.line(GLOOM, 0.16, 'M -0.6 2.3 V 1.6 L 0 1.1 L 0.6 1.6 V 2.3');
      for (const side of [-1, 1])
        pen.face(
          'hsl(39 50% 48%)',
          [
            [0, 1.1],
            [side * 0.6, 1.6],
            [side * 0.6, 2.33],
            [0, 2.33],
          ],
          [side * 0.7, 0],
        );
      pen.dome('#5a4020', 0, 0, 0.24);
    },
  },
  cottage: house((pen) => {
    steps(pen, -1, 1.5, 1.3, 3);
    shrubs(pen, [-2.6, 2], [0.2, -3.2], [-0.8, -3.15]);
    barrel(pen, -0.2, 3.1);
    roof(pen, TERRACOTTA, 1.3, 1.1, 2.7, 3.7);
    roof(pen, TERRACOTTA, 0, -0.55, 6.3, 3.7);
    chimney(pen, -1.5, -1.1);
  }),
  hall: house((pen) => {
    steps(pen, 0, 3, 1.3, 2);
    shrubs(pen, [-2.1, 2.4], [2.1, 2.4]);
    for (const x of [-0.9, -0.2]) barrel(pen, x, -3.1);
    roof(pen, SLATE, 0, 1.5, 2.4, 3);
    roof(pen, SLATE, 0, -0.4, 6.2, 4.1);
    chimney(pen, 1.6, -1);
  }),
  well: {
    yards: 3,
    draw(pen) {
      basin(pen, 0, 0, 1.2, '#17406e');
      pen.block(TIMBER, 0, 0, 2.3, 0.22, 0.07);
      pen.block('#d0b878', 0, 0, 0.5, 0.3, 0.1);
      barrel(pen, 0.3, 0.8);
    },
  },
  tower: {
    yards: 6.8,
    draw(pen) {
      turret(pen, 0, 0, 3.18);
      pen.face('#d8483c', [
        [0, 0],
        [0.42, 0.5],
        [0.05, 2],
        [-0.08, 0.9],
      ]);
      pen.dome(GOLD, 0, 0, 0.18);
    },
  },
  temple: {
    yards: 14,
    squares: 2,
    draw(pen) {
      steps(pen, 0, 5.3, 3.4, 4);
      for (const inset of [0, 0.6, 1.2])
        pen.block(about(42, 22, 76 + inset * 6, 1), 0, 0, 8.4 - inset, 10.4 - inset, 0.12);
      const columns = [-4, -3, -2, -1, 0, 1, 2, 3, 4].flatMap((y): Pair[] => [
        [-3.1, y],
        [3.1, y],
      ]);
      for (const [x, y] of [...columns, ...[-2, -1, 1, 2].map((each): Pair => [each, 4])]) {
        pen.dot(GLOOM, x, y, 0.36);
        pen.dome('#f4efe2', x, y, 0.29);
      }
      shrubs(
        pen,
        ...[-2, 0, 2].flatMap((y): Pair[] => [
          [-5.3, y],
          [5.3, y],
        ]),
      );
      roof(pen, COPPER, 0, -0.4, 5.2, 7.8);
      pen.dot(GLOOM, 0, -0.7, 2.1);
      pen.dome(GOLD, 0, -0.7, 1.9);
      pen.line(
        'rgb(140 90 20 / 40%)',
        0.05,
        ringOf(12, 1.88, 0, -0.7)
          .map((end) => pathThrough([[0, -0.7], end]))
          .join(' '),
      );
      pen.dome('#fbeab0', 0, -0.7, 0.3);
    },
  },
  palace: {
    yards: 23,
    squares: 3,
    draw(pen) {
      steps(pen, 0, 7.6, 3.6, 8);
      pen.box('#c4bca8', 0, 0, 14, 14);
      for (const x of [-2.7, 2.7]) for (const y of [0.2, 3.6]) pen.block('#4f9048', x, y, 2.6, 2.2, 0.2);
      basin(pen, 0, 1.9, 1.2, '#4a9fd8');
      shrubs(
        pen,
        ...[-3, -1.5, 0, 1.5, 3].flatMap((at): Pair[] => [
          [-9.2, at],
          [9.2, at],
          [at, -9.2],
        ]),
      );
      for (const side of [-1, 1]) roof(pen, TERRACOTTA, side * 6, 0, 3, 13);
      for (const side of [-1, 1]) roof(pen, TERRACOTTA, side * 4, 6.4, 5.2, 2.2);
      roof(pen, TERRACOTTA, 0, -4.7, 13, 5.4);
      for (const x of [-3.6, 3.6]) chimney(pen, x, -5.6);
      for (const y of [-6.3, 6.3]) for (const x of [-6.3, 6.3]) turret(pen, x, y, 2.1);
      for (const x of [-1.9, 1.9]) turret(pen, x, 6.7, 1.15);
      turret(pen, 0, -4.4, 2.6);
    },
  },
  fountain: {
    yards: 5.4,
    draw(pen) {
      basin(pen, 0, 0, 2.55, '#3f94d0');
      for (const radius of [1.3, 1.75]) pen.line('rgb(200 236 255 / 45%)', 0.07, circle(0, 0, radius));
      basin(pen, 0, 0, 0.95, '#8fd0f6');
      for (const [x, y] of scatter(40, 1.5)) pen.dot('#f4fcff', x, y, 0.05);
      pen.dome('#ffffff', 0, 0, 0.22);
    },
  },
  wall: {
    yards: WEAVE_YD,
    draw(pen) {
      pen.box('#6a655e', 0, 0, 8, 2);
      for (let stone = -5; stone <= 5; stone++)
        pen.block(about(40, 10, 68, (stone + 8) % 8, 8), stone * 0.75, 0, 0.72, 0.96, 0.13);
    },
  },
  bridge: {
    yards: WEAVE_YD,
    draw(pen) {
      pen.box('#3b2814', 0, 0, 8, 3);
      for (let plank = -8; plank <= 8; plank++)
        pen.block(about(31, 42, 52, (plank + 12) % 12), plank / 2, 0, 0.46, 3, 0.04);
      for (const side of [-1.24, 1.24]) {
        pen.block(TIMBER, 0, side, 8, 0.22, 0.07);
        for (const x of [-3, -1.5, 0, 1.5, 3]) pen.block('#5a3c20', x, side, 0.32, 0.32, 0.08);
      }
    },
  },
  cobbles: weave('#77705f', (pen) => {
    sow(12, 0.3, (x, y, seed) => pen.dome(about(38, 10, 62, seed, 13), x, y, 0.26, seed, 0.4), { jitter: 0.25 });
  }),
  crops: weave('#86652f', (pen) => {
    for (let row = -5; row <= 5; row++) {
      pen.box('#c4a246', 0, row * 0.75, 8, 0.54);
      for (let ear = -28; ear <= 28; ear++) {
        const seed = ((ear + 48) % 48) + 48 * ((row + 8) % 8);
        const y = row * 0.75 + (hash(seed, 1, 1) - 0.5) * 0.4;
        pen.line(about(46, 62, 60, seed, 22), 0.07, `M ${ear / 8} ${y + 0.08} l 0.07 -0.16`);
      }
    }
  }),
  /** What lies under all that blocks walking, and shows wherever the thing itself does not. */
  flagstones: weave('#6f6a62', (pen) => {
    for (let row = -5; row <= 5; row++)
      for (let stone = -4; stone <= 4; stone++) {
        const seed = ((stone + 6) % 6) + 6 * ((row + 8) % 8);
        pen.box(about(38, 9, 56, seed, 8), stone + (row & 1) / 2, row * 0.75, 0.95, 0.7);
      }
  }),
} satisfies Record<string, Drawing>;
