import { z } from 'zod';
import { amount, decimal, name, oneLine, oneOf, tagged, wholeNumber, word } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import { list } from '../../core/saved.ts';
import { bodyField } from '../body/locations.ts';
import { armourFields } from './armour.ts';
import { defenceBonus, foldName, plainName } from './traits.ts';
import { attackFields, completeAttack, skillLevelField, usualBlock, type Attack } from './weapons.ts';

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

/** The type of undead that a name suggests, as `Old Lich` does. */
export function undeadSuggestedBy(called: string): UndeadType | undefined {
  const words = ` ${foldName(called)
    .replace('specter', 'spectre')
    .replace('juju', 'ju-ju')
    .replaceAll(/[^\p{L}-]+/gu, ' ')} `;
  return UNDEAD_TYPES.findLast((type) => words.includes(` ${type} `) || words.includes(` ${type}s `));
}

export const ATTRIBUTES = { ST: 'st', DX: 'dx', IQ: 'iq', HT: 'ht', Will: 'will', Per: 'per' } as const;
export type Attribute = keyof typeof ATTRIBUTES;
export const ATTRIBUTE_NAMES = Object.keys(ATTRIBUTES) as Attribute[];

/** The plain numbers of a sheet, and what each is called. */
export const SCORE_NAMES = {
  st: 'ST',
  dx: 'DX',
  iq: 'IQ',
  ht: 'HT',
  will: 'Will',
  per: 'Per',
  hp: 'HP',
  fp: 'FP',
  dr: 'DR',
  sm: 'SM',
  speed: 'Speed',
  move: 'Move',
  dodge: 'Dodge',
  block: 'Block',
} as const;
export type Score = keyof typeof SCORE_NAMES;

/** Those that follow from the rest of a sheet unless it gives them. */
export const DERIVED = ['will', 'per', 'hp', 'fp', 'speed', 'move', 'dodge', 'block'] as const;

export const DIFFICULTIES = ['E', 'A', 'H', 'VH'] as const;
export type SkillKind = `${Attribute}/${(typeof DIFFICULTIES)[number]}`;
export const SKILL_KINDS = ATTRIBUTE_NAMES.flatMap((each) =>
  DIFFICULTIES.map((hardness): SkillKind => `${each}/${hardness}`),
);

/** A character as it is written down, wherever it came from. */
export interface Stats extends Required<Omit<z.infer<typeof statFields>, 'attacks'>> {
  attacks: Attack[];
}

export interface Sheet extends Stats {
  /** The file that it was last imported from, which tells what has changed in play, and the file's own point total. */
  imported: { stats: Stats; points: number | null } | null;
}

export const MOST_OF_A_THING = 1_000_000;

const score = wholeNumber(0, LIMITS.score);
const points = wholeNumber(0, LIMITS.points);
const entryName = z.string().trim().max(LIMITS.traitNameLength).refine(plainName);
/** They are counted before any is read, so that too many are refused quickly. */
const levels = <T extends z.ZodType>(level: T) =>
  z.preprocess(
    (all: Record<string, z.input<T>>, context) => {
      if (Object.keys(Object(all) as object).length > LIMITS.sheetEntries)
        context.addIssue(`must list at most ${LIMITS.sheetEntries}`);
      return all;
    },
    z.record(entryName, level, {
      error: ({ code }) =>
        code === 'invalid_key'
          ? `must be a name of 1 to ${LIMITS.traitNameLength} characters`
          : 'must be names with levels',
    }),
  );

const spellText = z
  .union([z.string(), z.number()], 'must be text')
  .transform(String)
  .pipe(oneLine(LIMITS.traitNameLength));

/** A spell as a sheet prints it, in any words. What is left out is unknown, but for `maintain`, which is then none. */
const spellTermFields = z
  .strictObject({ cost: spellText, maintain: spellText, time: spellText, duration: spellText })
  .partial();
export type SpellTerms = z.infer<typeof spellTermFields>;

