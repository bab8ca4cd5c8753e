// What names a Crossing.
import { z } from 'zod';
import { LEVELS } from '../adventure/state.ts';
import { oneOf } from '../core/fields.ts';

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

/** `key` is the first player's seat. */
export interface StartedGame {
  table: string;
  key: string;
  invitation: string;
}
