import type { Random } from '../core/random.ts';
import type { GameCommand } from '../game/game.ts';
import type { SheetFields } from '../gurps/sheet/sheet.ts';
import type { Outlook, View } from '../protocol/view.ts';

/** What the creature's player would be sent, without the raw areas. */
export type BotView = Omit<View, 'areas'>;

/** Only what the creature's player would know, so a policy cannot cheat. Each is worked out when it is asked for. */
export interface Senses {
  /** The tick on which the present game second began, or ended. */
  tick: number;
  /** The game seconds since the policy was last asked. In turns, where every one counts, it is Infinity. */
  elapsed: number;
  /** The cheap part of the view, for what must be checked every second. */
  outlook: () => Outlook;
  view: () => BotView;
  random: () => Random;
}

/** Asked once a game second, or on each of its turns. It returns a command, or null to carry on as before. */
export type Policy = (senses: Senses) => GameCommand | null;

export interface Bot {
  /** The character that it brings when it joins a table by a link. */
  sheet: SheetFields;
  policy: Policy;
}
