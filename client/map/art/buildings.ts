// Made features, each drawn from -1 to 1, and within the share of that which blocks. A line's tile runs from -3 to 3, and meets itself end to end.
import { box, disc, roof, scatter, SHADOW, stroke, TURN, turret, type Canvas2d } from './draw.ts';
import { hash } from './noise.ts';

const RED_TILES: [string, string, string] = ['#d9785a', '#b4563e', '#853a2a'];

function paving(context: Canvas2d, rows: number, length: number, lightness: number): void {
  const depth = 1.8 / rows;
  for (let row = 0; row < rows; row++) {
    for (let x = -4 + ((row % 2) * length) / 2; x < 4; x += length) {
      const light = lightness + hash(Math.round((x + 6) * 4) % 24, row, 2) * 12;
      box(context, `hsl(36 9% ${light}%)`, x, -0.9 + (row + 0.5) * depth, length - 0.07, depth - 0.07);
    }
  }
}

export const BUILDINGS = {
  well(context) {
    disc(context, 0.12, 0.12, 0.82, SHADOW);
    disc(context, 0, 0, 0.82, '#b4afa4');
    disc(context, 0, 0, 0.54, '#1d4a80');
    stroke(context, '#6b4a26', 0.16, 'M -0.85 0 H 0.85');
  },
  palace(context) {
    context.scale(0.84, 0.84);
    box(context, '#d8d2c2', 0, 0, 1.2, 1.2);
    disc(context, 0, 0.2, 0.13, '#9a958a');
    disc(context, 0, 0.2, 0.1, '#4a95d0');
    for (const side of [-1, 1]) roof(context, side * 0.5, 0, 0.24, 1.1, RED_TILES);
    for (const side of [-1, 1]) roof(context, side * 0.33, 0.54, 0.44, 0.14, RED_TILES);
    roof(context, 0, -0.4, 1.1, 0.44, RED_TILES);
    for (const y of [-0.56, 0.56]) for (const x of [-0.56, 0.56]) turret(context, x, y, 0.16);
    turret(context, 0, -0.38, 0.2);
  },
  hut(context) {
    disc(context, 0.12, 0.12, 0.82, SHADOW);
    disc(context, 0, 0, 0.82, '#8f6c2e');
    for (let straw = 0; straw < 72; straw++) {
      const angle = (straw / 72) * TURN;
      const light = 52 - 14 * Math.cos(angle - 0.8) + hash(straw, 0, 1) * 8;
      stroke(context, `hsl(42 56% ${light}%)`, 0.06, `M 0 0 L ${Math.cos(angle) * 0.79} ${Math.sin(angle) * 0.79}`);
    }
    disc(context, 0, 0, 0.11, '#4a3820');
  },
  house(context) {
    context.scale(0.85, 0.85);
    roof(context, 0.28, 0.3, 0.55, 0.8, RED_TILES);
    roof(context, -0.04, -0.16, 1.42, 0.8, RED_TILES);
    box(context, '#57524b', -0.36, -0.34, 0.15, 0.15);
    box(context, '#1e1a16', -0.36, -0.34, 0.07, 0.07);
  },
  wall(context) {
    box(context, '#1f1c1a', 0, 0, 8, 2);
    box(context, '#55504a', 0, 0, 8, 1.3);
    for (let block = -3; block <= 3; block++)
      box(context, `hsl(42 14% ${78 + hash((block + 4) % 4, 0, 3) * 10}%)`, block * 1.5, -0.2, 1.15, 0.95);
  },
  street(context) {
    box(context, '#6f6962', 0, 0, 8, 2);
    paving(context, 4, 0.6, 60);
  },
  bridge(context) {
    box(context, '#3b2814', 0, 0, 8, 1.9);
    for (let plank = -8; plank <= 8; plank++)
      box(context, `hsl(30 42% ${44 + hash((plank + 12) % 12, 0, 3) * 12}%)`, plank / 2, 0, 0.44, 1.8);
    for (const side of [-0.86, 0.86]) {
      box(context, '#5e3e1e', 0, side, 8, 0.2);
      for (const x of [-3, 0, 3]) box(context, '#33210f', x, side, 0.3, 0.28);
    }
  },
  field(context) {
    disc(context, 0, 0, 1, '#6b4c28');
    for (let row = -6; row <= 6; row++) {
      const y = row * 0.135;
      const half = Math.sqrt(0.89 ** 2 - y ** 2);
      stroke(context, '#a88a2e', 0.1, `M ${-half} ${y} H ${half}`);
      for (let ear = -Math.floor(half / 0.08); ear <= half / 0.08; ear++)
        disc(context, ear * 0.08, y - 0.015, 0.028, `hsl(47 72% ${56 + hash(ear, row, 5) * 14}%)`);
    }
  },
  tower: (context) => turret(context, 0, 0, 0.8),
  temple(context) {
    context.scale(0.78, 0.78);
    box(context, SHADOW, 0.05, 0.05, 1.2, 1.5);
    for (const [inset, colour] of [
      [0, '#b5ae9f'],
      [0.08, '#d3ccbc'],
      [0.16, '#e9e3d4'],
    ] as const)
      box(context, colour, 0, 0, 1.2 - inset, 1.5 - inset);
    for (let column = -4; column <= 4; column++) {
      for (const x of [-0.45, 0.45]) {
        disc(context, x + 0.015, column * 0.15 + 0.015, 0.045, SHADOW);
        disc(context, x, column * 0.15, 0.042, '#fffdf5');
      }
    }
    roof(context, 0, 0, 0.68, 1.16, ['#7fc4b4', '#58a191', '#3c7568']);
    disc(context, 0.04, -0.06, 0.27, SHADOW);
    for (let ring = 0; ring < 5; ring++)
      disc(context, -ring * 0.018, -0.1 - ring * 0.018, 0.27 - ring * 0.052, `hsl(44 76% ${42 + ring * 10}%)`);
  },
  fountain(context) {
    disc(context, 0.08, 0.08, 0.86, SHADOW);
    for (const [radius, colour] of [
      [0.86, '#dcd6c8'],
      [0.72, '#3f8aca'],
      [0.5, '#5fb0e4'],
      [0.3, '#dcd6c8'],
      [0.22, '#8fd0f6'],
    ] as const)
      disc(context, 0, 0, radius, colour);
    for (const [x, y] of scatter(22, 0.6)) disc(context, x, y, 0.03, '#ffffff');
  },
} satisfies Record<string, (context: Canvas2d) => void>;

/** What lies under all that blocks walking, and shows wherever the thing itself does not. */
export const FOUNDATIONS = {
  plinth(context) {
    box(context, '#77716a', 0, 0, 2.2, 2.2);
    for (let ring = 0; ring < 6; ring++) {
      const radius = (ring + 0.5) / 6;
      const stones = 3 + ring * 5;
      for (let stone = 0; stone < stones; stone++) {
        const from = ((stone + ring * 0.37) / stones) * TURN;
        context.beginPath();
        context.arc(0, 0, radius, from, from + TURN / stones - 0.02 / radius);
        Object.assign(context, {
          strokeStyle: `hsl(38 11% ${60 + hash(stone, ring, 6) * 11}%)`,
          lineWidth: 0.148,
          lineCap: 'butt',
        });
        context.stroke();
      }
    }
  },
  footing(context) {
    box(context, '#4f4a44', 0, 0, 8, 2.2);
    paving(context, 2, 1, 48);
  },
} satisfies Record<string, (context: Canvas2d) => void>;
