// What a holder can put in a foe's way with one command.
import { add, distance, scale, subtract, toward, type Point } from '../space/vector.ts';

const BARRIER_YD = { away: 6, half: 5 };

/** A line across its way to the holder. */
export function barrier(feature: 'hedge' | 'wall', holder: Point, foe: Point) {
  const middle = toward(holder, foe, Math.min(BARRIER_YD.away, distance(holder, foe) / 2));
  const { x, y } = subtract(toward(holder, foe, 1), holder);
  const half = scale({ x: y, y: -x }, BARRIER_YD.half);
  return { do: 'shape', feature, at: add(middle, half), to: subtract(middle, half) } as const;
}

export const flood = ({ x, y }: Point) => ({ do: 'shape', feature: 'pond', at: { x, y } }) as const;
