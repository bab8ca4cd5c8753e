import type { View } from '../../shared/protocol/view.ts';

const PLAYERS = ['#ffd45e', '#5fd6ff', '#ff8fc7', '#8df08a', '#ffa45c', '#c6a3ff', '#6ff0d8', '#f2f58c'] as const;
const GM_CREATURE = '#ff6b6b';
const KEEPER = '#f4efe2';
const UNSEEN = '#b7b2c6';

export const WHITE = '#ffffff';
export const INK = '#15121f';
export const PLACE = '#bfe9ff';
export const FONT = 'system-ui, sans-serif';

/** A creature's colour, which its hold shares. Every page works out the same one. */
export function colourOf(view: View, creature: string | null): string {
  if (creature === null) return UNSEEN;
  const entry = view.roster[creature];
  if (entry) return entry.colour === null ? UNSEEN : (PLAYERS[entry.colour % PLAYERS.length] ?? UNSEEN);
  return view.plane.haven && Object.values(view.holds).some(({ haven, holder }) => haven && holder === creature)
    ? KEEPER
    : GM_CREATURE;
}
