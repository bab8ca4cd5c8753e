import type { GameCommand } from '../../shared/game/game.ts';

/** Something that can be done with what has been selected. */
export interface Offer {
  label: string;
  detail?: string;
  /** A command of the played creature's whose odds are shown, or anything else that it does. */
  act: GameCommand | (() => unknown);
}
