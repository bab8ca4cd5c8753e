import type { Side } from '../../shared/gurps/token.ts';
import type { View } from '../../shared/protocol/view.ts';

const PLAYERS = ['#ffd45e', '#5fd6ff', '#ff8fc7', '#8df08a', '#ffa45c', '#c6a3ff', '#6ff0d8', '#f2f58c'] as const;
const UNSEEN = '#b7b2c6';

export const WHITE = '#ffffff';
export const INK = '#15121f';
export const GOLD = '#ffd45e';
export const DANGER = '#ff7466';
export const PLACE = '#bfe9ff';
export const FONT = 'Inter, system-ui, sans-serif';

/** A creature's colour, which its hold shares. Every page works out the same one. */
export function colourOf(view: View, creature: string | null): string {
  if (creature === null) return UNSEEN;
  const { colour } = view.roster[creature] ?? view.bench[creature] ?? {};
  return typeof colour === 'number'
    ? (PLAYERS[colour % PLAYERS.length] ?? UNSEEN)
    : SIDE_COLOURS[sideOf(view, creature)];
}

export const SIDE_COLOURS: Record<Side, string> = {
  party: '#f4f8ff',
  friend: '#62e08a',
  neutral: '#c2b9a6',
  foe: '#ff5a4f',
};

export function sideOf({ creatures, bench }: View, creature: string): Side {
  const benched = bench[creature];
  return creatures[creature]?.side ?? (benched?.player === false && benched.side ? benched.side : 'party');
}

/** An emblem, and what it lies on. */
export interface FaceColours {
  figure: string;
  ground: string;
}

const DARK_GROUNDS: Record<Side, string> = { party: '#27406e', friend: '#14452a', neutral: '#433e36', foe: '#571311' };

export const sideFaceColours = (side: Side): FaceColours => ({ figure: '#fff6ea', ground: DARK_GROUNDS[side] });

/** Players' characters are dark on their own colours, and all others are pale on dark. */
export function faceColoursOf(view: View, creature: string): FaceColours {
  const { colour } = view.roster[creature] ?? view.bench[creature] ?? {};
  return typeof colour === 'number'
    ? { figure: INK, ground: colourOf(view, creature) }
    : sideFaceColours(sideOf(view, creature));
}

/** A priest's reach, and a turning. */
export const HOLY = '#fff3b0';
