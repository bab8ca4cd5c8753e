import { z } from 'zod';
import { id, wholeNumber } from './fields.ts';
import { LIMITS } from './limits.ts';
import { struckSchema } from './log.ts';
import { count, list, object, tick, yards } from './saved.ts';

/** A question that waits in the world, and so survives a save. */
const promptSchema = object({
  id,
  /** The creature whose player answers. */
  who: id,
  text: z.string(),
  /** The ids of the answers, in order, and what each is called. */
  options: z.array(z.string()),
  labels: z.record(z.string(), z.string()),
  /** Taken at `dueTick`, so that a running clock never stalls. */
  default: z.string(),
  dueTick: tick,
  /** The total of real dice is an answer too: of three six-sided ones, unless `dice` says otherwise. */
  takesDice: z.boolean(),
  dice: object({ count: wholeNumber(1, 1000), sides: wholeNumber(2, 1000) }).optional(),
  /** The answer may bring a free modifier to the roll. */
  takesModifier: z.literal(true).optional(),
  kind: z.enum(['luck', 'defence']).optional(),
  /** Life, consciousness or a hold hangs on the roll that Luck is offered for. */
  vital: z.literal(true).optional(),
  /** The answer also names this many creatures. The default is the first ones. */
  pick: object({ count, from: list(object({ id, label: z.string() })) }).optional(),
  /** The id of its definition, the creatures that it concerns, and whatever else the definition must remember. */
  resume: object({ rule: z.string(), about: z.array(id), data: z.unknown() }),
});
export interface Prompt extends z.infer<typeof promptSchema> {}

/** What a plan can wait for. */
const CUES = ['arrival', 'death', 'lost hold', 'taken'] as const;

/** The tick of a plan that is still waiting. */
export const NEVER = 1e14;

const planSchema = object({
  id,
  tick,
  /** Its subject is the id of a place or a creature, or the name of a thing. A hold must first be seen to be `held`. */
  when: object({ cue: z.enum(CUES), subject: z.string(), words: z.string(), held: z.boolean() }).optional(),
  label: z.string(),
  command: z.record(z.string(), z.unknown()),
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
  logged: object({ open: count, secret: count, whispered: count.optional() }),
  /** The number of the last event that players were told of, talk apart. It goes back with an undo, and names a branch. */
  told: count,
  struck: struckSchema,
  /** No player had come by this entry, so none is told of what was taken back up to it. */
  rehearsedTo: count,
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
  rehearsedTo: 0,
  plans: [],
});
