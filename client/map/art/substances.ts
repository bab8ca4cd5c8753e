// How each substance looks: a pattern of its own, from 0 to 1, and the colours that this is drawn in.
import type { Substance } from '../../../shared/rules/limbo/substances.ts';
import { cells, clouds, noise, smoothstep } from './noise.ts';

export type Colour = [red: number, green: number, blue: number];

/** Raw Limbo lies in the dark, and whatever has been shaped lies in daylight. */
export const LIGHTS = ['raw', 'shaped'] as const;
export type Light = (typeof LIGHTS)[number];

/** Each light has colours as 0xRRGGBB, at even steps from the pattern's 0 to its 1. */
interface Look extends Record<Light, number[]> {
  pattern(u: number, v: number): number;
  /** Where the pattern lies on the whole, which is what an area fades to at its edge. */
  usual: number;
  /** It is drawn twice over. The layers flow east and south in tiles a second, and the second shows by a share. */
  flows: [number, number, number, number];
  second: number;
  /** How far the plane's currents bend it. */
  fluid: number;
}

const wave = (turns: number): number => 0.5 + 0.5 * Math.sin(turns * 2 * Math.PI);
const ridge = (value: number): number => 1 - Math.abs(2 * value - 1);

export const LOOKS: Record<Substance, Look> = {
  air: {
    pattern: (u, v) => smoothstep(0.3, 0.95, clouds(u, v, 4, 1) * 0.9 + noise(u, v, 24, 32, 4) * 0.1),
    usual: 0.25,
    raw: [0x2f4673, 0x4d6795, 0x91a9cc],
    shaped: [0x7fbbe8, 0xb4dcf6, 0xf8fcff],
    flows: [0.006, 0, 0.016, 0.003],
    second: 0.3,
    fluid: 0.7,
  },
  earth: {
    pattern(u, v) {
      const { border, shade, lit } = cells(u, v, 11, 10);
      const face = 0.3 + shade * 0.3 + lit * (0.9 - smoothstep(0.1, 0.3, border) * 0.7);
      return (face + noise(u, v, 80, 80, 13) * 0.14) * smoothstep(0, 0.12, border);
    },
    usual: 0.36,
    raw: [0x130f1d, 0x383040, 0x6f6268],
    shaped: [0x35302b, 0x7a7266, 0xb0a794],
    flows: [0, 0, 0, 0],
    second: 0,
    fluid: 0.12,
  },
  fire: {
    pattern(u, v) {
      const bent = u + noise(u, v, 8, 10, 21) * 0.07;
      const lick = ridge(noise(bent, v, 12, 5, 20)) ** 2 * 0.45 + ridge(noise(bent, v, 30, 12, 22)) * 0.27;
      return 0.04 + lick + noise(u, v, 5, 4, 23) * 0.32;
    },
    usual: 0.28,
    raw: [0x3c0c22, 0x8e1a16, 0xdc4a12, 0xff9d2a, 0xfff0b0],
    shaped: [0xc8280e, 0xe84412, 0xff7a1a, 0xffb838, 0xfff2a0],
    flows: [0, -0.09, 0.01, -0.2],
    second: 0.35,
    fluid: 0.6,
  },
  water: {
    pattern(u, v) {
      const crest = wave(v * 18 + wave(u * 9) * 0.3 + noise(u, v, 5, 5, 30) * 1.6);
      return clouds(u, v, 3, 32) * 0.45 + crest ** 5 * smoothstep(0.2, 0.8, noise(u, v, 10, 14, 31)) * 0.6;
    },
    usual: 0.28,
    raw: [0x0a1745, 0x143c80, 0x56a2d8],
    shaped: [0x1a62a8, 0x3f9ad6, 0xc4ecfc],
    flows: [0.012, 0.004, -0.02, 0.008],
    second: 0.12,
    fluid: 0.45,
  },
  dust: {
    pattern(u, v) {
      const { centre, shade } = cells(u, v, 44, 40);
      const dunes = noise(u + v, v, 20, 2, 43) * 0.18 + clouds(u, v, 4, 44) * 0.14 + noise(u, v, 150, 150, 47) * 0.24;
      return 0.06 + dunes + (1 - smoothstep(0.08, 0.3, centre)) * shade * 0.75;
    },
    usual: 0.36,
    raw: [0x3a2c3a, 0x6c5848, 0xcdb27a],
    shaped: [0xb8964a, 0xe0c67c, 0xfff4cc],
    flows: [0.035, -0.008, 0.08, 0.012],
    second: 0.2,
    fluid: 0.5,
  },
  magma: {
    pattern(u, v) {
      const { border, shade } = cells(u + noise(u, v, 14, 14, 54) * 0.025, v + noise(u, v, 14, 14, 55) * 0.025, 8, 50);
      const crust = shade * 0.12 + noise(u, v, 64, 64, 56) * 0.1;
      return crust + Math.exp(-border * (16 - 11 * noise(u, v, 4, 4, 57))) * 0.85;
    },
    usual: 0.25,
    raw: [0x170812, 0x43101a, 0xa81c10, 0xf2600f, 0xffd45a],
    shaped: [0x260a0a, 0x5a140e, 0xc8260c, 0xff7414, 0xffdc64],
    flows: [0, 0.002, 0.02, 0.02],
    second: 0.06,
    fluid: 0.25,
  },
  mud: {
    pattern(u, v) {
      const { centre, shade, lit } = cells(u, v, 10, 60);
      const radius = 0.08 + shade * 0.28;
      const bubble = 1 - smoothstep(0.01, 0.07, Math.abs(centre - radius));
      return 0.22 + wave(clouds(u, v, 3, 63) * 3) * 0.18 + bubble * (0.2 + (lit / radius) * 0.3);
    },
    usual: 0.33,
    raw: [0x1a1019, 0x432c27, 0x946c48],
    shaped: [0x33200e, 0x74492a, 0xb98c58],
    flows: [0.003, 0, -0.006, 0.005],
    second: 0.1,
    fluid: 0.35,
  },
  ice: {
    pattern(u, v) {
      const { border, shade, lit } = cells(u, v, 6, 70);
      const flaw = wave((shade > 0.5 ? u + v : u - v) * 13 + shade * 5) ** 8 * 0.08;
      return 0.12 + shade * 0.36 + lit * 0.25 + flaw + (1 - smoothstep(0, 0.06, border)) * 0.55;
    },
    usual: 0.36,
    raw: [0x1b3c58, 0x3a7288, 0x94ccdc],
    shaped: [0x8adcdc, 0xc4f4f2, 0xffffff],
    flows: [0, 0, 0, 0],
    second: 0,
    fluid: 0,
  },
  smoke: {
    pattern(u, v) {
      const big = cells(u + noise(u, v, 16, 16, 83) * 0.03, v + noise(u, v, 16, 16, 84) * 0.03, 8, 80);
      return 0.5 - big.centre ** 2 * 0.6 + big.lit * 0.4 + (clouds(u, v, 12, 86) - 0.5) * 0.65;
    },
    usual: 0.38,
    raw: [0x0e0d15, 0x282734, 0x626272],
    shaped: [0x1a1b21, 0x4c4f58, 0x989ca8],
    flows: [0.008, -0.014, -0.014, -0.03],
    second: 0.2,
    fluid: 0.8,
  },
  soup: {
    pattern(u, v) {
      const swirl =
        noise(u + noise(u, v, 4, 4, 93) * 0.25, v + noise(u, v, 4, 4, 94) * 0.25, 4, 4, 90) * 2 + 3 * (u + v);
      // The pale threads are what tell it from smoke without colour.
      return 0.1 + wave(swirl) * 0.34 + wave(swirl * 3 + 0.2) ** 8 * noise(u, v, 6, 6, 95) * 0.6;
    },
    usual: 0.3,
    raw: [0x1f1042, 0x42206e, 0x84409f, 0xdd9be0],
    shaped: [0x5a2aa0, 0x8c44c4, 0xc86ad4, 0xf2dcff],
    flows: [0.004, 0.004, -0.008, 0.005],
    second: 0.08,
    fluid: 1,
  },
};

/** The colour that a value of a substance's pattern is drawn in. */
export function colourAt(substance: Substance, light: Light, value: number): Colour {
  const ramp = LOOKS[substance][light];
  const place = Math.min(1, Math.max(0, value)) * (ramp.length - 1);
  const channel = (shift: number): number => {
    const from = ((ramp[Math.floor(place)] ?? 0) >> shift) & 0xff;
    return from + ((((ramp[Math.ceil(place)] ?? 0) >> shift) & 0xff) - from) * (place % 1);
  };
  return [channel(16), channel(8), channel(0)];
}
