// Natural features.
import { scatter, TURN, type Pair } from './draw.ts';
import { hash } from './noise.ts';
import { about, sow, weave, WEAVE_YD, type Drawing, type Pen } from './pen.ts';

const CANOPY_YD = 16;
const PETALS = ['#ff9cc4', '#fff6e0', '#c09cff', '#ffd84e', '#ff7a6a'];

function blades(pen: Pen, across: number, hue: number, saturation: number, lightness: number): void {
  sow(across, 0.3, (x, y, seed) =>
    pen.line(
      about(hue, saturation, lightness, seed, 16),
      0.05,
      `M ${x - 0.08} ${y - 0.2} Q ${x} ${y - 0.1} ${x} ${y} q 0.02 -0.16 0.12 -0.26`,
    ),
  );
}

function flower(pen: Pen, x: number, y: number, radius: number, colour = '#fff6e0'): void {
  for (let petal = 0; petal < 5; petal++)
    pen.dot(
      colour,
      x + Math.cos((petal / 5) * TURN) * radius,
      y + Math.sin((petal / 5) * TURN) * radius,
      radius * 0.66,
    );
  pen.dot('#e8a820', x, y, radius * 0.5);
}

/** Clumps of leaves, which are the same size on any tree. */
function crown(pen: Pen, x: number, y: number, radius: number, hue: number, seed: number): void {
  pen.dome(`hsl(${hue + 14} 46% 17%)`, x, y, radius, seed);
  for (const [east, south, index] of scatter(Math.round(7 * radius * radius), radius - 0.45).toReversed()) {
    const height = 1 - Math.hypot(east, south) / radius;
    const colour = about(hue - height * 14, 46, 24 + height * 15, seed * 50 + index, 6);
    pen.dome(colour, x + east, y + south, 0.44 + hash(index, seed, 1) * 0.14, seed + index, 0.36);
  }
}

const tree = (hue: number, seed: number): Drawing => ({
  yards: 5,
  draw(pen) {
    for (const [x, y, index] of scatter(5, 1.05).toReversed()) crown(pen, x, y, 1.45, hue, seed + index);
    pen.swell(0, 0, 2.5, 0.45);
  },
});

function rock(pen: Pen, x: number, y: number, radius: number, seed: number): void {
  const corner = (step: number, reach: number): Pair => {
    const length = radius * reach * (0.8 + 0.25 * hash(step % 7, seed, 4));
    return [x + Math.cos(seed + (step / 7) * TURN) * length, y + Math.sin(seed + (step / 7) * TURN) * length];
  };
  const steps = [0, 1, 2, 3, 4, 5, 6];
  const colour = about(36, 8, 55, seed);
  pen.stain('rgb(20 18 16 / 40%)', x, y, radius * 1.15, seed);
  for (const step of steps) {
    const angle = seed + ((step + 0.5) / 7) * TURN;
    pen.face(colour, [[x, y], corner(step, 1), corner(step + 1, 1)], [Math.cos(angle) * 0.8, Math.sin(angle) * 0.8]);
  }
  pen.face(
    about(40, 9, 62, seed),
    steps.map((step) => corner(step, 0.55)),
  );
}

const boulders = (seed: number): Drawing => ({
  yards: 5,
  draw(pen) {
    pen.dot('#625e50', 0, 0, 2.03);
    for (const [x, y, index] of scatter(44, 1.98)) rock(pen, x, y, 0.22 + hash(index, seed, 3) * 0.2, index);
    for (const [x, y, index] of scatter(4 + seed, 1.25).toReversed()) rock(pen, x, y, 1.3 - index * 0.14, seed + index);
  },
});

function ripples(pen: Pen, across: number, colour: string): void {
  sow(across, 0.8, (x, y) => pen.line(colour, 0.06, `M ${x - 0.6} ${y} q 0.3 -0.2 0.6 0 t 0.6 0`));
}

