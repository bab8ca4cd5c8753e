import type { z } from 'zod';
import { explainFirst, id } from '../protocol/fields.ts';
import type { Creature } from './creature.ts';
import type { Play, Scene } from './play.ts';

/** Who gives a command. A player who has not yet picked a character has no creature. */
export type Actor = { role: 'gm' } | { role: 'player'; creature: string | null };

export interface Refusal {
  reason: string;
  /** The command may well be accepted in the next game second. */
  tooSoon?: true;
  /** It would be accepted with `anyway: true`. */
  onlyAWarning?: true;
}

export const refuse = (reason: string): Refusal => ({ reason });

/** The id of the creature that a command made, if it made one. */
type Made = string | void;

export interface Command<W extends Scene, Fields = unknown> {
  /** Only a type: what the client must send. */
  fields?: Fields;
  /** Parses, authorises and checks without changing anything, and returns the refusal or the work to do. */
  prepare(world: W, actor: Actor, fields: Record<string, unknown>): Refusal | ((play: Play<W>) => Made);
}

interface Rule<W extends Scene, Parser extends z.ZodType, By> {
  parse: Parser;
  check?(world: W, args: z.output<Parser>, by: By): Refusal | undefined;
  run(play: Play<W>, args: z.output<Parser>, by: By): Made;
}

function prepare<W extends Scene, Parser extends z.ZodType, By>(
  rule: Rule<W, Parser, By>,
  world: W,
  fields: unknown,
  by: By,
): ReturnType<Command<W>['prepare']> {
  const parsed = rule.parse.safeParse(fields);
  if (!parsed.success) return refuse(explainFirst(parsed.error));
  return rule.check?.(world, parsed.data, by) ?? ((play) => rule.run(play, parsed.data, by));
}

function named(world: Scene, value: unknown): Creature | undefined {
  const parsed = id.safeParse(value);
  return parsed.success ? world.creatures[parsed.data] : undefined;
}

const GM_ONLY = refuse('Only the GM can do that.');

/** Something that a creature does. A player acts as their own; the GM names any with `as`. */
export const creatureCommand = <W extends Scene, Parser extends z.ZodType>(
  rule: Rule<W, Parser, Creature>,
): Command<W, z.input<Parser> & { as?: string }> => ({
  prepare(world, actor, { as, ...fields }) {
    if (actor.role === 'player' && as !== undefined && as !== actor.creature) {
      return refuse('You can only act as your own character.');
    }
    const creature = named(world, actor.role === 'player' ? actor.creature : as);
    return creature ? prepare(rule, world, fields, creature) : refuse('Pick a character first.');
  },
});

export const gmCommand = <W extends Scene, Parser extends z.ZodType>(
  rule: Rule<W, Parser, null>,
): Command<W, z.input<Parser>> => ({
  prepare: (world, actor, fields) => (actor.role === 'gm' ? prepare(rule, world, fields, null) : GM_ONLY),
});

/** Something that the GM does to the creature named by `who`. */
export const gmCreatureCommand = <W extends Scene, Parser extends z.ZodType>(
  rule: Rule<W, Parser, Creature>,
): Command<W, z.input<Parser> & { who: string }> => ({
  prepare(world, actor, { who, ...fields }) {
    if (actor.role !== 'gm') return GM_ONLY;
    const creature = named(world, who);
    return creature ? prepare(rule, world, fields, creature) : refuse('There is no such creature at this table.');
  },
});

/** Something that anyone at the table may ask for, with its own check of who they are. */
export const openCommand = <W extends Scene, Parser extends z.ZodType>(
  rule: Rule<W, Parser, Actor>,
): Command<W, z.input<Parser>> => ({
  prepare: (world, actor, fields) => prepare(rule, world, fields, actor),
});

/** A well-formed request for one of a set of commands. */
export type Order<Commands extends Record<string, { fields?: unknown }>> = {
  [Name in keyof Commands]: { do: Name } & OmitIndex<NonNullable<Commands[Name]['fields']>>;
}[keyof Commands];

// zod types an object with no fields as one in which every key is forbidden, which would forbid `do` too.
type OmitIndex<T> = { [Key in keyof T as string extends Key ? never : Key]: T[Key] };
