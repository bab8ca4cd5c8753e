import type { z } from 'zod';
import { explainFirst, id } from '../core/fields.ts';
import type { Creature } from './creature.ts';
import type { RuleQueries, RuleContext, BaseWorld } from './context.ts';
import { checkTurn } from './combat/turns.ts';

/** Who gives a command. A player who has not yet picked a character has no creature. */
export type Actor = { role: 'gm' } | { role: 'player'; creature: string | null };

/** Something that a command would destroy or put at risk. Its id stays the same for as long as the thing does. */
export interface Cost {
  id: string;
  text: string;
}

export interface Refusal {
  reason: string;
  /** The command may well be accepted in the next game second, or on the creature's turn. */
  tooSoon?: true;
  /** It would be accepted with `anyway: true`. */
  onlyAWarning?: true;
  /** What the sender would have to agree to. */
  costs?: Cost[];
}

export const refuse = (reason: string): Refusal => ({ reason });

/** Several costs can share one sentence. */
export const sentencesOf = (costs: Cost[]): string[] => [...new Set(costs.map(({ text }) => text))];

export const describeCosts = (costs: Cost[]): string => sentencesOf(costs).join(' ');

/** For a command that even a bot or a scenario gives only `anyway`. */
export const warn = (costs: Cost[]): Refusal | undefined =>
  costs.length > 0 ? { reason: describeCosts(costs), onlyAWarning: true, costs } : undefined;

/** For a plan that a command's `check` and `run` both work out. */
export const refusalIn = <Plan extends object>(plan: Plan | Refusal): Refusal | undefined =>
  'reason' in plan ? plan : undefined;

export function accepted<Plan extends object>(plan: Plan | Refusal): Plan {
  if ('reason' in plan) throw new Error(`A command was run that its check would refuse: ${plan.reason}`);
  return plan;
}

/** The id of the creature that a command made, if it made one. */
type Made = string | void;

/** What a command would come to, worded for whoever is about to give it. */
export interface Forecast {
  /** The number to roll against, and the chance of making it, where they are no secret. */
  target?: number;
  odds?: number;
  notes: string[];
  /** A heading row, and the rows under it. */
  table?: string[][];
}

interface Work<W extends BaseWorld> {
  run(this: void, context: RuleContext<W>): Made;
}

export interface Preview {
  refusal: Refusal | null;
  forecast: Forecast | null;
}

/** A command that has been parsed, authorised and checked. Nothing has changed yet. */
export type Prepared<W extends BaseWorld> = { forecast?: () => Forecast | undefined } & (
  | { refusal: Refusal; run?: undefined }
  | ({ refusal?: undefined; doer?: Creature; costs(): Cost[] } & Work<W>)
);

export interface CommandDefinition<W extends BaseWorld, Fields = unknown> {
  /** Only a type: what the client must send. */
  fields?: Fields;
  prepare(queries: RuleQueries<W>, actor: Actor, fields: Record<string, unknown>): Prepared<W>;
}

interface CommandRules<W extends BaseWorld, Parser extends z.ZodType, By> {
  schema: Parser;
  check?(world: W, args: z.output<Parser>, by: By, queries: RuleQueries<W>): Refusal | undefined;
  /** Asked only of a command that is in order, or would be later or after a warning. */
  forecast?(queries: RuleQueries<W>, args: z.output<Parser>, by: By): Forecast | undefined;
  /** Any costs that a rehearsal of the command would not show. */
  costs?(queries: RuleQueries<W>, args: z.output<Parser>, by: By): Cost[];
  run(context: RuleContext<W>, args: z.output<Parser>, by: By): Made;
}

export const unprepared = (reason: string): { refusal: Refusal } => ({ refusal: refuse(reason) });

const isFinal = (refusal: Refusal | undefined): boolean =>
  refusal !== undefined && !refusal.tooSoon && !refusal.onlyAWarning;

/** `gate` is a refusal that the command's own check need not know of. */
function prepare<W extends BaseWorld, Parser extends z.ZodType, By>(
  rule: CommandRules<W, Parser, By>,
  queries: RuleQueries<W>,
  fields: unknown,
  by: By,
  gate?: Refusal,
): Prepared<W> {
  const parsed = rule.schema.safeParse(fields);
  if (!parsed.success) return unprepared(explainFirst(parsed.error));
  const own = rule.check?.(queries.world, parsed.data, by, queries);
  const refusal = gate ?? own;
  const forecast = isFinal(own) ? undefined : () => rule.forecast?.(queries, parsed.data, by);
  if (refusal) return { refusal, forecast };
  return {
    forecast,
    costs: () => rule.costs?.(queries, parsed.data, by) ?? [],
    run: (context) => rule.run(context, parsed.data, by),
  };
}

function named(world: BaseWorld, value: unknown): Creature | undefined {
  const parsed = id.safeParse(value);
  return parsed.success ? world.creatures[parsed.data] : undefined;
}

const GM_ONLY = unprepared('Only the GM can do that.');

/**
 * Something that a creature does. A player acts as their own; the GM names any with `as`. Unless it is `free`, it waits
 * for the creature's turn, and ends any offer of Luck.
 */
export const creatureCommand = <W extends BaseWorld, Parser extends z.ZodType>(
  rule: CommandRules<W, Parser, Creature> & { free?: true },
): CommandDefinition<W, z.input<Parser> & { as?: string }> => ({
  prepare(queries, actor, { as, ...fields }) {
    if (actor.role === 'player' && as !== undefined && as !== actor.creature) {
      return unprepared('You can only act as your own character.');
    }
    const doer = named(queries.world, actor.role === 'player' ? actor.creature : as);
    if (!doer) return unprepared('Pick a character first.');
    if (rule.free) return prepare(rule, queries, fields, doer);
    const prepared = prepare(
      rule,
      queries,
      fields,
      doer,
      queries.forbids(doer, { kind: 'act' }) ?? checkTurn(queries, doer),
    );
    return prepared.refusal ? prepared : { ...prepared, doer };
  },
});

export const gmCommand = <W extends BaseWorld, Parser extends z.ZodType>(
  rule: CommandRules<W, Parser, null>,
): CommandDefinition<W, z.input<Parser>> => ({
  prepare: (queries, actor, fields) => (actor.role === 'gm' ? prepare(rule, queries, fields, null) : GM_ONLY),
});

/** Something that the GM does to the creature named by `who`. */
export const gmCreatureCommand = <W extends BaseWorld, Parser extends z.ZodType>(
  rule: CommandRules<W, Parser, Creature>,
): CommandDefinition<W, z.input<Parser> & { who: string }> => ({
  prepare(queries, actor, { who, ...fields }) {
    if (actor.role !== 'gm') return GM_ONLY;
    const creature = named(queries.world, who);
    return creature ? prepare(rule, queries, fields, creature) : unprepared('There is no such creature at this table.');
  },
});

/** Something that anyone at the table may ask for, with its own check of who they are. */
export const openCommand = <W extends BaseWorld, Parser extends z.ZodType>(
  rule: CommandRules<W, Parser, Actor>,
): CommandDefinition<W, z.input<Parser>> => ({
  prepare: (queries, actor, fields) => prepare(rule, queries, fields, actor),
});

/** A well-formed request for one of a set of commands. */
export type CommandOf<Commands extends Record<string, { fields?: unknown }>> = {
  [Name in keyof Commands]: { do: Name } & OmitIndex<NonNullable<Commands[Name]['fields']>>;
}[keyof Commands];

// zod types an object with no fields as one in which every key is forbidden, which would forbid `do` too.
type OmitIndex<T> = { [Key in keyof T as string extends Key ? never : Key]: T[Key] };
