// A tile for each substance, each with a pattern of its own as well as a colour. The map and the legend share them.
import { SUBSTANCES, type Substance } from '../../../shared/rules/limbo/substances.ts';
import { memoized } from './memoized.ts';
import { cells, clouds, noise, smoothstep } from './noise.ts';

type Colour = readonly [number, number, number];
type Tile = Substance | 'soil' | 'chaos';

const channelsOf = (colour: Colour | number): Colour =>
  typeof colour === 'number' ? [colour >> 16, (colour >> 8) & 0xff, colour & 0xff] : colour;

/** Either colour may be given as 0xRRGGBB. */
function mix(from: Colour | number, to: Colour | number, amount: number): Colour {
  const a = channelsOf(from);
  const b = channelsOf(to);
  const share = Math.min(1, Math.max(0, amount));
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share];
}

const wave = (turns: number): number => 0.5 + 0.5 * Math.sin(turns * 2 * Math.PI);

const PAINTS: Record<Tile, (u: number, v: number) => Colour> = {
  air: (u, v) => mix(0x8fcdf2, 0xf4fbff, smoothstep(0.48, 0.85, clouds(u, v, 4, 1))),
  earth(u, v) {
    const { border, shade } = cells(u, v, 9, 10);
    return mix(0x35302b, mix(0x6c655b, 0x958c7d, shade * 0.7 + noise(u, v, 64, 64, 13) * 0.3), border * 9);
  },
  fire(u, v) {
    const lick = noise(u + noise(u, v, 6, 6, 21) * 0.06, v, 16, 5, 20) * 0.7 + noise(u, v, 32, 12, 22) * 0.3;
    return mix(mix(0xe03c12, 0xff9020, smoothstep(0.2, 0.55, lick)), 0xffec7a, smoothstep(0.55, 0.8, lick));
  },
  water(u, v) {
    const crest = wave(v * 14 + wave(u * 8) * 0.3 + noise(u, v, 4, 4, 30) * 1.2);
    const glint = smoothstep(0.82, 1, crest) * smoothstep(0.25, 0.6, noise(u, v, 10, 14, 31));
    return mix(mix(0x1450b4, 0x2478dc, clouds(u, v, 3, 32)), 0x9ad2ff, glint * 0.8);
  },
  dust(u, v) {
    const speck = 1 - smoothstep(0.1, 0.24, cells(u, v, 34, 40).centre);
    return mix(mix(0xd9b95e, 0xf6e3a4, noise(u, v, 3, 12, 43)), 0x8a6a26, speck * 0.8);
  },
  magma(u, v) {
    const { border, shade } = cells(u + noise(u, v, 8, 8, 54) * 0.03, v, 7, 50);
    const glow = mix(0xffc22e, 0xd2200a, smoothstep(0, 0.08, border));
    return mix(glow, mix(0x2a0808, 0x58120c, shade), smoothstep(0.05, 0.24, border));
  },
  mud(u, v) {
    const { centre, shade } = cells(u, v, 9, 60);
    const bubble = 1 - smoothstep(0.02, 0.06, Math.abs(centre - 0.1 - shade * 0.2));
    return mix(mix(0x452a12, 0x6e4620, wave(clouds(u, v, 3, 63) * 3)), 0xa0743e, bubble * 0.75);
  },
  ice(u, v) {
    const { border, shade } = cells(u, v, 5, 70);
    const facet = mix(0x7fe3dc, 0xdcfffb, shade * 0.8 + smoothstep(0.9, 1, wave((u + v) * 7 + shade * 5)) * 0.35);
    return mix(0xffffff, facet, border * 22);
  },
  smoke(u, v) {
    const puff = 1 - cells(u + clouds(u, v, 6, 83) * 0.08, v, 10, 80).centre;
    return mix(0x1b1c22, 0x868b98, puff * puff * 1.1 + clouds(u, v, 14, 86) * 0.6 - 0.35);
  },
  soup(u, v) {
    const swirl = clouds(u + noise(u, v, 3, 3, 93) * 0.25, v + noise(u, v, 3, 3, 94) * 0.25, 2, 90) * 6;
    // The pale threads are what tell it from smoke without colour.
    return mix(mix(0x7a3cc0, 0xc85ccc, wave(swirl)), 0xd8fff0, smoothstep(0.8, 1, wave(swirl * 3)) * 0.7);
  },
  /** Earth underfoot, as against earth all around. */
  soil(u, v) {
    const loam = mix(0xa98d5c, 0xbfa570, clouds(u, v, 5, 100) * 0.8 + noise(u, v, 96, 96, 103) * 0.25);
    const moss = mix(loam, 0x8c9c58, smoothstep(0.5, 0.75, clouds(u, v, 4, 104)) * 0.55);
    const { centre, shade } = cells(u, v, 14, 107);
    return mix(moss, 0x7d6a48, shade > 0.6 ? 0.7 - smoothstep(0.04, 0.1, centre) : 0);
  },
  /** What lies out of sight: plainly not information. */
  chaos(u, v) {
    const swirl = clouds(u + noise(u, v, 2, 2, 113) * 0.4, v + noise(u, v, 2, 2, 114) * 0.4, 2, 110) * 4;
    return mix(0x110d1d, 0x211838, wave(swirl));
  },
};

/** In the order of the atlas, which the shader counts on. */
const TILES: Tile[] = [...SUBSTANCES, 'soil', 'chaos'];

export const TILE_PX = 256;
export const ATLAS_COLUMNS = 4;
export const SOIL_TILE = TILES.indexOf('soil');
export const CHAOS_TILE = TILES.indexOf('chaos');

export function canvasOf(width: number, height: number): CanvasRenderingContext2D {
  const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
  if (!context) throw new Error('This browser cannot draw on a canvas.');
  return context;
}

/** Paints `size` pixels of a tile that repeats every `repeat`, the last pixel meeting the first. */
function paint(tile: Tile, size: number, repeat: number): ImageData {
  const image = new ImageData(size, size);
  for (let pixel = 0; pixel < size * size; pixel++) {
    image.data.set(PAINTS[tile]((pixel % size) / repeat, Math.floor(pixel / size) / repeat), pixel * 4);
    image.data[pixel * 4 + 3] = 255;
  }
  return image;
}

export function paintAtlas(): HTMLCanvasElement {
  const context = canvasOf(ATLAS_COLUMNS * TILE_PX, ATLAS_COLUMNS * TILE_PX);
  for (const [index, tile] of TILES.entries()) {
    const column = index % ATLAS_COLUMNS;
    const row = Math.floor(index / ATLAS_COLUMNS);
    context.putImageData(paint(tile, TILE_PX, TILE_PX - 1), column * TILE_PX, row * TILE_PX);
  }
  return context.canvas;
}

/** A small picture of a tile, as an image URL. */
export const swatchOf = memoized((tile: Tile) => {
  const context = canvasOf(56, 56);
  context.putImageData(paint(tile, 56, 170), 0, 0);
  return context.canvas.toDataURL();
});
