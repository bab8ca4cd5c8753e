// M1: what a character can be built from, with its price and a word on what it is.
import type { SkillKind } from '../../gurps/sheet/sheet.ts';
import { INITIATION } from '../../rules/lorn/tables.ts';

export interface Advantage {
  name: string;
  /** The price at each level, from 1. */
  prices: number[];
  /** What each level past the listed ones adds. */
  further?: number;
  about: string;
  /** The rule set that it belongs to. */
  needs?: 'limbo' | 'turning' | 'lorn';
}

export const ADVANTAGES: Advantage[] = [
  {
    name: 'Anarch',
    prices: [10],
    needs: 'limbo',
    about: 'Unharmed by raw Limbo, and holds it by Will without concentrating.',
  },
  { name: 'Turn Undead', prices: [5], further: 5, needs: 'turning', about: 'Each level adds 1 to IQ for turning.' },
  { name: 'Luck', prices: [15, 30], about: 'Two more rolls after a poor one, once an hour of play for each level.' },
  {
    name: 'Magery',
    prices: [15, 25, 35],
    further: 10,
    needs: 'lorn',
    about: 'Needed for Acarian spells, and +1 to them a level. Also called Magical Aptitude.',
  },
  {
    name: 'Increased Threshold',
    prices: [5],
    further: 5,
    needs: 'lorn',
    about: '+5 to the threshold a level. It can be raised in play.',
  },
  {
    name: 'Rapid Recovery',
    prices: [5],
    further: 5,
    needs: 'lorn',
    about: '2 more off the tally each night, a level. It can be raised in play.',
  },
  {
    name: 'Safer Threshold',
    prices: [15, 30],
    needs: 'lorn',
    about: 'Calamities worsen for each 10, or 20, over the threshold, not each 5. It can be raised in play.',
  },
  {
    name: 'Initiation',
    prices: INITIATION.slice(1).map(({ points }) => points),
    needs: 'lorn',
    about: 'A druid’s inborn bond with spirits, which one in a hundred has.',
  },
  {
    name: 'Eidetic Memory',
    prices: [30, 60],
    needs: 'lorn',
    about:
      '+2 to mental skills and +1 to spells a level. At 1 an IQ roll recalls a detail, and at 2 the table must remind you.',
  },
  { name: 'Language Talent', prices: [5, 15], needs: 'lorn', about: 'Points in languages count twice, or four times.' },
  {
    name: 'Literacy',
    prices: [10],
    needs: 'lorn',
    about: 'Needed to learn any writing. Each writing system is a skill of its own.',
  },
  { name: 'Combat Reflexes', prices: [15], about: '+1 to Dodge, Parry and Block, where the game works them out.' },
  { name: 'High Pain Threshold', prices: [10], about: 'No shock, and +3 against knockdown and to keep a spell.' },
  { name: 'Doesn’t Breathe', prices: [20], about: 'Needs no air.' },
  { name: 'Gills', prices: [10], about: 'Breathes water and soup.' },
  { name: 'Amphibious', prices: [10], about: 'Swims at full Move.' },
];

export interface Skill {
  name: string;
  kind: SkillKind;
  /** The trait without which it cannot be learned. */
  after?: string;
  about?: string;
}

export const SKILLS: Skill[] = [
  {
    name: 'Chaos Shaping',
    kind: 'Will/E',
    after: 'Anarch',
    about: 'An Anarch controls Limbo with this or Will, whichever is higher.',
  },
  { name: 'Acarian Lore', kind: 'IQ/VH', about: 'The theory and history of Acarian magic. It draws on ley lines.' },
  {
    name: 'Acarian Runes',
    kind: 'IQ/H',
    after: 'Literacy',
    about: 'Defaults to Acarian Lore-2. Spells need it at 12. Old or coded writing is read at -1 to -5 or worse.',
  },
  { name: 'Island Runes', kind: 'IQ/H', after: 'Literacy', about: 'The writing of the Grey Isles.' },
  {
    name: 'Writing',
    kind: 'IQ/A',
    after: 'Literacy',
    about: 'One skill for each language, such as Writing (Southland).',
  },
  { name: 'History', kind: 'IQ/A', about: 'One skill for each subject, such as History (Acarian).' },
  { name: 'Diagnosis', kind: 'IQ/H', about: 'Rolled before a healing ritual. Defaults to IQ-6.' },
  { name: 'Herbalist', kind: 'IQ/H', about: 'Lorn has no Physician or Surgery, so healers learn this.' },
  { name: 'Shield', kind: 'DX/E', about: 'Gives a Block.' },
];

/** Each language of Lorn, and the skill that reads it. */
export const LANGUAGES = new Map(
  Object.entries({
    Southland: 'Writing (Southland)',
    'Old Acarian': 'Acarian Runes',
    Brannic: 'Writing (Brannic)',
    Dwarvish: 'Writing (Dwarvish)',
    Druidic: 'Writing (Druidic)',
    Islander: 'Island Runes',
  }),
);

export const FLUENCY = [
  { level: 6, points: 0.5, means: 'simple sentences' },
  { level: 8, points: 1, means: 'thick accent' },
  { level: 10, points: 2, means: 'fluent, with an accent' },
  { level: 12, points: 4, means: 'slight accent' },
  { level: 14, points: 6, means: 'like a native' },
];

/** Lorn's prices for scores from 6 to 18. */
export const LORN_PRICES = {
  mind: [-30, -20, -15, -10, 0, 10, 20, 30, 45, 60, 80, 100, 125],
  body: [-24, -16, -12, -8, 0, 8, 16, 24, 36, 48, 64, 80, 100],
};
