// Features are drawn from above, in yards, and with no light on them. The shader lights them, whichever way they face.
import { blob, disc, polygon, stroke, type Canvas2d, type Pair } from './draw.ts';
import { hash } from './noise.ts';
import { canvasOf } from './tiles.ts';

/** How much a slope that faces the light is brightened. */
export const LIGHT_STRENGTH = 0.55;

const LEVEL: Pair = [0, 0];
const DOME_PX = 64;

/** One drawing. It is `yards` across, centred on the origin, and gets one to three squares of the atlas a side. */
export interface Drawing {
  yards: number;
  squares?: 2 | 3;
  draw(pen: Pen): void;
}

/** The relief of half a ball. */
function paintDome(): HTMLCanvasElement {
  const image = new ImageData(DOME_PX, DOME_PX);
  for (let pixel = 0; pixel < DOME_PX * DOME_PX; pixel++) {
    const x = (2 * (pixel % DOME_PX) + 1) / DOME_PX - 1;
    const y = (2 * Math.floor(pixel / DOME_PX) + 1) / DOME_PX - 1;
    const outward = Math.hypot(x, y);
    image.data.set([128 + 127 * x, 128 + 127 * y, 255 * (1 - outward ** 2), (1 - outward) * 4000], pixel * 4);
  }
  const context = canvasOf(DOME_PX, DOME_PX);
  context.putImageData(image, 0, 0);
  return context.canvas;
}

/** Draws on two canvases at once: colours, and a relief whose red and green are the way a face leans, and blue its height. */
export class Pen {
  readonly colours: Canvas2d;
  readonly relief: Canvas2d;
  readonly #dome = paintDome();

  constructor(width: number, height: number) {
    this.colours = canvasOf(width, height);
    this.relief = canvasOf(width, height);
    this.relief.fillStyle = 'rgb(128 128 0)';
    this.relief.fillRect(0, 0, width, height);
  }

  /** Makes a drawing `sizePx` wide about a middle, and keeps it within a square. */
  place(drawing: Drawing, [x, y]: Pair, sizePx: number, withinPx: number): void {
    const scale = sizePx / drawing.yards;
    for (const context of [this.colours, this.relief]) {
      context.save();
      context.beginPath();
      context.rect(x - withinPx / 2, y - withinPx / 2, withinPx, withinPx);
      context.clip();
      context.setTransform(scale, 0, 0, scale, x, y);
    }
    drawing.draw(this);
    for (const context of [this.colours, this.relief]) context.restore();
  }

  face(colour: string, corners: Pair[], [east, south] = LEVEL): void {
    polygon(this.colours, colour, ...corners);
    polygon(this.relief, `rgb(${128 + 127 * east} ${128 + 127 * south} 128)`, ...corners);
  }

  box(colour: string, x: number, y: number, width: number, depth: number, lean?: Pair): void {
    this.face(colour, cornersOf(x, y, width, depth), lean);
  }

  /** A level top, with sides that slope away over `bevel`. */
  block(colour: string, x: number, y: number, width: number, depth: number, bevel: number): void {
    const foot = cornersOf(x, y, width, depth);
    const top = cornersOf(x, y, width - 2 * bevel, depth - 2 * bevel);
    this.box(colour, x, y, width, depth);
    for (const [side, lean] of SIDES.entries()) {
      const next = (side + 1) % 4;
      this.face(
        colour,
        [foot[side], foot[next], top[next], top[side]].flatMap((each) => (each ? [each] : [])),
        lean,
      );
    }
  }

  /** With a seed, its outline is uneven. With less than full `steepness`, the slope under it still shows. */
  dome(colour: string, x: number, y: number, radius: number, seed?: number, steepness = 1): void {
    if (seed === undefined) disc(this.colours, x, y, radius, colour);
    else blob(this.colours, x, y, radius, colour, seed);
    this.swell(x, y, radius, steepness);
  }

  /** A dome that leaves the colours as they are. */
  swell(x: number, y: number, radius: number, steepness: number): void {
    this.relief.globalAlpha = steepness;
    this.relief.drawImage(this.#dome, x - radius, y - radius, 2 * radius, 2 * radius);
    this.relief.globalAlpha = 1;
  }

  /** These three leave the relief as it is. */
  line(colour: string, width: number, path: string): void {
    stroke(this.colours, colour, width, path);
  }

  dot(colour: string, x: number, y: number, radius: number): void {
    disc(this.colours, x, y, radius, colour);
  }

  stain(colour: string, x: number, y: number, radius: number, seed: number): void {
    blob(this.colours, x, y, radius, colour, seed);
  }
}

/** North, east, south and west. */
const SIDES: Pair[] = [
  [0, -0.8],
  [0.8, 0],
  [0, 0.8],
  [-0.8, 0],
];

/** Clockwise from the north-west. */
export const cornersOf = (x: number, y: number, width: number, depth: number): Pair[] => [
  [x - width / 2, y - depth / 2],
  [x + width / 2, y - depth / 2],
  [x + width / 2, y + depth / 2],
  [x - width / 2, y + depth / 2],
];

/** A colour that is a little lighter or darker, by the luck of a seed. */
export const about = (hue: number, saturation: number, lightness: number, seed: number, spread = 10): string =>
  `hsl(${hue + (hash(seed, 1, 7) - 0.5) * spread} ${saturation}% ${lightness + (hash(seed, 2, 7) - 0.5) * spread}%)`;

/** How far a weave runs before it repeats, unless it says otherwise. */
export const WEAVE_YD = 6;

/** Draws a number of things a side on an uneven grid, and again wherever one `reachYd` wide comes round the tile's edge. */
export function sow(
  across: number,
  reachYd: number,
  draw: (x: number, y: number, seed: number) => void,
  { yards = WEAVE_YD, jitter = 1 } = {},
): void {
  const limit = yards * 0.58 + reachYd;
  const seeds = Array.from({ length: across * across }, (_, index) => index);
  for (const seed of seeds.toSorted((a, b) => hash(a, across, 3) - hash(b, across, 3))) {
    const row = Math.floor(seed / across);
    const x = (((seed % across) + (row % 2) / 2 + hash(seed, across, 1) * jitter) / across - 0.5) * yards;
    const y = ((row + hash(seed, across, 2) * jitter) / across - 0.5) * yards;
    for (const east of [x - yards, x, x + yards])
      for (const south of [y - yards, y, y + yards])
        if (Math.abs(east) < limit && Math.abs(south) < limit) draw(east, south, seed);
  }
}

/** A drawing that repeats both ways, over a plain colour. */
export const weave = (ground: string, draw: (pen: Pen) => void): Drawing => ({
  yards: WEAVE_YD,
  draw(pen) {
    pen.box(ground, 0, 0, 2 * WEAVE_YD, 2 * WEAVE_YD);
    draw(pen);
  },
});
