// B9: the attacks on a sheet.
import { z } from 'zod';
import { amount, oneLine, tagged, wholeNumber } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import { damageField, describeDamage, type Damage } from '../body/damage.ts';
import { MOST_DICE } from '../dice/notation.ts';
import { defenceBonus, foldName, type HasTraits, type Levels } from './traits.ts';

export const MOST_RANGE_YD = 100_000;

export const skillLevelField = wholeNumber(-LIMITS.score, LIMITS.score);

export const attackFields = z.strictObject({
  name: oneLine(LIMITS.traitNameLength),
  level: skillLevelField,
  /** Null if the game cannot work it out. */
  damage: damageField.transform(describeDamage).nullable(),
  /** What the log tells the GM to judge when it hits. */
  note: oneLine(LIMITS.traitNameLength).optional(),
  /** One of these two is null. */
  reach: amount(0, 100).nullish(),
  range: amount(1, MOST_RANGE_YD).nullish(),
  /** Null if it cannot parry. */
  parry: skillLevelField.nullish(),
  /** Its further parries in a turn are easier. */
  fencing: z.boolean('must be true or false').optional(),
  /** It cannot parry after it has attacked. */
  unbalanced: z.boolean('must be true or false').optional(),
  iron: z.boolean('must be true or false').optional(),
  /** The rest are for a ranged attack. From this many yards, its damage is halved. */
  halfDamage: amount(0, MOST_RANGE_YD).optional(),
  accuracy: wholeNumber(0, LIMITS.modifier).optional(),
  /** The Ready maneuvers that it needs once its shots, or its one shot, are spent. */
  reload: wholeNumber(0, LIMITS.points).optional(),
  shots: wholeNumber(1, LIMITS.points).optional(),
  /** The thing that each shot uses up, at a table that counts them. */
  ammunition: oneLine(LIMITS.nameLength).optional(),
  bulk: wholeNumber(-LIMITS.modifier, 0).optional(),
});

export type AttackFields = z.infer<typeof attackFields>;
/** The fields that few attacks have are left out where they would say nothing. */
export type Attack = AttackFields & Required<Pick<AttackFields, 'reach' | 'range' | 'parry' | 'fencing' | 'iron'>>;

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
  const { note, unbalanced, halfDamage, accuracy, reload, shots, bulk, ammunition } = fields;
  const rare = range === null ? { note, unbalanced } : { note, halfDamage, accuracy, reload, shots, bulk, ammunition };
  const given = Object.fromEntries(Object.entries(rare).filter(([, value]) => value));
  return range === null
    ? { name, level, damage, reach: reach ?? 1, range, parry, fencing, iron, ...given }
    : { name, level, damage, reach: null, range, parry: null, fencing: false, iron, ...given };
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

/** Whether it is for melee, with damage that the game can roll. */
export const isPlainMelee = ({ range, damage }: Attack): boolean => range === null && damage !== null;

/** A sheet with no such attack can still punch. */
export const attacksOf = (sheet: Fighter): Attack[] =>
  sheet.attacks.some(isPlainMelee) ? sheet.attacks : [...sheet.attacks, punchOf(sheet)];

/** Those of that name, or all if none is wanted. */
export const attacksNamed = (sheet: Fighter, wanted?: string): Attack[] =>
  attacksOf(sheet).filter(({ name }) => wanted === undefined || foldName(name) === foldName(wanted));

export const attackName = tagged('attack', z.string().max(LIMITS.traitNameLength));

export const bestOf = (scores: (number | null)[]): number | null =>
  scores.reduce((best, score) => (score !== null && (best === null || score > best) ? score : best), null);

export const parryOf = (sheet: Fighter): number | null => bestOf(attacksOf(sheet).map(({ parry }) => parry));

export const shieldSkill = ({ skills }: { skills: Levels }): number | null =>
  bestOf(Object.entries(skills).map(([skill, level]) => (/^shield\b/.test(foldName(skill)) ? level : null)));

/** The Block of a sheet that does not give one. */
export function usualBlock(sheet: HasTraits & { skills: Levels }): number | null {
  const skill = shieldSkill(sheet);
  return skill === null ? null : defenceFrom(skill, sheet);
}

export const describeHarm = ({ damage, note }: Attack): string =>
  [damage, note].filter(Boolean).join(' ') || 'as the GM says';

export function describeAttack(attack: Attack): string {
  const {
    level,
    reach,
    range,
    halfDamage,
    accuracy,
    reload,
    shots = 1,
    bulk,
    parry,
    fencing,
    unbalanced,
    iron,
  } = attack;
  return [
    String(level),
    describeHarm(attack),
    range === null ? `reach ${reach}` : `range ${halfDamage ? `${halfDamage}/` : ''}${range}`,
    accuracy && `Acc ${accuracy}`,
    reload && `shots ${shots}(${reload})`,
    bulk && `Bulk ${bulk}`,
    parry !== null && `Parry ${parry}${fencing ? ' (fencing)' : ''}${unbalanced ? ' (unbalanced)' : ''}`,
    iron && 'iron',
  ]
    .filter(Boolean)
    .join(', ');
}