export const LAND = {
  meadow: weave('#4a8e4a', (pen) => {
    sow(5, 1, (x, y, seed) => pen.dome(about(118, 36, 41, seed, 6), x, y, 0.9, seed, 0.14));
    blades(pen, 16, 112, 46, 43);
    sow(6, 0.2, (x, y, seed) => flower(pen, x, y, 0.05, seed % 3 ? '#fff6e0' : '#ffd84e'));
  }),
  flowers: weave('#3d8042', (pen) => {
    sow(9, 0.5, (x, y, seed) => pen.dome(about(118, 42, 35, seed), x, y, 0.42, seed, 0.4));
    sow(12, 0.3, (x, y, seed) => flower(pen, x, y, 0.08 + hash(seed, 1, 1) * 0.05, PETALS[(seed * 7) % 5]));
  }),
  pasture: weave('#9fb95e', (pen) => {
    sow(5, 1, (x, y, seed) => pen.dome(about(78, 40, 54, seed, 6), x, y, 0.9, seed, 0.1));
    blades(pen, 10, 84, 42, 49);
  }),
  sand: weave('#ead6a0', (pen) => {
    sow(4, 1.3, (x, y) => pen.swell(x, y, 1.2, 0.12));
    ripples(pen, 6, 'rgb(190 160 100 / 40%)');
    sow(14, 0.1, (x, y, seed) => pen.dot(about(40, 40, 66, seed, 24), x, y, 0.03));
  }),
  snow: weave('#e4edfa', (pen) => {
    sow(4, 1.3, (x, y, seed) => pen.dome('#e8f0fc', x, y, 1.15, seed, 0.2));
    sow(9, 0.1, (x, y) => pen.dot('#ffffff', x, y, 0.04));
  }),
  marsh: weave('#56683a', (pen) => {
    sow(4, 1, (x, y, seed) => pen.stain('#44502e', x, y, 0.55 + hash(seed, 2, 2) * 0.45, seed));
    sow(4, 1, (x, y, seed) => pen.stain('#3f7074', x, y, 0.42 + hash(seed, 2, 2) * 0.45, seed));
    sow(6, 0.7, (x, y) => {
      for (const lean of [-0.2, 0, 0.2]) pen.line('#a9b45c', 0.05, `M ${x} ${y} q 0 -0.25 ${lean} -0.5`);
      pen.line('#5a3a1c', 0.1, `M ${x} ${y - 0.45} v -0.14`);
    });
  }),
  undergrowth: weave('#436334', (pen) => {
    sow(9, 0.5, (x, y, seed) => pen.dome(about(100, 34, 30, seed), x, y, 0.36, seed, 0.3));
  }),
  canopy: {
    yards: CANOPY_YD,
    squares: 2,
    draw(pen) {
      const plant = (x: number, y: number, seed: number): void =>
        crown(pen, x, y, 1.45 + hash(seed, 5, 5) * 0.55, 92 + hash(seed, 6, 5) * 50, seed);
      sow(6, 2, plant, { yards: CANOPY_YD, jitter: 0.6 });
    },
  },
  hedge: weave('#1f4a24', (pen) => {
    sow(14, 0.4, (x, y, seed) => pen.dome(about(120, 46, 28, seed), x, y, 0.32, seed, 0.7));
  }),
  water: weave('#3a8fcf', (pen) => ripples(pen, 4, '#a8dcf8')),
  current: {
    yards: WEAVE_YD,
    draw: (pen) => ripples(pen, 4, 'rgb(230 248 255 / 45%)'),
  },
  lilies: {
    yards: 8,
    draw(pen) {
      for (const [x, y, index] of scatter(5, 0.9))
        pen.dome(about(125, 42, 42, index), x - 2, y + 1.5, 0.22, index, 0.3);
      flower(pen, -2, 1.5, 0.08, '#ffc4dc');
    },
  },
  hill: {
    yards: 14,
    squares: 2,
    draw(pen) {
      pen.swell(0, 0, 7.1, 0.75);
      for (let level = 0; level < 5; level++) {
        const radius = 7 - level * 1.3;
        pen.stain('rgb(60 84 36 / 30%)', level * 0.2, 0, radius, level * 0.5);
        pen.stain(`hsl(${84 - level * 4} 34% ${44 + level * 3}% / 80%)`, level * 0.2, 0, radius - 0.22, level * 0.5);
      }
      for (const [x, y, index] of scatter(6, 3.6)) pen.swell(x, y, 2 + hash(index, 1, 1), 0.12);
      for (const [x, y, index] of scatter(150, 6.3))
        pen.line(about(84, 36, 42, index, 14), 0.05, `M ${x - 0.1} ${y - 0.15} l 0.1 0.15 l 0.08 -0.2`);
      for (const [x, y, index] of scatter(4, 0.7)) rock(pen, x + 0.9, y - 0.4, 0.3 - index * 0.05, index);
    },
  },
  oak: tree(108, 1),
  elm: tree(128, 11),
  birch: tree(88, 21),
  crag: boulders(0),
  cairn: boulders(2),
} satisfies Record<string, Drawing>;
