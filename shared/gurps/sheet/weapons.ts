// B9: the attacks on a sheet.
import { z } from 'zod';
import { amount, oneLine, readWith, wholeNumber } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import { describeDamage, parseDamage, type Damage } from '../body/damage.ts';
import { MOST_DICE } from '../dice/notation.ts';
import { defenceBonus, foldName, type HasTraits, type Levels } from './traits.ts';

export const MOST_RANGE_YD = 100_000;

export const skillLevelField = wholeNumber(-LIMITS.score, LIMITS.score);

export const attackFields = z.strictObject({
  name: oneLine(LIMITS.traitNameLength),
  level: skillLevelField,
  damage: readWith<Damage>(parseDamage, '1d+2 cutting').transform(describeDamage),
  /** One of these two is null. */
  reach: amount(0, 100).nullish(),
  range: amount(1, MOST_RANGE_YD).nullish(),
  /** Null if it cannot parry. */
  parry: skillLevelField.nullish(),
  /** Its further parries in a turn are easier. */
  fencing: z.boolean('must be true or false').optional(),
  iron: z.boolean('must be true or false').optional(),
});

export type AttackFields = z.infer<typeof attackFields>;
export type Attack = Required<AttackFields>;

/** The part of a sheet that its attacks come from. */
interface Fighter extends HasTraits {
  st: number;
  dx: number;
  attacks: Attack[];
}

/** B4: the Parry or Block that a skill gives. */
export const defenceFrom = (skill: number, sheet: HasTraits): number => Math.floor(skill / 2) + 3 + defenceBonus(sheet);

export function completeAttack(fields: AttackFields, sheet: HasTraits): Attack {
  const { name, level, damage, reach, range = null, iron = false } = fields;
  const { parry = defenceFrom(level, sheet), fencing = false } = fields;
  return range === null
    ? { name, level, damage, reach: reach ?? 1, range, parry, fencing, iron }
    : { name, level, damage, reach: null, range, parry: null, fencing: false, iron };
}

/** The dice and adds of thrust at ST 50, 55 and so on to 95. */
const GREAT_THRUST = [
  [5, 2],
  [6, 0],
  [7, -1],
  [7, 1],
  [8, 0],
  [8, 2],
  [9, 0],
  [9, 2],
  [10, 0],
  [10, 2],
] as const;

function thrustDice(st: number): readonly [dice: number, adds: number] {
  if (st >= 50) return GREAT_THRUST[Math.floor(st / 5) - 10] ?? [Math.min(MOST_DICE, Math.floor(st / 10) + 1), 0];
  const steps = Math.floor((Math.max(1, st) - 11) / 2);
  return steps < 0 ? [1, steps - 1] : [1 + Math.floor(steps / 4), (steps % 4) - 1];
}

/** Thrust for a ST. */
export function thrustOf(st: number, bonus = 0): Damage {
  const [dice, adds] = thrustDice(st);
  return { dice, adds: adds + bonus, type: 'crushing' };
}

export const punchOf = (sheet: Fighter): Attack =>
  completeAttack({ name: 'Punch', level: sheet.dx, damage: describeDamage(thrustOf(sheet.st, -1)) }, sheet);

/** A sheet with no melee attack can still punch. */
export const attacksOf = (sheet: Fighter): Attack[] =>
  sheet.attacks.some(({ range }) => range === null) ? sheet.attacks : [...sheet.attacks, punchOf(sheet)];

export const bestOf = (scores: (number | null)[]): number | null =>
  scores.reduce((best, score) => (score !== null && (best === null || score > best) ? score : best), null);

export const parryOf = (sheet: Fighter): number | null => bestOf(attacksOf(sheet).map(({ parry }) => parry));

/** The Block of a sheet that does not give one. */
export const usualBlock = (sheet: HasTraits & { skills: Levels }): number | null =>
  bestOf(
    Object.entries(sheet.skills).map(([skill, level]) =>
      /^shield\b/.test(foldName(skill)) ? defenceFrom(level, sheet) : null,
    ),
  );

export const describeAttack = ({ level, damage, reach, range, parry, fencing, iron }: Attack): string =>
  [
    level,
    damage,
    range === null ? `reach ${reach}` : `range ${range}`,
    ...(parry === null ? [] : [`Parry ${parry}${fencing ? ' (fencing)' : ''}`]),
    ...(iron ? ['iron'] : []),
  ].join(', ');
