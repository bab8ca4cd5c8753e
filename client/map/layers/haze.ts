import { SUBSTANCES } from '../../../shared/rules/limbo/substances.ts';
import type { Point } from '../../../shared/space/vector.ts';
import type { Rulings } from '../../../shared/game/rulebook/rule.ts';
import { MEDIUM } from './cells.ts';
import type { Raster } from './raster.ts';

export const RAYS = 128;
export const STEPS = 64;

/**
 * L4 as a picture: for each direction from the eye and each distance, the Vision penalty as a share of blindness.
 * The eye is in cells. It is a guide for the fade; what is sent to the player is worked out exactly, by the table.
 */
export function paintHaze(
  texels: Uint32Array,
  { cells, columns, rows }: Raster,
  eye: Point,
  stepCells: number,
  stepYd: number,
  { media, blindPenalty }: Rulings,
): void {
  const costs = SUBSTANCES.map((name) => media[name].hazeYd).map((hazeYd) =>
    hazeYd === 'clear' ? 0 : hazeYd === 'blocked' ? 1 : stepYd / hazeYd / blindPenalty,
  );
  for (let ray = 0; ray < RAYS; ray++) {
    const angle = ((ray + 0.5) / RAYS) * 2 * Math.PI;
    const dx = Math.cos(angle) * stepCells;
    const dy = Math.sin(angle) * stepCells;
    let haze = 0;
    for (let step = 0; step < STEPS; step++) {
      texels[step * RAYS + ray] = Math.min(255, haze * 255);
      const column = Math.floor(eye.x + dx * (step + 0.5));
      const row = Math.floor(eye.y + dy * (step + 0.5));
      if (column >= 0 && row >= 0 && column < columns && row < rows)
        haze += costs[((cells[row * columns + column] ?? 0) & MEDIUM.mask) - 1] ?? 0;
    }
  }
}
