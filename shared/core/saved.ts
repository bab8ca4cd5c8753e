// The pieces that saved state is described with. Its types come from these schemas, and a world that arrives in a file
// is checked against them. Their bounds are wide, since whatever play accepts must be imported again.
import { z } from 'zod';
import { amount, id } from './fields.ts';
import { LIMITS } from './limits.ts';

export const object = z.strictObject;
export const count = z.int().min(0);
export const tick = amount(0, 1e14);
export const yards = amount(-1e12, 1e12);

export const list = <T extends z.ZodType>(item: T, most = LIMITS.creatures as number) =>
  z.array(item, 'must be a list').max(most, `must list at most ${most}`);

export const byId = <T extends z.ZodType>(item: T) =>
  z
    .record(id, item)
    .refine((all) => Object.keys(all).length <= LIMITS.creatures, `must list at most ${LIMITS.creatures}`);

/** For a migration: removes a key that the present format lacks, and returns what it held, if it was there. */
export function takeKey<T>(from: object, key: string): T | undefined {
  const value = Reflect.get(from, key) as T | undefined;
  Reflect.deleteProperty(from, key);
  return value;
}
