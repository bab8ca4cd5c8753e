import { z } from 'zod';
import { given } from '../core/world.ts';
import { amount, decimal, name, oneOf, wholeNumber, word } from '../protocol/fields.ts';
import { LIMITS } from '../protocol/limits.ts';
import { attackFields, completeAttack, type Attack } from './weapons.ts';

/** Names to levels. Levels are final, as printed on a sheet. */
export type Levels = Record<string, number>;

export const UNDEAD_TYPES = [
  'skeleton',
  'zombie',
  'heucuva',
  'ghoul',
  'shadow',
  'ju-ju',
  'mummy',
  'wight',
  'ghast',
  'wraith',
  'ghost',
  'spectre',
  'vampire',
  'lich',
  'dracolich',
] as const;
export type UndeadType = (typeof UNDEAD_TYPES)[number];

export const ATTRIBUTES = { ST: 'st', DX: 'dx', IQ: 'iq', HT: 'ht', Will: 'will', Per: 'per' } as const;
export type Attribute = keyof typeof ATTRIBUTES;
export const ATTRIBUTE_NAMES = Object.keys(ATTRIBUTES) as [Attribute, ...Attribute[]];

export const DIFFICULTIES = ['E', 'A', 'H', 'VH'] as const;
export type SkillKind = `${Attribute}/${(typeof DIFFICULTIES)[number]}`;
export const SKILL_KINDS = ATTRIBUTE_NAMES.flatMap((each) =>
  DIFFICULTIES.map((hardness): SkillKind => `${each}/${hardness}`),
) as [SkillKind, ...SkillKind[]];

export interface Sheet {
  name: string;
  st: number;
  dx: number;
  iq: number;
  ht: number;
  will: number;
  per: number;
  hp: number;
  /** Null for a creature that never tires. */
  fp: number | null;
  dr: number;
  speed: number;
  move: number;
  /** Before any halving for injury or fatigue. */
  dodge: number;
  traits: Levels;
  skills: Levels;
  spells: Levels;
  attacks: Attack[];
  undead: UndeadType | null;
  /** Whom a priest serves. */
  god: string | null;
  languages: Levels;
  /** What the skills that the game does not know are learned as. */
  kinds: Record<string, SkillKind>;
  /** Which table its attributes are priced by. */
  costs: 'standard' | 'lorn';
}

const score = wholeNumber(0, LIMITS.score);
const points = wholeNumber(0, LIMITS.points);
const levels = <T extends z.ZodType>(level: T) =>
  z
    .record(z.string().trim().min(1).max(LIMITS.traitNameLength), level)
    .refine((all) => Object.keys(all).length <= LIMITS.sheetEntries, `must list at most ${LIMITS.sheetEntries}`);

/** What someone may type. A name is enough. */
export const sheetFields = z.strictObject({
  name,
  st: points.optional(),
  dx: score.optional(),
  iq: score.optional(),
  ht: score.optional(),
  will: score.optional(),
  per: score.optional(),
  hp: wholeNumber(1, LIMITS.points).optional(),
  fp: points.nullable().optional(),
  dr: points.optional(),
  speed: decimal(0, 100).optional(),
  move: wholeNumber(0, 1000).optional(),
  dodge: wholeNumber(0, 200).optional(),
  traits: levels(amount(0, LIMITS.points)).optional(),
  skills: levels(wholeNumber(-LIMITS.score, LIMITS.score)).optional(),
  spells: levels(wholeNumber(-LIMITS.score, LIMITS.score)).optional(),
  attacks: z
    .array(attackFields, 'must be a list')
    .max(LIMITS.attacks, `must list at most ${LIMITS.attacks}`)
    .optional(),
  undead: word(UNDEAD_TYPES).nullable().optional(),
  god: name.nullable().optional(),
  languages: levels(wholeNumber(0, LIMITS.score)).optional(),
  kinds: levels(oneOf(SKILL_KINDS)).optional(),
  costs: oneOf(['standard', 'lorn']).optional(),
});

export type SheetFields = z.infer<typeof sheetFields>;

/** B4: works out whatever was left unsaid. */
export function completeSheet(fields: SheetFields): Sheet {
  const { st = 10, dx = 10, iq = 10, ht = 10, will = iq, per = iq, hp = Math.max(1, st), fp = ht, dr = 0 } = fields;
  const { speed = (dx + ht) / 4, move = Math.floor(speed), dodge = Math.floor(speed) + 3 } = fields;
  const [traits, skills, spells] = [{ ...fields.traits }, { ...fields.skills }, { ...fields.spells }];
  const { name: called, undead = null, god = null } = fields;
  const attacks = (fields.attacks ?? []).map(completeAttack);
  return {
    name: called,
    st,
    dx,
    iq,
    ht,
    will,
    per,
    hp,
    fp,
    dr,
    speed,
    move,
    dodge,
    traits,
    skills,
    spells,
    attacks,
    undead,
    god,
    languages: { ...fields.languages },
    kinds: { ...fields.kinds },
    costs: fields.costs ?? 'standard',
  };
}

/** A character file says nothing of a god or of being undead, so those outlast a new sheet that leaves them out. */
export const renewedSheet = ({ god, undead }: Sheet, fields: SheetFields): Sheet =>
  completeSheet({ god, undead, ...given(fields) });
