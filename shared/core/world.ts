import { z } from 'zod';
import { id } from './fields.ts';
import { LIMITS } from './limits.ts';
import { struckSchema } from './log.ts';
import { promptSchema } from './prompts.ts';
import { count, list, object, tick, yards } from './saved.ts';

const planSchema = object({
  id,
  tick,
  label: z.string(),
  command: z.unknown(),
  /** Why it would be refused if it were due now. */
  trouble: z.string().optional(),
  /** Where on the plane it waits for an island, since the one that it was planned on has gone. */
  adriftAt: object({ x: yards, y: yards }).optional(),
});
export type Plan = z.infer<typeof planSchema>;

/** What every world has, whatever its rules. Like the rest of a world, it is plain JSON. */
export const coreSchema = object({
  /** Keys all dice and the raw plane. It never reaches a player. */
  secret: z.string(),
  /** Mixed into the dice, and changed by a rewind. */
  salt: z.string(),
  tick: tick.int(),
  /** Real seconds of play so far, as the table tells it. Null where game time stands in. */
  playedSeconds: tick.nullable(),
  /** How many times each random stream has been drawn from. */
  draws: z.record(z.string(), count),
  prompts: list(promptSchema, 10 * LIMITS.creatures),
  /** Log entries so far. Players' entries are numbered apart, so that no gap betrays a secret one. */
  logged: object({ open: count, secret: count }),
  /** The number of the last event that players were told of, talk apart. It goes back with an undo, and names a branch. */
  told: count,
  struck: struckSchema,
  /** The GM's commands for later, soonest first. */
  plans: list(planSchema, LIMITS.plans),
});
export type Core = z.infer<typeof coreSchema>;

export const newCore = (secret: string): Core => ({
  secret,
  salt: '',
  tick: 0,
  playedSeconds: null,
  draws: {},
  prompts: [],
  logged: { open: 0, secret: 0 },
  told: 0,
  struck: { open: [], secret: [] },
  plans: [],
});
