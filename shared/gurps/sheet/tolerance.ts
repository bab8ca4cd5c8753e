// B12: Injury Tolerance, however a sheet spells it.
import { cachedFor } from '../../core/cache.ts';
import { foldName, type Levels } from './traits.ts';

export const TOLERANCES = ['Unliving', 'Homogenous', 'Diffuse', 'No Brain', 'No Vitals', 'No Eyes', 'No Neck'] as const;
export type Tolerance = (typeof TOLERANCES)[number];

export const toleranceTrait = (kind: Tolerance): string => `Injury Tolerance (${kind})`;

export const isInjuryTolerance = (trait: string): boolean => foldName(trait).startsWith('injury tolerance');

const folded = (text: string): string => foldName(text).replace('homogeneous', 'homogenous');

/** The kinds that some text names. */
export const tolerancesIn = (text: string): Tolerance[] =>
  TOLERANCES.filter((kind) => new RegExp(String.raw`\b${kind}\b`, 'i').test(folded(text)));

/** The kinds that a trait gives: those in the brackets of Injury Tolerance, or the one that it is named after. */
export const tolerancesOfTrait = (trait: string): Tolerance[] =>
  isInjuryTolerance(trait) ? tolerancesIn(trait) : TOLERANCES.filter((kind) => foldName(kind) === folded(trait));

export const tolerancesOf = cachedFor(
  (traits: Levels): Set<Tolerance> =>
    new Set(Object.entries(traits).flatMap(([trait, level]) => (level > 0 ? tolerancesOfTrait(trait) : []))),
);
