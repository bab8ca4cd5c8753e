import { z } from 'zod';
import { amount, readWith, wholeNumber } from '../../core/fields.ts';
import { signed } from '../../core/log.ts';
import { object } from '../../core/saved.ts';
import { diceName, parseDice, plainSigns } from '../dice/notation.ts';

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
export type DamageType = keyof typeof TYPES;
export const DAMAGE_TYPES = Object.keys(TYPES) as DamageType[];

const MOST_TIMES = 1000;
const LEAST_DIVISOR = 0.01;
const MOST_DIVISOR = 1000;

export const damageSchema = object({
  dice: wholeNumber(0, 100),
  /** Of each die, if not six. */
  sides: z.literal(4).optional(),
  adds: z.int(),
  /** What the roll is multiplied by, and what DR is divided by, where that is not 1. */
  times: wholeNumber(2, MOST_TIMES).optional(),
  divisor: amount(LEAST_DIVISOR, MOST_DIVISOR).optional(),
  type: z.enum(DAMAGE_TYPES),
});
export type Damage = z.infer<typeof damageSchema>;

export const describeDamage = ({ dice, sides, adds, times, divisor, type }: Damage): string =>
  [
    dice === 0 ? adds : `${diceName(dice, sides)}${adds ? signed(adds) : ''}`,
    times ? `x${times}` : '',
    divisor ? `(${divisor})` : '',
    ` ${type}`,
  ].join('');

/** By its name or its short form. */
export const damageTypeNamed = (word: string): DamageType | undefined =>
  DAMAGE_TYPES.find((each) => each === word || TYPES[each].short === word);

/** Reads `1d+2 cutting`, `2d(2) pi`, `6dx2 cr` or `1 corrosion`. Returns the cause if it cannot. */
export function parseDamage(text: string): Damage | string {
  const [, notation = '', divided = '1', word = ''] =
    /^(.*?)\s*(?:\(\s*(\d*[.,]?\d+)\s*\)\s*)?((?:(?:small|large|huge) )?(?!d)[a-z]{2,}[+-]*)$/.exec(
      plainSigns(text.slice(0, 200)).trim().toLowerCase().slice(0, 80),
    ) ?? [];
  const type = damageTypeNamed(word);
  if (!type) return `Write damage as dice and a type, such as 1d+2 cutting. The types are ${DAMAGE_TYPES.join(', ')}.`;
  const divisor = Number(divided.replace(',', '.'));
  if (divisor < LEAST_DIVISOR || divisor > MOST_DIVISOR)
    return `An armour divisor is from ${LEAST_DIVISOR} to ${MOST_DIVISOR}.`;
  const kind = { ...(divisor !== 1 && { divisor }), type };
  if (/^\d{1,4}$/.test(notation)) return { dice: 0, adds: Number(notation), ...kind };
  const dice = parseDice(notation);
  if (typeof dice === 'string') return dice;
  const { count, sides, adds, times } = dice;
  if (sides !== 6) return 'Damage takes six-sided dice, such as 2d-1.';
  if (Math.abs(adds) > 9999) return 'Damage adds or takes away at most 9999.';
  if (times < 1 || times > MOST_TIMES) return `Damage is multiplied by 1 to ${MOST_TIMES}.`;
  return { dice: count, adds, ...(times > 1 && { times }), ...kind };
}

export const damageField = readWith<Damage>(parseDamage, '1d+2 cutting', '2d(2) pi', '2dx2 cr', '4 imp');

/** What damage comes to before armour, given what its dice show. Only crushing can come to nothing. */
export const basicDamage = ({ adds, times = 1, type }: Damage, shown: number): number =>
  Math.max(type === 'crushing' ? 0 : 1, (shown + adds) * times);

/** Damage that was checked when it was typed. */
export function damageOf(text: string): Damage {
  const damage = parseDamage(text);
  if (typeof damage === 'string') throw new Error(damage);
  return damage;
}

export const woundingOf = (type: DamageType): number => TYPES[type].wounding;

export const pierces = ({ type }: Damage): boolean => /cutting|impaling|piercing/.test(type);

export const isPiercing = (type: DamageType): boolean => type.endsWith('piercing');
export const isPointed = (type: DamageType): boolean => type === 'impaling' || isPiercing(type);
