import { z } from 'zod';
import { amount, duration, oneOf } from '../../core/fields.ts';
import { object } from '../../core/saved.ts';
import { damageSchema, describeDamage } from '../../gurps/body/damage.ts';
import { ELEMENTS } from '../../gurps/context.ts';

export const SUBSTANCES = [...ELEMENTS, 'soup'] as const;
export type Substance = (typeof SUBSTANCES)[number];

export const GROUNDS = [...SUBSTANCES, 'none'] as const;
export type Ground = (typeof GROUNDS)[number];

const BREATHS = ['anyone', 'water-breathers', 'nobody'] as const;

const dose = z.union([z.enum(['fatigue', 'cough']), damageSchema]);
export type Dose = z.infer<typeof dose>;

export const describeDose = (dose: Dose): string =>
  dose === 'cough' ? 'HT roll or cough' : dose === 'fatigue' ? '1 FP of cold' : describeDamage(dose);

/** What a substance does to a creature that is in it. */
export const mediumSchema = object({
  breath: oneOf(BREATHS),
  harm: object({ everySeconds: duration(1, 3600), effect: dose }).nullable(),
  hazeYd: z
    .union([amount(0.1, 1000), z.enum(['clear', 'blocked'])], 'must be yards from 0.1 to 1000, "clear" or "blocked"')
    .describe('the yards of it that cost -1 to Vision'),
  move: z
    .union([amount(0.01, 100), z.enum(['full', 'swim'])], 'must be yards a second from 0.01 to 100, "full" or "swim"')
    .describe('yards a second'),
});
export type Medium = z.infer<typeof mediumSchema>;

const burning = (dice: number, adds: number): Medium['harm'] => ({
  everySeconds: 1,
  effect: { dice, adds, type: 'burning' },
});

const CHOKING: Medium = { breath: 'anyone', harm: { everySeconds: 10, effect: 'cough' }, hazeYd: 1, move: 'full' };

/** L3, until the GM changes it. */
export const MEDIA: Record<Substance, Medium> = {
  air: { breath: 'anyone', harm: null, hazeYd: 'clear', move: 'full' },
  earth: { breath: 'nobody', harm: null, hazeYd: 'blocked', move: 0.1 },
  fire: { breath: 'nobody', harm: burning(1, -1), hazeYd: 2, move: 'full' },
  water: { breath: 'water-breathers', harm: null, hazeYd: 5, move: 'swim' },
  dust: CHOKING,
  magma: { breath: 'nobody', harm: burning(3, 0), hazeYd: 'blocked', move: 1 },
  mud: { breath: 'nobody', harm: null, hazeYd: 'blocked', move: 1 },
  ice: { breath: 'nobody', harm: { everySeconds: 60, effect: 'fatigue' }, hazeYd: 1, move: 0.1 },
  smoke: CHOKING,
  soup: {
    breath: 'water-breathers',
    harm: { everySeconds: 10, effect: { dice: 0, adds: 1, type: 'corrosion' } },
    hazeYd: 2,
    move: 'swim',
  },
};

/** A row of L3 in a few words. */
export function summaryOf({ breath, harm, hazeYd, move }: Medium): string {
  const parts = [
    harm && `${describeDose(harm.effect)} /${harm.everySeconds === 1 ? '' : `${harm.everySeconds} `}s`,
    breath !== 'anyone' && (breath === 'nobody' ? 'no air' : 'gills only'),
    hazeYd !== 'clear' && (hazeYd === 'blocked' ? 'no sight' : `Vision -1 per ${hazeYd} yd`),
    move !== 'full' && (move === 'swim' ? 'swim' : `${move} yd/s`),
  ];
  return parts.filter(Boolean).join(', ') || 'safe';
}

/** The command that gives a substance those effects. */
export const mediumCommand = (substance: Substance, { harm, ...row }: Medium) => ({
  do: 'medium' as const,
  substance,
  ...row,
  harm: harm === null ? 'none' : typeof harm.effect === 'string' ? harm.effect : describeDamage(harm.effect),
  everySeconds: harm?.everySeconds ?? 1,
});
