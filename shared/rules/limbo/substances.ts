import { describeDamage, type Damage } from '../../gurps/damage.ts';

export const SUBSTANCES = ['air', 'earth', 'fire', 'water', 'dust', 'magma', 'mud', 'ice', 'smoke', 'soup'] as const;
export type Substance = (typeof SUBSTANCES)[number];

export const GROUNDS = [...SUBSTANCES, 'none'] as const;
export type Ground = (typeof GROUNDS)[number];

type Dose = Damage | 'fatigue' | 'cough';

export const describeDose = (dose: Dose): string =>
  dose === 'cough' ? 'HT roll or cough' : dose === 'fatigue' ? '1 FP of cold' : describeDamage(dose);

/** What a substance does to a creature that is in it. */
export interface Medium {
  breath: 'anyone' | 'water-breathers' | 'nobody';
  harm: { everySeconds: number; effect: Dose } | null;
  /** The yards of it that cost -1 to Vision. */
  hazeYd: number | 'clear' | 'blocked';
  /** A number is yards a second. */
  move: 'full' | 'swim' | number;
}

const burning = (dice: number, adds: number): Medium['harm'] => ({
  everySeconds: 1,
  effect: { dice, adds, type: 'burning' },
});

const CHOKING: Medium = { breath: 'anyone', harm: { everySeconds: 10, effect: 'cough' }, hazeYd: 1, move: 'full' };

/** L3. */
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

const LOW_ROW = ['air', 'earth', 'fire', 'water', 'dust', 'magma'] as const;
const HIGH_ROW = ['mud', 'ice', 'smoke'] as const;

/** L1: the first die picks the half of the table, and the second the row. */
export const substanceFor = ([first, second]: readonly [number, number]): Substance =>
  (first <= 3 ? LOW_ROW[second - 1] : HIGH_ROW[second - 1]) ?? 'soup';