/** What someone may type. A name is enough. */
export const statFields = z
  .strictObject({
    name,
    st: points,
    dx: score,
    iq: score,
    ht: score,
    will: score,
    per: score,
    hp: wholeNumber(1, LIMITS.points),
    /** Null for a creature that never tires. */
    fp: points.nullable(),
    ...armourFields.shape,
    /** Size Modifier. */
    sm: wholeNumber(-LIMITS.modifier, LIMITS.modifier),
    /** Null for a human's. */
    body: bodyField.nullable(),
    speed: decimal(0, 100),
    move: wholeNumber(0, 1000),
    /** Before any halving for injury or fatigue. */
    dodge: wholeNumber(0, 200),
    /** Null if it cannot block. */
    block: wholeNumber(-LIMITS.score, 200).nullable(),
    traits: levels(amount(0, LIMITS.points)),
    skills: levels(skillLevelField),
    spells: levels(skillLevelField),
    spellTerms: levels(spellTermFields),
    /** What its caster has said that a spell does, in the words of the table's effects. */
    spellEffects: levels(oneLine(LIMITS.traitNameLength)),
    /** What it arrives with, and how many of each. */
    equipment: levels(wholeNumber(1, MOST_OF_A_THING)),
    attacks: list(attackFields, LIMITS.attacks),
    undead: word(UNDEAD_TYPES).nullable(),
    /** Whom a priest serves. */
    god: name.nullable(),
    languages: levels(wholeNumber(0, LIMITS.score)),
    /** What the skills that the game does not know are learned as. */
    kinds: levels(oneOf(SKILL_KINDS)),
    /** Which table its attributes are priced by. */
    costs: oneOf(['standard', 'lorn']),
  })
  .partial()
  .extend({ name });

export const sheetFields = tagged(
  'sheet',
  statFields.extend({
    /** Without `stats`, the sheet is itself fresh from the file. */
    imported: z
      .strictObject({ stats: statFields.optional(), points: amount(-1e9, 1e9).nullable() })
      .nullable()
      .optional(),
  }),
);
export type SheetFields = z.infer<typeof sheetFields>;

/** A list with each name on one line. Names that then read alike are numbered, so that none is lost. */
function withPlainNames<T>(entries: Record<string, T> = {}): Record<string, T> {
  // No parser would read this key back.
  const taken = new Set(['__proto__']);
  const counts = new Map<string, number>();
  const named: Record<string, T> = {};
  for (const [typed, value] of Object.entries(entries)) {
    let unique = plainName(typed) || 'Unnamed';
    const stem = unique.slice(0, LIMITS.traitNameLength - 7);
    while (taken.has(unique)) {
      const count = (counts.get(stem) ?? 1) + 1;
      counts.set(stem, count);
      unique = `${stem} (${count})`;
    }
    taken.add(unique);
    named[unique] = value;
  }
  return named;
}

export const usualDodge = (sheet: Pick<Sheet, 'speed' | 'traits'>): number =>
  Math.floor(sheet.speed) + 3 + defenceBonus(sheet);

function completeStats(fields: z.infer<typeof statFields>): Stats {
  const { st = 10, dx = 10, iq = 10, ht = 10, will = iq, per = iq, hp = Math.max(1, st), fp = ht, dr = 0 } = fields;
  const traits = withPlainNames(fields.traits);
  const skills = withPlainNames(fields.skills);
  const { speed = (dx + ht) / 4, move = Math.floor(speed) } = fields;
  const { dodge = usualDodge({ speed, traits }), block = usualBlock({ skills, traits }) } = fields;
  return {
    name: fields.name,
    st,
    dx,
    iq,
    ht,
    will,
    per,
    hp,
    fp,
    dr,
    drAt: fields.drAt ?? {},
    drAgainst: fields.drAgainst ?? {},
    drAgainstAt: fields.drAgainstAt ?? {},
    sm: fields.sm ?? 0,
    body: fields.body ?? null,
    speed,
    move,
    dodge,
    block,
    traits,
    skills,
    spells: withPlainNames(fields.spells),
    spellTerms: withPlainNames(fields.spellTerms),
    spellEffects: withPlainNames(fields.spellEffects),
    equipment: withPlainNames(fields.equipment),
    attacks: (fields.attacks ?? []).map((attack) => completeAttack(attack, { traits })),
    undead: fields.undead ?? null,
    god: fields.god ?? null,
    languages: withPlainNames(fields.languages),
    kinds: withPlainNames(fields.kinds),
    costs: fields.costs ?? 'standard',
  };
}

/** The record of an import leaves out what no file says, and the terms of spells, which the next file gives anew. */
const NOT_RECORDED = { god: null, undead: null, spellTerms: {} };

/** B4: works out whatever was left unsaid. */
export const completeSheet = ({ imported, ...fields }: SheetFields): Sheet => ({
  ...completeStats(fields),
  imported: imported
    ? { stats: completeStats(imported.stats ?? { ...fields, ...NOT_RECORDED }), points: imported.points }
    : null,
});
