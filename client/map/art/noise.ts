// Patterns over the unit square that tile without a seam.

/** From 0 to 1, and the same for the same whole numbers. */
export function hash(x: number, y: number, seed: number): number {
  let mixed = Math.imul(x, 374_761_393) + Math.imul(y, 668_265_263) + Math.imul(seed, 1_442_695_041);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 1_274_126_177);
  return ((mixed ^ (mixed >>> 16)) >>> 0) / 4_294_967_296;
}

/** For whole numbers within a few periods of 0. */
const wrap = (value: number, period: number): number => ((value + 8 * period) | 0) % period;
const ease = (share: number): number => share * share * (3 - 2 * share);

export const smoothstep = (from: number, to: number, value: number): number =>
  ease(Math.min(1, Math.max(0, (value - from) / (to - from))));

export function noise(u: number, v: number, across: number, down: number, seed: number): number {
  const x = Math.floor(u * across);
  const y = Math.floor(v * down);
  const east = ease(u * across - x);
  const south = ease(v * down - y);
  const left = wrap(x, across);
  const right = wrap(x + 1, across);
  const top = wrap(y, down);
  const bottom = wrap(y + 1, down);
  const upper = hash(left, top, seed) * (1 - east) + hash(right, top, seed) * east;
  return upper * (1 - south) + (hash(left, bottom, seed) * (1 - east) + hash(right, bottom, seed) * east) * south;
}

export const clouds = (u: number, v: number, period: number, seed: number): number =>
  noise(u, v, period, period, seed) * 0.55 +
  noise(u, v, period * 2, period * 2, seed + 1) * 0.3 +
  noise(u, v, period * 4, period * 4, seed + 2) * 0.15;

export interface Cell {
  /** To the nearest scattered point, and to the border with the next. */
  centre: number;
  border: number;
  shade: number;
  /** How far to the north-west of that point, where the light is. */
  lit: number;
}

export function cells(u: number, v: number, period: number, seed: number): Cell {
  const x = Math.floor(u * period);
  const y = Math.floor(v * period);
  let nearest = 9;
  let second = 9;
  let shade = 0;
  let lit = 0;
  for (let dy = -1; dy <= 1; dy++) {
    for (let dx = -1; dx <= 1; dx++) {
      const column = wrap(x + dx, period);
      const row = wrap(y + dy, period);
      const east = x + dx + hash(column, row, seed) - u * period;
      const south = y + dy + hash(column, row, seed + 1) - v * period;
      const away = Math.sqrt(east * east + south * south);
      second = Math.min(second, Math.max(away, nearest));
      if (away >= nearest) continue;
      nearest = away;
      shade = hash(column, row, seed + 2);
      lit = (east + south) * Math.SQRT1_2;
    }
  }
  return { centre: nearest, border: second - nearest, shade, lit };
}
