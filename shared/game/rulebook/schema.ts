import { z } from 'zod';
import { oneOf, wholeNumber, word } from '../../core/fields.ts';
import { SUBSTANCES } from '../../rules/limbo/substances.ts';
import { REGIONS } from '../../rules/lorn/tables.ts';
import { SETTINGS } from './index.ts';
import type { Rulings } from './rule.ts';

const settingFields = Object.fromEntries(
  SETTINGS.map(({ key, range }) => [key, range ? wholeNumber(...range) : z.boolean('must be true or false')]),
) as unknown as { [Key in Exclude<keyof Rulings, 'raw' | 'media' | 'region'>]: z.ZodType<Rulings[Key], Rulings[Key]> };

/** Every ruling that is a number, a switch or a choice. */
export const rulingFields = z.strictObject({
  ...settingFields,
  raw: oneOf(SUBSTANCES).nullable(),
  region: word(REGIONS),
});
