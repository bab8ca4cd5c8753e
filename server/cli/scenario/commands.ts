// A step's keys, made from its command's own schema. Ranges are left to the game, so that a scenario can show a refusal.
import { z } from 'zod';
import { word, type Tag } from '../../../shared/core/fields.ts';
import { ALL_COMMANDS } from '../../../shared/table/commands.ts';
import { actorOf, duration, flag, listOf, number, pair, text, type Cast } from './fields.ts';
import { BY_CREATURE, NAMED, type Find } from './names.ts';

/** What a step calls a command's field. */
export const keyOf = (verb: string, field: string): string =>
  field !== 'seconds' ? field : verb === 'cast' || verb === 'lengthen' ? 'time' : 'for';

/** Where a step's default is not its command's. A script has said what it means, so it passes most warnings. */
export function defaultOf(verb: string, field: string): unknown {
  if (verb === 'cast' && field === 'keep') return 'always';
  if (verb === 'rewind') return 'start';
  return field === 'anyway' ? verb !== 'camp' : undefined;
}

/** A field as a scenario writes it. */
function written(schema: z.core.$ZodType, cast: Cast, find: Find): z.ZodType {
  const inner = (each: z.core.$ZodType): z.ZodType => written(each, cast, find);
  const tag = z.globalRegistry.get(schema)?.tag as Tag;
  if (tag in NAMED) return (BY_CREATURE.includes(tag) ? cast : text).transform((name) => find(tag, name));
  if (tag === 'point') return pair(number);
  if (tag === 'adventure') return schema as z.ZodType;
  if (tag === 'duration') return duration;
  if (tag === 'command') return commandWithin(cast, find);
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault) return inner(schema.unwrap()).optional();
  if (schema instanceof z.ZodNullable) return inner(schema.unwrap()).nullable();
  if (schema instanceof z.ZodPipe) return inner(schema.out instanceof z.ZodTransform ? schema.in : schema.out);
  if (schema instanceof z.ZodArray) return listOf(inner(schema.element));
  if (schema instanceof z.ZodEnum) return word(schema.options as [string]);
  if (schema instanceof z.ZodNumber) return number;
  if (schema instanceof z.ZodBoolean) return flag;
  if (schema instanceof z.ZodString) return text;
  if (schema instanceof z.ZodUnion && !(schema instanceof z.ZodDiscriminatedUnion))
    return z.union(schema.options.map(inner), { error: schema.def.error as z.core.$ZodErrorMap });
  if (schema instanceof z.ZodObject && tag !== 'sheet')
    return z.strictObject(Object.fromEntries(Object.entries(schema.shape).map(([key, each]) => [key, inner(each)])));
  return schema as z.ZodType;
}

/** Reads a step into the command that a page would send. `others` are the keys that it may carry besides. */
export function commandIn(verb: string, cast: Cast, find: Find, others: z.ZodRawShape = {}) {
  const fields = Object.entries(ALL_COMMANDS.get(verb)?.schema.shape ?? {}).filter(([field]) => field !== 'as');
  const keys = fields.map(([field, schema]) => {
    const usual = defaultOf(verb, field);
    const parser = written(schema, cast, find);
    return [keyOf(verb, field), usual === undefined ? parser : parser.prefault(usual)] as const;
  });
  return z
    .strictObject({ ...others, do: z.string(), ...Object.fromEntries(keys) })
    .transform((step: Record<string, unknown>) =>
      Object.fromEntries(
        ['do', 'as', ...fields.map(([field]) => field)].flatMap((field) =>
          step[keyOf(verb, field)] === undefined ? [] : [[field, step[keyOf(verb, field)]]],
        ),
      ),
    );
}

/** A command inside another, as in a plan, is written like a step. */
const commandWithin = (cast: Cast, find: Find): z.ZodType =>
  z.looseObject({ do: z.string() }).transform((step, context) => {
    const as = actorOf(cast)
      .transform((name) => (name === 'gm' ? undefined : find('creature', name)))
      .optional();
    const { data, error } = commandIn(step.do, cast, find, { as }).safeParse(step);
    for (const issue of error?.issues ?? []) context.addIssue({ ...issue });
    return data;
  });
