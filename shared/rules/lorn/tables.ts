// M4, M5, M8, M9: the tables of casting.
export const HINDRANCES = {
  'normal clothing': 0,
  'heavy clothing': -1,
  'soft leather armor': -1,
  'heavy leather armor': -2,
  'one hand free': -1,
  'no hands free': -3,
  'cannot move legs/body': -2,
  'soft voice': -2,
  'no voice': -4,
  'coughing/choking': -3,
} as const;
export type Hindrance = keyof typeof HINDRANCES;
export const HINDRANCE_NAMES = Object.keys(HINDRANCES) as Hindrance[];

/** The least shares of a spell's listed time that change its chance. */
export const TIME_SHARES = [0.25, 0.5, 1, 2, 4, 8];

/** Undefined if that is too hasty to try. */
export function timeModifier(rulings: LornRulings, seconds: number, listed: number): number | undefined {
  const { quarterTime, halfTime, doubleTime, fourfoldTime, eightfoldTime } = rulings;
  const step = TIME_SHARES.findLastIndex((share) => seconds >= share * listed);
  return [-quarterTime, -halfTime, 0, doubleTime, fourfoldTime, eightfoldTime][step];
}

/** What an effective skill adds to the cost of casting and of maintaining. */
export const energyShift = (skill: number): number =>
  skill <= 10 ? 2 : skill <= 12 ? 1 : skill <= 16 ? 0 : skill <= 21 ? -1 : -2;

export const REGIONS = ['north', 'middle', 'south'] as const;
export type PartOfLorn = (typeof REGIONS)[number];

export const INITIATION = [
  { points: 0, gives: 'Rituals at -5', traits: {} },
  { points: 5, gives: 'Rituals at -3, and senses spirits', traits: {} },
  { points: 15, gives: 'Rituals at no penalty, and ±2 to reactions', traits: {} },
  { points: 40, gives: 'Commands spirits, ±3 to reactions, and Empathy', traits: { Empathy: 1 } },
  { points: 70, gives: 'Intuition', traits: { Intuition: 1 } },
  { points: 100, gives: 'Danger Sense, and Charisma', traits: { 'Danger Sense': 1, Charisma: 1 } },
  { points: 130, gives: 'A second level of Charisma', traits: { Charisma: 2 } },
] satisfies { points: number; gives: string; traits: Record<string, number | undefined> }[];

export const ritualModifier = (initiation: number): number => (initiation >= 2 ? 0 : initiation >= 1 ? -3 : -5);

export const LORN_RULINGS = {
  /** Whether this rule set is in use. */
  lorn: false,
  region: 'middle' as PartOfLorn,
  threshold: 30,
  recovery: 5,
  quarterTime: 4,
  halfTime: 2,
  doubleTime: 1,
  fourfoldTime: 2,
  eightfoldTime: 3,
  shimmerPenalty: 4,
  stillPenalty: 8,
  shimmerYd: 30,
  northPenalty: 2,
  leyYd: 3,
  leySeconds: 60,
  senseYd: 50,
};
export type LornRulings = typeof LORN_RULINGS;
