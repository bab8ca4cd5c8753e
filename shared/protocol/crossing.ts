// What names a Crossing.
import { z } from 'zod';
import { LEVELS } from '../adventure/state.ts';
import { oneOf } from '../core/fields.ts';

/** None that is easily taken for another. */
const LETTERS = 'BCDFGHJKMNPQRSTVWXZ23456789';
const CODE_LENGTH = 5;

export const randomCode = (random: () => number): string =>
  Array.from({ length: CODE_LENGTH }, () => LETTERS[Math.floor(random() * LETTERS.length)]).join('');

/** It is the day's date in UTC, so that everyone has the same one. */
export const dailyCode = (date: Date): string => date.toISOString().slice(0, 10);

const NOT_A_CODE = 'must be up to 24 letters, digits and dashes';

export const crossingFields = z.strictObject({
  code: z
    .string(NOT_A_CODE)
    .trim()
    .toUpperCase()
    .regex(/^[A-Z\d-]{1,24}$/, NOT_A_CODE),
  level: oneOf(LEVELS).default('normal'),
});
export type CrossingTerms = z.output<typeof crossingFields>;

const TITLE = 'Crossing ';
export const crossingTitle = (code: string): string => TITLE + code;
