import { z } from 'zod';
import { creatureId, id } from '../core/fields.ts';
import type { Steps } from '../core/steps.ts';
import type { Point } from '../space/vector.ts';
import { checkTurn } from './combat/turns.ts';
import { finishDeferred, type RuleContext, type RuleQueries } from './context.ts';
import type { Creature } from './creature.ts';
import { refuse, refuseInput, type Cost, type Forecast, type Refusal } from './refusal.ts';
import type { BaseWorld } from './world.ts';

/** Who gives a command. A player who has not yet picked a character has no creature. */
export type Actor = { role: 'gm' } | { role: 'player'; creature: string | null };

/** The id of the creature that a command made, if it made one. */
type Made = string | void;

/** A command that has been parsed, authorised and checked. Nothing has changed yet. */
export type Prepared<W extends BaseWorld> = { forecast?: () => Forecast | undefined } & (
  | { refusal: Refusal; run?: undefined }
  | {
      refusal?: undefined;
      /** The creature whose offers of Luck it ends. */
      doer?: Creature;
      costs(): Cost[];
      run(this: void, context: RuleContext<W>): Steps<Made>;
    }
);

/** What a plan is worded from: its command's fields as text, in which `who` names the creatures that it concerns. */
type PlanWords<Field extends PropertyKey> = Record<Field | 'who', string>;

/** What a command says of itself, whether the game or the table carries it out. */
export interface CommandInfo {
  /** Who may give it: the player of a creature, or the GM `as` one; only the GM; or anyone at the table. */
  by: 'creature' | 'gm' | 'anyone';
  schema: z.ZodObject;
  /** Its line in the manual, and on its form. */
  about: string;
  /** What the page calls it, if not its verb. */
  label?: string;
  /** It is a step for an undo, unless that is `never`, or only while the clock is `paused`. */
  undo?: 'never' | 'paused';
  /** The one thing that it changes in a view, besides the sender's own part. Without this, it may change anything. */
  touches?: 'walks' | 'log';
  /** Sent twice, it is meant twice. */
  repeats?: true;
  /** In a race it is the game itself, and the clock does not wait, so a player is not asked about its costs. */
  sails?: true;
  /** How it reads when it is planned for later, which the page then offers. False if it cannot be planned. */
  plan?: false | ((words: PlanWords<PropertyKey>) => string);
}

/** How a command's costs are found. Its fields are as they were sent. */
interface Costing<W, Fields> {
  /** False if it destroys nothing, or only lets dice fall and time pass. */
  rehearse?: false;
  /** The kind of cost that is the very thing that it says it does, and so is not asked about. */
  purpose?(fields: Fields): string | undefined;
  /** For a walk, the point of the plane that it leads to. */
  destination?(world: W, fields: Fields): Point | undefined;
}

export interface CommandDefinition<W extends BaseWorld, Fields = unknown> extends CommandInfo, Costing<W, Fields> {
  /** Only a type: what must be sent. */
  input?: Fields;
  prepare(queries: RuleQueries<W>, actor: Actor, fields: Record<string, unknown>): Prepared<W>;
}

// zod types an object with no fields as one in which every key is forbidden, which would forbid `do` too.
export type Input<Shape extends z.ZodRawShape> = keyof Shape extends never ? unknown : z.input<z.ZodObject<Shape>>;
type Parsed<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

/** A command as it is written. It is parsed, checked and run, and only `run` changes or rolls anything. */
interface Rules<W extends BaseWorld, Shape extends z.ZodRawShape, By>
  extends Omit<CommandInfo, 'by' | 'schema' | 'plan'>, Costing<W, Input<Shape>> {
  fields?: Shape;
  plan?: false | ((words: PlanWords<keyof Shape>) => string);
  check?(world: W, fields: Parsed<Shape>, by: By, queries: RuleQueries<W>): Refusal | undefined;
  /** Asked only of a command that is in order, or would be later or after a warning. */
  forecast?(queries: RuleQueries<W>, fields: Parsed<Shape>, by: By): Forecast | undefined;
  /** Any costs that a rehearsal of the command would not show. */
  costs?(queries: RuleQueries<W>, fields: Parsed<Shape>, by: By): Cost[];
  /** One that may take long is written as steps. */
  run(context: RuleContext<W>, fields: Parsed<Shape>, by: By): Made | Steps<Made>;
}

