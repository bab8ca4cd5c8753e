// B12: the DR on a sheet, by location and by type of damage.
import { z } from 'zod';
import { oneOf, wholeNumber } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import { signed } from '../../core/log.ts';
import { DAMAGE_TYPES, damageTypeNamed, isPiercing, type DamageType } from '../body/damage.ts';
import { locationName, type HitLocation } from '../body/locations.ts';

const SKULL_DR = 2;

const byLocation = <T extends z.ZodType>(value: T) =>
  z
    .record(locationName, value, 'must be locations, each with its DR')
    .refine((all) => Object.keys(all).length <= LIMITS.locations, `must list at most ${LIMITS.locations}`);

/** A type of damage as people and sheets name it. */
export function armourTypeNamed(typed: string): DamageType | undefined {
  const word = typed.trim().toLowerCase();
  return /^(fire|heat|heat\/fire)$/.test(word) ? 'burning' : word === 'acid' ? 'corrosion' : damageTypeNamed(word);
}

const byType = z.preprocess(
  (typed: Partial<Record<DamageType, number>>) =>
    typeof typed === 'object' && typed !== null && !Array.isArray(typed)
      ? Object.fromEntries(Object.entries(typed).map(([type, value]) => [armourTypeNamed(type) ?? type, value]))
      : typed,
  z.partialRecord(
    oneOf(DAMAGE_TYPES),
    wholeNumber(-LIMITS.points, LIMITS.points),
    `must be types of damage, each with a number: ${DAMAGE_TYPES.join(', ')}`,
  ),
);

export const armourFields = z.strictObject({
  dr: wholeNumber(0, LIMITS.points),
  /** The whole DR of a location, by its name or its kind, where that is not the usual. */
  drAt: byLocation(wholeNumber(0, LIMITS.points)),
  /** What is added to DR against a type of damage. `piercing` stands for every size that is not named. */
  drAgainst: byType,
  /** The same, for the locations where it differs. */
  drAgainstAt: byLocation(byType),
});
export type Armour = z.infer<typeof armourFields>;

/** The vitals lie under whatever covers the torso. */
function entryFor<T>(entries: Record<string, T>, { name, id }: HitLocation): T | undefined {
  const key = [name, id, id === 'vitals' ? 'torso' : id].find((each) => Object.hasOwn(entries, each));
  return key === undefined ? undefined : entries[key];
}

export const usualDrAt = (dr: number, { id }: HitLocation): number => dr + (id === 'skull' ? SKULL_DR : 0);

export function drOf({ dr, drAt, drAgainst, drAgainstAt }: Armour, location: HitLocation, type?: DamageType): number {
  const against = entryFor(drAgainstAt, location) ?? drAgainst;
  const difference = type && (against[type] ?? (isPiercing(type) ? against.piercing : undefined));
  return Math.max(0, (entryFor(drAt, location) ?? usualDrAt(dr, location)) + (difference ?? 0));
}

/** What the one figure for DR does not tell, such as `skull 6` and `+10 against burning`. */
export function describeArmour({ drAt, drAgainst, drAgainstAt }: Armour): string[] {
  const against = (types: Armour['drAgainst']): string[] =>
    Object.entries(types).map(([type, difference]) => `${signed(difference)} against ${type}`);
  return [
    ...Object.entries(drAt).map((entry) => entry.join(' ')),
    ...against(drAgainst),
    ...Object.entries(drAgainstAt).map(
      ([location, types]) => `${location} ${against(types).join(' and ') || 'the same against all'}`,
    ),
  ];
}
