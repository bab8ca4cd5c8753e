// The textures that the terrain's shaders read, and the legend's swatches, which come of the same patterns.
import { SUBSTANCES, type Substance } from '../../../shared/rules/limbo/substances.ts';
import { memoized } from './memoized.ts';
import { cells, clouds, noise } from './noise.ts';
import { colourAt, LIGHTS, LOOKS, type Light } from './substances.ts';

export const TILE_PX = 256;
export const RAMP_PX = 64;
const SWATCH_PX = 56;
const SWATCH_TILES = 0.3;

/** Four bytes a pixel, which are numbers for a shader and need not be a colour. */
export interface Texels {
  bytes: Uint8ClampedArray<ArrayBuffer>;
  width: number;
  height: number;
}

export function canvasOf(width: number, height: number): CanvasRenderingContext2D {
  // The first screen is painted in a worker, whose canvases draw alike.
  const canvas = globalThis.document?.createElement('canvas') ?? new OffscreenCanvas(width, height);
  // This keeps it off the graphics chip, where WebKit can take minutes over the features' thousands of small shapes.
  const context = Object.assign(canvas, { width, height }).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('This browser cannot draw on a canvas.');
  return context;
}

function texelsOf(width: number, height: number, paint: (x: number, y: number) => number[]): Texels {
  const bytes = new Uint8ClampedArray(width * height * 4);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const channels = paint(pixel % width, Math.floor(pixel / width));
    for (let channel = 0; channel < 4; channel++) bytes[pixel * 4 + channel] = channels[channel] ?? 255;
  }
  return { bytes, width, height };
}

const repeating = (paint: (u: number, v: number) => number[]): Texels =>
  texelsOf(TILE_PX, TILE_PX, (x, y) => paint(x / TILE_PX, y / TILE_PX));

/** The substances' patterns, one below another. The last row and column of each are the same as its first. */
export function paintPatterns(): Texels {
  const bytes = new Uint8ClampedArray(SUBSTANCES.length * TILE_PX * TILE_PX * 4);
  let at = 0;
  for (const look of SUBSTANCES.map((substance) => LOOKS[substance]))
    for (let y = 0; y < TILE_PX; y++)
      for (let x = 0; x < TILE_PX; x++, at += 4) bytes[at] = 255 * look.pattern(x / (TILE_PX - 1), y / (TILE_PX - 1));
  return { bytes, width: TILE_PX, height: SUBSTANCES.length * TILE_PX };
}

/** A row of colours for each substance, in one light and then in the other. */
export function paintRamps(): Texels {
  const rows = LIGHTS.flatMap((light) => SUBSTANCES.map((substance) => ({ substance, light })));
  return texelsOf(RAMP_PX, rows.length, (x, y) => {
    const row = rows[y];
    return row ? colourAt(row.substance, row.light, x / (RAMP_PX - 1)) : [];
  });
}

/** Two smooth clouds, which make a current, and two rough ones. */
export const paintClouds = (): Texels =>
  repeating((u, v) => {
    const smooth = (seed: number): number => noise(u, v, 5, 5, seed) * 0.7 + noise(u + v, v - u, 7, 7, seed + 1) * 0.3;
    const rough = (seed: number): number => clouds(u + v, v - u, 4, seed) * 0.86 + noise(u, v, 48, 48, seed + 3) * 0.14;
    return [255 * smooth(120), 255 * smooth(124), 255 * rough(128), 255 * rough(132)];
  });

export const PLATES_ACROSS = 12;

/** Broken plates: how far from a crack, which plate, how far from its middle, and how far toward the light. */
export const paintPlates = (): Texels =>
  repeating((u, v) => {
    const { border, shade, centre, lit } = cells(u, v, PLATES_ACROSS, 140);
    return [255 * border, 255 * shade, 255 * centre, 128 + 160 * lit];
  });

function swatchFrom(paint: (u: number, v: number) => number[]): string {
  const step = SWATCH_TILES / SWATCH_PX;
  const { bytes } = texelsOf(SWATCH_PX, SWATCH_PX, (x, y) => paint(x * step, y * step));
  const context = canvasOf(SWATCH_PX, SWATCH_PX);
  context.putImageData(new ImageData(bytes, SWATCH_PX), 0, 0);
  return context.canvas.toDataURL();
}

/** Earth underfoot. */
export const GRASS = [124, 154, 80];

const patternIn =
  (light: Light, substance: Substance) =>
  (u: number, v: number): number[] =>
    colourAt(substance, light, LOOKS[substance].pattern(u, v));

const grass = (u: number, v: number): number[] =>
  GRASS.map((channel) => channel * (0.85 + 0.3 * noise(u, v, 90, 36, 150)));

/** Small pictures of a substance as it is in raw Limbo, and as it is underfoot, as image URLs. */
export const rawSwatchOf = memoized((substance: Substance) => swatchFrom(patternIn('raw', substance)));
export const groundSwatchOf = memoized((substance: Substance) =>
  swatchFrom(substance === 'earth' ? grass : patternIn('shaped', substance)),
);