export const unprepared = (reason: string): { refusal: Refusal; run?: undefined } => ({ refusal: refuse(reason) });

/** Whom a command is for, with a refusal that its own check need not know of; or why it may not be given at all. */
type Admission<By> = string | { by: By; gate?: Refusal; doer?: Creature };

/** `address` is the field that names the creature, which `admit` reads before anything else is. */
function define<W extends BaseWorld, Shape extends z.ZodRawShape, By, Address extends z.ZodRawShape>(
  who: CommandInfo['by'],
  rules: Rules<W, Shape, By>,
  address: Address,
  admit: (queries: RuleQueries<W>, actor: Actor, sent: Record<string, unknown>) => Admission<By>,
): CommandDefinition<W, Input<Shape> & Input<Address>> {
  const own = z.strictObject(rules.fields as Shape);
  return {
    ...rules,
    by: who,
    schema: z.strictObject({ ...address, ...rules.fields }),
    prepare(queries, actor, sent) {
      const admission = admit(queries, actor, sent);
      if (typeof admission === 'string') return unprepared(admission);
      const { by, gate, doer } = admission;
      const { data, error } = own.safeParse(
        Object.fromEntries(Object.entries(sent).filter(([key]) => !Object.hasOwn(address, key))),
      );
      if (error) return { refusal: refuseInput(error) };
      const fault = rules.check?.(queries.world, data, by, queries);
      const refusal = gate ?? fault;
      const isFinal = fault && !fault.tooSoon && !fault.onlyAWarning;
      const forecast = isFinal ? undefined : () => rules.forecast?.(queries, data, by);
      if (refusal) return { refusal, forecast };
      return {
        forecast,
        doer,
        costs: () => rules.costs?.(queries, data, by) ?? [],
        *run(context) {
          const begun = rules.run(context, data, by);
          const made = typeof begun === 'object' ? yield* begun : begun;
          yield* finishDeferred(context);
          return made;
        },
      };
    },
  };
}

const named = (world: BaseWorld, value: unknown): Creature | undefined =>
  world.creatures[id.safeParse(value).data ?? ''];

export const GM_ONLY = 'Only the GM can do that.';

/**
 * Something that a creature does. A player acts as their own; the GM names any with `as`. Unless it is `free`, it waits
 * for the creature's turn, and ends any offer of Luck.
 */
export const creatureCommand = <W extends BaseWorld, Shape extends z.ZodRawShape = {}>(
  rules: Rules<W, Shape, Creature> & { free?: true },
) =>
  define('creature', rules, { as: creatureId.optional() }, (queries, actor, { as }) => {
    if (actor.role === 'player' && as !== undefined && as !== actor.creature)
      return 'You can only act as your own character.';
    const by = named(queries.world, actor.role === 'player' ? actor.creature : as);
    if (!by) return 'Pick a character first.';
    return rules.free ? { by } : { by, doer: by, gate: queries.forbids(by, { kind: 'act' }) ?? checkTurn(queries, by) };
  });

/** Something that only the GM does. */
export const gmCommand = <W extends BaseWorld, Shape extends z.ZodRawShape = {}>(rules: Rules<W, Shape, null>) =>
  define('gm', rules, {}, (_, { role }) => (role === 'gm' ? { by: null } : GM_ONLY));

/** Something that the GM does to the creature named by `who`. */
export const gmCreatureCommand = <W extends BaseWorld, Shape extends z.ZodRawShape = {}>(
  rules: Rules<W, Shape, Creature>,
) =>
  define('gm', rules, { who: creatureId }, ({ world }, { role }, { who }) => {
    const by = named(world, who);
    if (role !== 'gm') return GM_ONLY;
    return by ? { by } : 'There is no such creature at this table.';
  });

/** Something that anyone at the table may ask for, with its own check of who they are. */
export const openCommand = <W extends BaseWorld, Shape extends z.ZodRawShape>(rules: Rules<W, Shape, Actor>) =>
  define('anyone', rules, {}, (_, by) => ({ by }));

/** A well-formed request for one of a set of commands. */
export type CommandOf<Commands extends Record<string, { input?: unknown }>> = {
  [Verb in keyof Commands]: { do: Verb } & NonNullable<Commands[Verb]['input']>;
}[keyof Commands];
