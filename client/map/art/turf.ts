// What shows on grass from close by: its blades, and the tufts, pebbles and flowers that lie about on it.
import { blob, disc, stroke, TURN, type Canvas2d } from './draw.ts';
import { hash } from './noise.ts';
import { canvasOf } from './tiles.ts';

const TURF_PX = 512;
/** The blades repeat after this far. */
export const BLADES_YD = 8;
/** The litter is this many drawings across and down, each a yard wide. */
export const LITTER_ACROSS = 4;
const BLADES_OF_A_SHADE = 900;
const SHADE = 'rgb(30 60 25 / 30%)';

/** A grey that lightens and darkens the grass. */
export function paintBlades(): HTMLCanvasElement {
  const context = canvasOf(TURF_PX, TURF_PX);
  context.fillStyle = '#808080';
  context.fillRect(0, 0, TURF_PX, TURF_PX);
  for (const [seed, grey] of ['#686868', '#747474', '#8e8e8e', '#9e9e9e'].entries()) {
    const blades = Array.from({ length: BLADES_OF_A_SHADE }, (_, blade) => {
      const x = hash(blade, seed, 1) * TURF_PX;
      const y = hash(blade, seed, 2) * TURF_PX;
      const lean = hash(blade, seed, 3) * 9 - 3;
      const curve = `q 0 -6 ${lean} ${-7 - hash(blade, seed, 4) * 6}`;
      // One that crosses an edge comes in again at the other.
      const across = x < 16 ? [x, x + TURF_PX] : x > TURF_PX - 16 ? [x, x - TURF_PX] : [x];
      return across.flatMap((left) => (y < 16 ? [y, y + TURF_PX] : [y]).map((top) => `M ${left} ${top} ${curve}`));
    });
    for (const blade of blades.flat()) stroke(context, grey, 2, blade);
  }
  return context.canvas;
}

function tuft(context: Canvas2d, seed: number): void {
  blob(context, 0.04, 0.12, 0.16, 'rgb(30 60 25 / 18%)', seed);
  for (let blade = 0; blade < 13; blade++) {
    const lean = (hash(blade, seed, 1) - 0.5) * 0.6;
    const colour = `hsl(${92 - blade * 1.4} 40% ${30 + blade * 2.2}%)`;
    stroke(context, colour, 0.03, `M ${lean * 0.3} 0.16 q 0 -0.16 ${lean * 0.7} ${-0.2 - hash(blade, seed, 2) * 0.24}`);
  }
}

/** They are too small to be taken for something that blocks the way. */
function pebbles(context: Canvas2d, seed: number): void {
  for (const [index, radius] of [0.12, 0.07, 0.05].entries()) {
    const x = Math.cos(seed + index * 2.2) * 0.2;
    const y = Math.sin(seed + index * 2.2) * 0.2;
    blob(context, x + 0.03, y + 0.035, radius, SHADE, seed + index);
    blob(context, x, y, radius, '#878a76', seed + index);
    blob(context, x - radius * 0.2, y - radius * 0.22, radius * 0.68, '#b4b49e', seed);
  }
}

function daisies(context: Canvas2d, seed: number): void {
  for (let flower = 0; flower < 3; flower++) {
    const x = (hash(flower, seed, 1) - 0.5) * 0.6;
    const y = (hash(flower, seed, 2) - 0.5) * 0.6;
    for (let petal = 0; petal < TURN; petal += TURN / 5)
      disc(context, x + Math.cos(petal) * 0.03, y + Math.sin(petal) * 0.03, 0.022, '#f6f4dc');
    disc(context, x, y, 0.018, '#e8b830');
  }
}

export function paintLitter(): HTMLCanvasElement {
  const context = canvasOf(TURF_PX, TURF_PX);
  const side = TURF_PX / LITTER_ACROSS;
  for (let index = 0; index < LITTER_ACROSS ** 2; index++) {
    const row = Math.floor(index / LITTER_ACROSS);
    context.setTransform(side, 0, 0, side, ((index % LITTER_ACROSS) + 0.5) * side, (row + 0.5) * side);
    (index < 2 ? pebbles : index < 4 ? daisies : tuft)(context, index);
  }
  return context.canvas;
}
