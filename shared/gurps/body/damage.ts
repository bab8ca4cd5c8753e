import { z } from 'zod';
import { wholeNumber } from '../../core/fields.ts';
import { signed } from '../../core/log.ts';
import { object } from '../../core/saved.ts';
import { diceName, parseDice } from '../dice/notation.ts';

/** Each type of damage: its short form on sheets, and what gets through DR is multiplied by. */
const TYPES = {
  crushing: { short: 'cr', wounding: 1 },
  burning: { short: 'burn', wounding: 1 },
  corrosion: { short: 'cor', wounding: 1 },
  toxic: { short: 'tox', wounding: 1 },
  cutting: { short: 'cut', wounding: 1.5 },
  impaling: { short: 'imp', wounding: 2 },
  'small piercing': { short: 'pi-', wounding: 0.5 },
  piercing: { short: 'pi', wounding: 1 },
  'large piercing': { short: 'pi+', wounding: 1.5 },
  'huge piercing': { short: 'pi++', wounding: 2 },
} as const;
type DamageType = keyof typeof TYPES;
export const DAMAGE_TYPES = Object.keys(TYPES) as DamageType[];

export const damageSchema = object({
  dice: wholeNumber(0, 100),
  /** Of each die, if not six. */
  sides: z.literal(4).optional(),
  adds: z.int(),
  type: z.enum(DAMAGE_TYPES),
});
export type Damage = z.infer<typeof damageSchema>;

export const describeDamage = ({ dice, sides, adds, type }: Damage): string =>
  dice === 0 ? `${adds} ${type}` : `${diceName(dice, sides)}${adds ? signed(adds) : ''} ${type}`;

/** Reads `1d+2 cutting`, `2d-1 imp` or `1 corrosion`. Returns the cause if it cannot. */
export function parseDamage(text: string): Damage | string {
  const [, notation = '', word] =
    /^(.*?)\s*((?:(?:small|large|huge) )?(?!d)[a-z]{2,}[+-]*)$/.exec(text.trim().toLowerCase().slice(0, 80)) ?? [];
  const type = DAMAGE_TYPES.find((each) => each === word || TYPES[each].short === word);
  if (!type) return `Write damage as dice and a type, such as 1d+2 cutting. The types are ${DAMAGE_TYPES.join(', ')}.`;
  if (/^\d{1,4}$/.test(notation)) return { dice: 0, adds: Number(notation), type };
  const dice = parseDice(notation);
  if (typeof dice === 'string') return dice;
  if (dice.sides !== 6 || dice.times !== 1) return 'Damage takes plain six-sided dice, such as 2d-1.';
  if (Math.abs(dice.adds) > 9999) return 'Damage adds or takes away at most 9999.';
  return { dice: dice.count, adds: dice.adds, type };
}

/** Damage that was checked when it was typed. */
export function damageOf(text: string): Damage {
  const damage = parseDamage(text);
  if (typeof damage === 'string') throw new Error(damage);
  return damage;
}

export const woundingOf = (type: DamageType): number => TYPES[type].wounding;

export const pierces = ({ type }: Damage): boolean => /cutting|impaling|piercing/.test(type);

/** B6: the injury that basic damage does through DR. */
export const injuryFrom = (basic: number, type: DamageType, dr: number): number =>
  basic > dr ? Math.max(1, Math.floor((basic - dr) * woundingOf(type))) : 0;
