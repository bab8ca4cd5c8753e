// Every rule and ruling in words, with the settings that belong to it. The Rulings page and docs/rules.md both show this.
import { z } from 'zod';
import { oneOf, wholeNumber, word } from '../../core/fields.ts';
import { SUBSTANCES } from '../../rules/limbo/substances.ts';
import { REGIONS } from '../../rules/lorn/tables.ts';
import { BASE_RULES } from './base.ts';
import { LIMBO_RULES } from './limbo.ts';
import { LORN_RULES } from './lorn.ts';
import type { Rule, Rulings, Setting } from './rule.ts';
import { TABLE_RULES } from './table.ts';
import { TURNING_RULES } from './turning.ts';

export const RULEBOOK: { title: string; switch?: Setting; rules: Rule[] }[] = [
  { title: 'Limbo', switch: { key: 'limbo', label: 'The Limbo rules are in use' }, rules: LIMBO_RULES },
  {
    title: 'Turning Undead',
    switch: { key: 'turning', label: 'The rules for turning undead are in use' },
    rules: TURNING_RULES,
  },
  { title: 'Lorn', switch: { key: 'lorn', label: 'The rules of Lorn are in use' }, rules: LORN_RULES },
  { title: 'The table', rules: TABLE_RULES },
  { title: 'Base GURPS', rules: BASE_RULES },
];

export const SETTINGS: Setting[] = RULEBOOK.flatMap((part) => [
  ...(part.switch ? [part.switch] : []),
  ...part.rules.flatMap(({ settings = [] }) => settings),
]);

const settingFields = Object.fromEntries(
  SETTINGS.map(({ key, label, range }) => [
    key,
    (range ? wholeNumber(...range) : z.boolean('must be true or false')).describe(label),
  ]),
) as unknown as { [Key in Setting['key']]: z.ZodType<Rulings[Key], Rulings[Key]> };

/** Every ruling that is a number, a switch or a choice. */
export const rulingFields = z.strictObject({
  ...settingFields,
  raw: oneOf(SUBSTANCES).nullable(),
  region: word(REGIONS),
});
