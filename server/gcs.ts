// Reads a GURPS Character Sheet (GCS) file. It takes the values that GCS computed, and never works one out itself.
import { z } from 'zod';
import { sheetFields, type Levels } from '../shared/gurps/sheet.ts';
import { foldName } from '../shared/gurps/traits.ts';
import { explainFirst } from '../shared/protocol/fields.ts';
import { LIMITS } from '../shared/protocol/limits.ts';
import type { ImportedCharacter } from '../shared/protocol/messages.ts';
import { Failure } from './failure.ts';

const VERSION = 5;
const DEEPEST_NESTING = 50;
const RESAVE = 'Open it in a current GCS and save it again.';

const rows = z.array(z.unknown()).nullish();

const row = z.object({
  name: z.string().nullish(),
  specialization: z.string().nullish(),
  disabled: z.boolean().nullish(),
  can_level: z.boolean().nullish(),
  levels: z.number().nullish(),
  replacements: z.record(z.string(), z.string()).nullish(),
  calc: z.object({ level: z.number().nullish() }).nullish(),
  children: rows,
  modifiers: rows,
});
type Row = z.infer<typeof row>;

const location = z.object({
  id: z.string().nullish(),
  calc: z.object({ dr: z.object({ all: z.number().nullish() }).nullish() }).nullish(),
});

const file = z.object({
  profile: z.object({ name: z.string().nullish() }).nullish(),
  attributes: z.array(
    z.object({
      attr_id: z.string(),
      calc: z.object({ value: z.number().nullish(), current: z.number().nullish() }).nullish(),
    }),
  ),
  settings: z.object({ body_type: z.object({ locations: z.array(location).nullish() }).nullish() }).nullish(),
  calc: z.object({ dodge: z.array(z.number()).nullish(), dodge_bonus: z.number().nullish() }).nullish(),
  traits: rows,
  skills: rows,
  spells: rows,
});

function parse<T>(parser: z.ZodType<T>, value: unknown): T {
  const parsed = parser.safeParse(value);
  if (!parsed.success) throw new Failure(`The sheet is damaged. ${explainFirst(parsed.error)}`);
  return parsed.data;
}

function parseFile(text: string): z.infer<typeof file> {
  const start = text.trimStart()[0];
  if (start === undefined) throw new Failure('The file is empty.');
  if (start === '<') throw new Failure(`The file is XML, which only an old GCS wrote. ${RESAVE}`);
  if (start !== '{') throw new Failure('The file is not a GCS character sheet.');
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw new Failure('The file is cut short or damaged: it is not complete JSON.');
  }
  const { data: head } = z.looseObject({ version: z.number() }).safeParse(json);
  if (!head || !('attributes' in head || 'profile' in head))
    throw new Failure('The file is not a GCS character sheet.');
  if (head.version > VERSION) {
    throw new Failure(`The sheet has data version ${head.version}, and the newest that Limbo reads is ${VERSION}.`);
  }
  if (head.version < VERSION) throw new Failure(`The sheet has the old data version ${head.version}. ${RESAVE}`);
  return parse(file, json);
}

/** The enabled rows of a nested list, without their containers. */
function leaves(list: unknown[] | null | undefined, depth = 0): Row[] {
  if (depth > DEEPEST_NESTING) throw new Failure(`The sheet nests its lists more than ${DEEPEST_NESTING} deep.`);
  return (list ?? [])
    .map((each) => parse(row, each))
    .filter(({ disabled }) => !disabled)
    .flatMap((each) => (each.children ? leaves(each.children, depth + 1) : [each]));
}

const oneLine = (text: string): string => text.replaceAll(/[\s\p{Cc}]+/gu, ' ').trim();

function nameOf({ name, specialization, replacements }: Row): string {
  const filled = new Map(Object.entries(replacements ?? {}));
  const full = `${name ?? ''}${specialization?.trim() ? ` (${specialization.trim()})` : ''}`;
  const named = full.replaceAll(/@([^@]+)@/g, (placeholder, key: string) => filled.get(key) ?? placeholder);
  return oneLine(named).slice(0, LIMITS.traitNameLength);
}

