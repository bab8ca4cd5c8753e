import { z } from 'zod';
import { id, wholeNumber } from './fields.ts';
import { count, list, object, tick } from './saved.ts';

/** A question that waits in the world, and so survives a save. */
export const promptSchema = object({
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
  kind: z.enum(['luck', 'defence']).optional(),
  /** Life, consciousness or a hold hangs on the roll that Luck is offered for. */
  vital: z.literal(true).optional(),
  /** The answer also names this many creatures. The default is the first ones. */
  pick: object({ count, from: list(object({ id, label: z.string() })) }).optional(),
  /** The id of its definition, the creatures that it concerns, and whatever else the definition must remember. */
  resume: object({ rule: z.string(), about: z.array(id), data: z.unknown() }),
});
export interface Prompt extends z.infer<typeof promptSchema> {}
