import type { Random } from '../core/random.ts';
import type { Status, View } from '../protocol/view.ts';
import type { limboCommands } from '../rules/limbo/commands.ts';
import type { Order } from '../gurps/command.ts';

/** A policy sees only what its creature's player would, so it cannot cheat. */
interface Senses {
  view: Omit<View, 'areas'>;
  self: Status;
  tick: number;
  random: Random;
}

export type Policy = (senses: Senses) => Order<typeof limboCommands> | null;