/** Gills is a limitation of Doesn't Breathe, and leaves only the breathing of water. */
function traitName(trait: Row): string {
  const names = [trait, ...leaves(trait.modifiers)].map((each) => foldName(nameOf(each)));
  const gilled = names[0]?.startsWith("doesn't breathe") && names.some((name) => /\bgills\b/.test(name));
  return gilled ? 'Gills' : nameOf(trait);
}

function readTraits(list: unknown[] | null | undefined): Levels {
  const levels = new Map<string, number>();
  for (const trait of leaves(list)) {
    const name = traitName(trait);
    const levelled = trait.can_level ?? typeof trait.levels === 'number';
    if (name) levels.set(name, levelled ? (levels.get(name) ?? 0) + (trait.levels ?? 0) : 1);
  }
  return Object.fromEntries(levels);
}

function readSkills(list: unknown[] | null | undefined): Levels {
  const levels = new Map<string, number>();
  for (const skill of leaves(list)) {
    const [name, level] = [nameOf(skill), skill.calc?.level];
    if (name && typeof level === 'number') levels.set(name, Math.max(level, levels.get(name) ?? level));
  }
  return Object.fromEntries(levels);
}

/** The character as the file gives it, with null for whatever it lacks. */
export function readGcs(text: string) {
  const sheet = parseFile(text);
  const calc = (id: string) => sheet.attributes.find(({ attr_id }) => attr_id === id)?.calc;
  const value = (id: string): number | null => calc(id)?.value ?? null;
  const iq = value('iq');
  if (iq === null) throw new Failure(`The sheet has no computed IQ (the "calc" values are missing). ${RESAVE}`);
  const character = {
    name: oneLine(sheet.profile?.name ?? '') || null,
    st: value('st'),
    dx: value('dx'),
    iq,
    ht: value('ht'),
    will: value('will'),
    per: value('per'),
    hp: value('hp'),
    currentHp: calc('hp')?.current ?? value('hp'),
    fp: value('fp'),
    dr: sheet.settings?.body_type?.locations?.find(({ id }) => id === 'torso')?.calc?.dr?.all ?? null,
    speed: value('basic_speed'),
    move: value('basic_move'),
    dodge: sheet.calc?.dodge?.[0] ?? null,
    traits: readTraits(sheet.traits),
    skills: readSkills(sheet.skills),
    spells: readSkills(sheet.spells),
  };
  return { character, dodgeBonus: sheet.calc?.dodge_bonus ?? 0 };
}

const LACKS = {
  st: 'ST',
  dx: 'DX',
  ht: 'HT',
  will: 'Will',
  per: 'Per',
  hp: 'HP',
  speed: 'Speed',
  move: 'Move',
} as const;

/** The character as a table takes it. */
export function importCharacter(text: string): ImportedCharacter {
  const { character, dodgeBonus } = readGcs(text);
  const { name, currentHp, fp, speed } = character;
  const given = Object.entries(character).filter(([key, value]) => value !== null && key !== 'currentHp');
  const parsed = sheetFields.safeParse({
    ...Object.fromEntries(given),
    name: name?.slice(0, LIMITS.nameLength) ?? 'Nameless',
    fp,
    // The file's own Dodge is already halved for low HP or FP, which the game does for itself.
    dodge: speed === null ? undefined : Math.max(0, Math.floor(speed) + 3 + dodgeBonus),
  });
  if (!parsed.success) throw new Failure(`The sheet is past a limit of the game. ${explainFirst(parsed.error)}`);
  const lacking = Object.entries(LACKS).filter(([key]) => !given.some(([has]) => has === key));
  const notes = [
    name === null && 'The sheet has no name.',
    fp === null && 'It has no FP, so it never tires.',
    character.dr === null && 'It has no torso, so its DR is 0.',
    lacking.length > 0 && `It lacks ${lacking.map(([, label]) => label).join(', ')}, so the usual values stand in.`,
  ];
  return { sheet: parsed.data, hp: currentHp ?? undefined, notes: notes.filter((note) => note !== false) };
}
