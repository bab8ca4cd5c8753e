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

/** Removes the items that match, in place, and returns them. */
export function removeWhere<T>(list: T[], matches: (item: T) => boolean): T[] {
  const removed = list.filter(matches);
  for (const item of removed) list.splice(list.indexOf(item), 1);
  return removed;
}

/** For references that the rules keep intact. A miss is a bug, and stops the table rather than spreading. */
export function must<T>(value: T | null | undefined, what: string): T {
  if (value === undefined || value === null) throw new Error(`The world has lost ${what}.`);
  return value;
}

/** An object without the keys whose value is undefined, for laying over another. */
export const withoutUndefined = <T extends object>(fields: T): T =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;

/** A record that only `put` can change, so that the list of its values can be kept. */
export type Registry<T> = Readonly<Record<string, T>>;

const lists = new WeakMap<object, readonly unknown[]>();

/** The list is never changed, so entries may come and go while it is walked. */
export function valuesOf<T>(registry: Registry<T>): readonly T[] {
  let values = lists.get(registry);
  if (!values) lists.set(registry, (values = Object.values(registry)));
  return values as readonly T[];
}

/** Null takes the entry out. */
export function put<T>(registry: Registry<T>, key: string, value: T | null): void {
  if (value === null) Reflect.deleteProperty(registry, key);
  else Reflect.set(registry, key, value);
  lists.delete(registry);
}

/** A record of something about each item, by the item's id. */
export const keyed = <T extends { id: string }, V>(
  items: readonly T[],
  toView: (item: T, index: number) => V,
): Record<string, V> => {
  const views: Record<string, V> = {};
  items.forEach((item, index) => (views[item.id] = toView(item, index)));
  return views;
};

export const withId = <T extends { id: string }>(items: readonly T[], id: string | null | undefined): T | undefined =>
  items.find((each) => each.id === id);

export const idsOf = (items: readonly { id: string }[]): string[] => items.map(({ id }) => id);
