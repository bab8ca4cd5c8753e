// The tables of "Turning Undead".
import type { UndeadType } from '../../gurps/sheet/sheet.ts';

export const TURNING_RULINGS = {
  /** Whether this rule set is in use. */
  turning: false,
  turningYd: 10,
  turningSeconds: 60,
  followYd: 3,
  cornerYd: 2,
  phobiaPenalty: 2,
};
export type TurningRulings = typeof TURNING_RULINGS;

/** What each type resists with, in place of its IQ. A dracolich keeps the IQ of the dragon that it was. */
export const EQUIVALENTS: Record<UndeadType, number | null> = {
  skeleton: 8,
  zombie: 9,
  heucuva: 10,
  ghoul: 11,
  shadow: 11,
  'ju-ju': 11,
  mummy: 12,
  wight: 13,
  ghast: 14,
  wraith: 14,
  ghost: 15,
  spectre: 16,
  vampire: 18,
  lich: 20,
  dracolich: null,
};

/** That many dice of undead, of up to that equivalent, are disintegrated. */
export interface Smiting {
  dice: number;
  limit: number;
}

export interface Row {
  /** The lowest difference that reaches it. */
  from: number;
  conduct: 'approach' | 'follow' | 'leave' | 'flee';
  penalty?: number;
  choices?: Smiting[];
  /** Survivors of at least this equivalent take 2d. */
  hurtsFrom?: number;
}

const smitings = (...pairs: [dice: number, limit: number][]): Smiting[] =>
  pairs.map(([dice, limit]) => ({ dice, limit }));

const TABLE = {
  '0-1': { from: 0, conduct: 'approach', penalty: -2 },
  '2-3': { from: 2, conduct: 'approach', penalty: -4 },
  '4-5': { from: 4, conduct: 'follow' },
  '6-8': { from: 6, conduct: 'leave' },
  '9-10': { from: 9, conduct: 'flee', choices: smitings([1, 10]) },
  '11-14': { from: 11, conduct: 'flee', choices: smitings([1, 12], [2, 10]) },
  '15-20': { from: 15, conduct: 'flee', choices: smitings([1, 15], [2, 12], [3, 10]) },
  '21-30': { from: 21, conduct: 'flee', choices: smitings([2, 15], [2, 12], [3, 10]), hurtsFrom: 16 },
} satisfies Record<string, Row>;
export type RowName = keyof typeof TABLE;
export const ROWS: Record<RowName, Row> = TABLE;
export const ROW_NAMES = Object.keys(TABLE) as RowName[];

export const rowFor = (difference: number): RowName | null =>
  ROW_NAMES.findLast((name) => difference >= ROWS[name].from) ?? null;

export const CRITICAL_CHOICES = smitings([1, 18], [3, 15]);
export const CRITICAL_BONUS = 4;
export const CRITICAL_WEAKENING = 5;

export type Mishap = { bonus: number } | { fit: 'faint' | 'terror'; phobia: 'Mild' | 'Severe' };

/** By the die, from 1. */
export const MISHAPS: Mishap[] = [
  { fit: 'faint', phobia: 'Mild' },
  { bonus: 4 },
  { bonus: 2 },
  { bonus: 2 },
  { bonus: 4 },
  { fit: 'terror', phobia: 'Severe' },
];

export const describeSmiting = ({ dice, limit }: Smiting): string => `${dice}d of up to ${limit}`;

export const describeConduct = ({ conduct, penalty }: Row): string =>
  ({ approach: `approach at ${penalty}`, follow: 'hang back and follow', leave: 'leave', flee: 'flee' })[conduct];

export function describeRow(row: Row): string {
  const { choices, hurtsFrom } = row;
  return [
    describeConduct(row),
    choices && `destroys ${choices.map(describeSmiting).join(', or ')}`,
    hurtsFrom && `2d damage from ${hurtsFrom} up`,
  ]
    .filter(Boolean)
    .join('; ');
}
