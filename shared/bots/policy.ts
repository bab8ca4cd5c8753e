import { adventureCommands } from '../adventure/index.ts';
import type { Random } from '../core/random.ts';
import type { CommandOf } from '../gurps/command.ts';
import type { baseCommands } from '../gurps/index.ts';
import type { SheetFields } from '../gurps/sheet/sheet.ts';
import type { View } from '../protocol/view.ts';
import type { limboCommands } from '../rules/limbo/index.ts';
import type { Notice, Outlook } from '../rules/limbo/status.ts';
import type { lornCommands } from '../rules/lorn/index.ts';
import type { turningCommands } from '../rules/turning/index.ts';

/** A command of the base rules or of a rule set. */
export type RuleCommand = CommandOf<
  typeof baseCommands & typeof limboCommands & typeof turningCommands & typeof lornCommands & typeof adventureCommands
>;

/** What the creature's player would be sent, without the raw areas. */
export type BotView = Omit<View, 'areas' | 'areasWithin'>;

/** The other creatures that a bot wants to be told of. */
export type Interest = 'everyone' | 'nobody' | 'players' | 'players who hold' | 'undead' | 'those near' | 'foes near';

/** How far off anyone counts as near. The party always does. */
export const NEAR_YD = 35;

/** Only what the creature's player would know, so a policy cannot cheat. Each is worked out when it is asked for. */
export interface Senses {
  /** The tick on which the present game second began, or ended. */
  tick: number;
  /** The game seconds since the policy was last asked. In turns, where every one counts, it is Infinity. */
  elapsed: number;
  /** The cheap part of the view, which tells whether there is cause to look around. */
  outlook: () => Outlook;
  /** What changes next, as the status card lists it. */
  next: () => Notice[];
  /** Whether the view has any such creature besides its own. */
  sees: (interest: Interest) => boolean;
  /** Name `sections`, and an `interest`, to be spared the cost of the rest, which may then be left out. */
  view: <Name extends keyof BotView = keyof BotView>(
    sections?: readonly Name[],
    interest?: Interest,
  ) => Pick<BotView, Name>;
  random: () => Random;
}

/** Asked once a game second, or on each of its turns. It returns a command, or null to carry on as before. */
export type Policy<Command = RuleCommand> = (senses: Senses) => Command | null;

export interface Bot<Command = RuleCommand> {
  /** The character that it brings when it joins a table by a link. */
  sheet: SheetFields;
  policy: Policy<Command>;
  /** As a creature of the GM's, it is not asked while all of the party are further off than this. */
  wakesWithinYd?: number;
}
