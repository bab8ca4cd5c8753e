// G2: what a creature does when nobody is asked.
import { z } from 'zod';
import { creatureId, oneOf, wholeNumber } from '../core/fields.ts';
import { tacticFields } from './combat/styles.ts';

export const standingOrderFields = z.strictObject({
  typesDice: z.boolean(),
  follow: creatureId.nullable(),
  /** Whom it attacks by itself: nobody, whoever attacks it, or any foe in sight. */
  fights: oneOf(['never', 'back', 'any']),
  /** Whom it is attacking by itself now. */
  foe: creatureId.nullable(),
  /** How it attacks by itself, where it can. Otherwise it makes a plain attack. */
  tactics: tacticFields.nullable(),
  /** The turns that it aims for before each shot. */
  aimTurns: wholeNumber(0, 3),
  /** Its answer to an attack: its best defence where it stands, or with a safe retreat; a dodge; or none. */
  defence: oneOf(['best', 'retreat', 'dodge', 'none']),
  /** Whether that answer waits for a chance to give another. */
  asksDefence: z.boolean(),
  /** `vital` uses Luck at once on a roll for life, consciousness or a hold, and asks otherwise. */
  luck: oneOf(['ask', 'vital', 'never']),
});
type StandingOrders = z.infer<typeof standingOrderFields>;

export const DEFAULT_STANDING_ORDERS: StandingOrders = {
  typesDice: false,
  follow: null,
  fights: 'back',
  foe: null,
  tactics: null,
  aimTurns: 0,
  defence: 'best',
  asksDefence: true,
  luck: 'ask',
};
