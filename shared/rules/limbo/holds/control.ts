import type { Sheet } from '../../../gurps/sheet/sheet.ts';
import { sizeYards } from '../../../gurps/size.ts';
import { hasTrait, levelOf } from '../../../gurps/sheet/traits.ts';
import { tierOf, type Tier } from '../terrain/features.ts';

export const isAnarch = (sheet: Pick<Sheet, 'traits'>): boolean => hasTrait(sheet, 'anarch');

/** What a creature can do with Limbo. */
export interface Control {
  label: 'IQ' | 'Will' | 'Chaos Shaping';
  score: number;
  radiusYd: number;
  tier: Tier;
}

export function controlOf(sheet: Pick<Sheet, 'iq' | 'will' | 'traits' | 'skills'>): Control {
  if (!isAnarch(sheet)) {
    return { label: 'IQ', score: sheet.iq, radiusYd: sizeYards(sheet.iq - 5), tier: tierOf(sheet.iq) };
  }
  const score = Math.max(sheet.will, levelOf(sheet.skills, 'chaos shaping') ?? 0);
  const label = score > sheet.will ? 'Chaos Shaping' : 'Will';
  return { label, score, radiusYd: sizeYards(score), tier: tierOf(score) };
}
