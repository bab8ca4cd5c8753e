// The scene that all three rooms are measured on: islands on a grid, with four players on each.
import { randomInDisc, scale } from '../../shared/space/vector.ts';

export const ISLAND_YD = 15;
export const MOVE_EVERY_MS = 2000;
const GRID_YD = 70;
const COLUMNS = 7;

/** The middle of a player's island. Every fourth player holds it. */
export function homeOfPlayer(index) {
  const island = Math.floor(index / 4);
  return { x: (island % COLUMNS) * GRID_YD, y: Math.floor(island / COLUMNS) * GRID_YD };
}

/** A place to walk to, from the middle of the island. The holder strays less, as the island goes with him. */
export const strollOf = (index) => scale(randomInDisc(Math.random), index % 4 === 0 ? 3 : 11);

export const paceOfPlayer = (index) => (index % 4 === 0 ? 1 : 5);
