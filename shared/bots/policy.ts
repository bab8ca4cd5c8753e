import type { Random } from '../core/random.ts';
import type { Order } from '../gurps/command.ts';
import type { Outlook, View } from '../protocol/view.ts';
import type { limboCommands } from '../rules/limbo/commands.ts';

/** Only what the creature's player would know, so a policy cannot cheat. Each is worked out when it is asked for. */
interface Senses {
  tick: number;
  outlook: () => Outlook;
  view: () => Omit<View, 'areas'>;
  random: () => Random;
}

/** Asked once a game second, just before the surroundings act. */
export type Policy = (senses: Senses) => Order<typeof limboCommands> | null;
