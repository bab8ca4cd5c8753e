// Commands as plain data, for whatever is made from them without loading the game.
import { z } from 'zod';
import { capital, verbWords } from '../core/words.ts';
import type { CommandInfo } from '../gurps/command.ts';

export interface CommandDescription extends Pick<CommandInfo, 'by' | 'about' | 'repeats' | 'sails'> {
  label: string;
  /** The page offers to plan it for later. */
  plannable: boolean;
  /** A JSON Schema, in which a field that has a `Tag` has it as `tag`. */
  schema: z.core.JSONSchema.JSONSchema;
}

export const describeCommand = (
  verb: string,
  { by, about, repeats, sails, label, plan, schema }: CommandInfo,
): CommandDescription => ({
  by,
  about,
  repeats,
  sails,
  label: label ?? capital(verbWords(verb)),
  plannable: Boolean(plan),
  schema: z.toJSONSchema(schema, { io: 'input' }),
});
