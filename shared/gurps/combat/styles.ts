// B9, B13: the maneuvers that an attack can be made with, and the choices that come with it.
import { z } from 'zod';
import { oneOf, wholeNumber } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import { locationName } from '../body/locations.ts';
import { attackName } from '../sheet/weapons.ts';

export const STYLES = [
  'normal',
  'all-out',
  'all-out strong',
  'all-out double',
  'all-out feint',
  'rapid strike',
  'move and attack',
  'wild',
] as const;
export type Style = (typeof STYLES)[number];

interface StyleRules {
  label: string;
  /** How much of its Move the attacker may use. */
  moves: 'step' | 'half' | 'all';
  /** To hit, in melee. */
  bonus?: number;
  meleeOnly?: true;
  twice?: true;
  stance?: 'all-out attack' | 'move and attack';
}

const ALL_OUT = { moves: 'half', stance: 'all-out attack' } as const;

export const STYLE_RULES: Record<Style, StyleRules> = {
  normal: { label: 'Attack', moves: 'step' },
  'all-out': { ...ALL_OUT, label: 'All-Out Attack', bonus: 4 },
  'all-out strong': { ...ALL_OUT, label: 'All-Out Attack (Strong)', meleeOnly: true },
  'all-out double': { ...ALL_OUT, label: 'All-Out Attack (Double)', meleeOnly: true, twice: true },
  'all-out feint': { ...ALL_OUT, label: 'All-Out Attack (Feint)', meleeOnly: true },
  'rapid strike': { label: 'Rapid Strike', moves: 'step', bonus: -6, meleeOnly: true, twice: true },
  'move and attack': { label: 'Move and Attack', moves: 'all', bonus: -4, stance: 'move and attack' },
  wild: { label: 'Wild Swing', moves: 'all', bonus: -5 },
};

/** How an attack is made, whether by a command or by standing orders. */
export const tacticFields = z.strictObject({
  /** The name of one of the creature's attacks. Left out, it is the first that can be made. */
  with: attackName.optional(),
  style: oneOf(STYLES).optional(),
  location: locationName.optional().describe('such as skull, right arm or random'),
  deceptive: wholeNumber(0, LIMITS.modifier).optional().describe('the penalty to the defence'),
});
export type Tactics = z.infer<typeof tacticFields>;
