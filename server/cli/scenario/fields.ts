import { z } from 'zod';
import { parseDuration } from '../../../shared/core/time.ts';
import { coordinate } from '../../../shared/core/fields.ts';
import type { Point } from '../../../shared/space/vector.ts';

const DURATION = 'must be a duration such as 10s, 5m or 1h30m';

/** In seconds. */
export const duration = z.string(DURATION).transform(parseDuration).pipe(z.number(DURATION));

export const number = z.number('must be a number');
export const flag = z.boolean('must be true or false');

/** YAML reads a bare `7` as a number, but it is a fair name, title or seed. */
export const text = z.union([z.string(), z.number().transform(String)], 'must be text');

export const pair = (part: z.ZodNumber = coordinate) =>
  z.tuple([part, part], 'must be [x, y]').transform(([x, y]): Point => ({ x, y }));

export const listOf = <T extends z.ZodType>(item: T) =>
  z.preprocess((value): unknown => (Array.isArray(value) ? value : [value]), z.array(item));

/** The name of one of the scenario's creatures. */
export type Cast = z.ZodType<string>;

export const castOf = (names: string[], numbered: boolean): Cast =>
  text
    .transform((name) => name.trim().normalize('NFC'))
    .refine((name) => names.includes(name) || (numbered && names.includes(name.replace(/ \d+$/, ''))), {
      error: ({ input }) => `names "${String(input)}", who is not in this scenario`,
    });

/** Who takes a step. */
export const actorOf = (cast: Cast): Cast =>
  z.unknown().transform((name, context) => {
    const { data, error } = cast.safeParse(name);
    if (error && name !== 'gm')
      context.addIssue(
        name === undefined ? 'must say who does it: a creature, or gm' : (error.issues[0]?.message ?? ''),
      );
    return data ?? 'gm';
  });
