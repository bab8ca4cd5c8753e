// B9: the attacks on a sheet.
import { z } from 'zod';
import { amount, oneLine, readWith, wholeNumber } from '../protocol/fields.ts';
import { LIMITS } from '../protocol/limits.ts';
import { describeDamage, parseDamage, type Damage } from './damage.ts';
import type { Sheet } from './sheet.ts';
import { foldName } from './traits.ts';

export interface Attack {
  name: string;
  level: number;
  /** As `parseDamage` reads it. */
  damage: string;
  /** One of these two is null. */
  reach: number | null;
  range: number | null;
  /** Null if it cannot parry. */
  parry: number | null;
  /** Its further parries in a turn are easier. */
  fencing?: boolean;
  iron: boolean;
}

export const attackFields = z.strictObject({
  name: oneLine(LIMITS.traitNameLength),
  level: wholeNumber(-LIMITS.score, LIMITS.score),
  damage: readWith<Damage>(parseDamage).transform(describeDamage),
  reach: amount(0, 100).nullish(),
  range: amount(1, 100_000).nullish(),
  parry: wholeNumber(-LIMITS.score, LIMITS.score).nullish(),
  iron: z.boolean('must be true or false').optional(),
});

/** B4: Parry and Block. */
const defenceFrom = (skill: number): number => Math.floor(skill / 2) + 3;

export function completeAttack({
  name,
  level,
  damage,
  range = null,
  iron = false,
  ...rest
}: z.infer<typeof attackFields>): Attack {
  const { reach, parry = defenceFrom(level) } = rest;
  return range === null
    ? { name, level, damage, reach: reach ?? 1, range, parry, iron }
    : { name, level, damage, reach: null, range, parry: null, iron };
}

/** Thrust for a ST. */
export function thrustOf(st: number, adds = 0): Damage {
  const steps = Math.floor((Math.min(st, 800) - 11) / 2);
  return steps < 0
    ? { dice: 1, adds: steps - 1 + adds, type: 'crushing' }
    : { dice: 1 + Math.floor(steps / 4), adds: (steps % 4) - 1 + adds, type: 'crushing' };
}

/** A sheet with no melee attack can still punch. */
export const attacksOf = ({ attacks, dx, st }: Sheet): Attack[] =>
  attacks.some(({ range }) => range === null)
    ? attacks
    : [...attacks, completeAttack({ name: 'Punch', level: dx, damage: describeDamage(thrustOf(st, -1)) })];

const bestOf = (scores: (number | null)[]): number | null =>
  scores.reduce((best, score) => (score !== null && (best === null || score > best) ? score : best), null);

export const parryOf = (sheet: Sheet): number | null => bestOf(attacksOf(sheet).map(({ parry }) => parry));

export const blockOf = ({ skills }: Sheet): number | null =>
  bestOf(
    Object.entries(skills).map(([skill, level]) => (/^shield\b/.test(foldName(skill)) ? defenceFrom(level) : null)),
  );

export const describeAttack = ({ level, damage, reach, range, iron }: Attack): string =>
  `${level}, ${damage}, ${range === null ? `reach ${reach}` : `range ${range}`}${iron ? ', iron' : ''}`;
