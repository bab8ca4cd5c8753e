// Reads a GCS file as a character. It takes the values that GCS computed, and never works one out itself.
import { ADVANTAGES } from '../../shared/builder/catalogue.ts';
import { sheetFields, SKILL_KINDS, type Levels } from '../../shared/gurps/sheet.ts';
import { foldName, usualName } from '../../shared/gurps/traits.ts';
import { explainFirst } from '../../shared/protocol/fields.ts';
import { LIMITS } from '../../shared/protocol/limits.ts';
import type { ImportedCharacter } from '../../shared/protocol/messages.ts';
import { Failure } from '../failure.ts';
import { flatten, leaves, parseFile, RESAVE, rowName, rowsIn, type Row } from './file.ts';
import { readAttacks } from './weapons.ts';

/** Gills is a limitation of Doesn't Breathe, and leaves only the breathing of water. Photographic is Eidetic Memory's second level. */
function traitName(trait: Row): string {
  const names = [trait, ...leaves(trait.modifiers)].map((each) => foldName(rowName(each)));
  const gilled = names[0]?.startsWith("doesn't breathe") && names.some((name) => /\bgills\b/.test(name));
  if (names[0] === 'eidetic memory' && names.some((name) => name.startsWith('photographic')))
    return 'Photographic Memory';
  return gilled ? 'Gills' : rowName(trait);
}

const listedAs = (name: string): string | undefined =>
  ADVANTAGES.find((each) => foldName(each.name) === usualName(name, 1)[0])?.name;

function readTraits(list: unknown[] | null | undefined): Levels {
  const levels = new Map<string, number>();
  const keys = new Map<string, string>();
  for (const trait of leaves(list)) {
    // Those that are in no library are typed, sometimes with the level in the name.
    const [, stem = '', typed] = /^(.*) (\d+)$/.exec(traitName(trait)) ?? [];
    const name = listedAs(stem) ? stem : traitName(trait);
    const levelled = trait.can_level ?? typeof trait.levels === 'number';
    const [usual, level] = usualName(name, levelled ? (trait.levels ?? 0) : name === stem ? Number(typed) : 1);
    const key = keys.get(usual) ?? (usual === foldName(name) ? name : (listedAs(name) ?? name));
    keys.set(usual, key);
    if (name) levels.set(key, levelled ? (levels.get(key) ?? 0) + level : Math.max(level, levels.get(key) ?? 0));
  }
  return Object.fromEntries(levels);
}

function readSkills(list: unknown[] | null | undefined): Levels {
  const levels = new Map<string, number>();
  for (const skill of leaves(list)) {
    const [name, level] = [rowName(skill), skill.calc?.level];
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
  const traits = sheet.traits ?? sheet.advantages;
  const body = sheet.settings?.body_type ?? sheet.settings?.hit_locations;
  const gear = rowsIn(sheet.equipment, ({ equipped }) => equipped === true);
  const { attacks, leftOut } = readAttacks(gear, [...rowsIn(traits), ...rowsIn(sheet.skills), ...rowsIn(sheet.spells)]);
  const kinds = leaves(sheet.skills).flatMap((skill) =>
    SKILL_KINDS.filter((kind) => rowName(skill) && foldName(kind) === foldName(skill.difficulty ?? '')).map(
      (kind) => [rowName(skill), kind] as const,
    ),
  );
  const character = {
    name: flatten(sheet.profile?.name ?? '') || null,
    st: value('st'),
    dx: value('dx'),
    iq,
    ht: value('ht'),
    will: value('will'),
    per: value('per'),
    hp: value('hp'),
    currentHp: calc('hp')?.current ?? value('hp'),
    fp: value('fp'),
    dr: body?.locations?.find(({ id }) => id === 'torso')?.calc?.dr?.all ?? null,
    speed: value('basic_speed'),
    move: value('basic_move'),
    dodge: sheet.calc?.dodge?.[0] ?? null,
    traits: readTraits(traits),
    skills: readSkills(sheet.skills),
    spells: readSkills(sheet.spells),
    attacks,
  };
  return { character, dodgeBonus: sheet.calc?.dodge_bonus ?? 0, kinds: Object.fromEntries(kinds), leftOut };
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
  const { character, dodgeBonus, kinds, leftOut } = readGcs(text);
  const { name, currentHp, fp, speed } = character;
  const given = Object.entries(character).filter(([key, value]) => value !== null && key !== 'currentHp');
  const parsed = sheetFields.safeParse({
    ...Object.fromEntries(given),
    name: name?.slice(0, LIMITS.nameLength) ?? 'Nameless',
    fp,
    kinds,
    // The file's own Dodge is already halved for low HP or FP, which the game does for itself.
    dodge: speed === null ? undefined : Math.max(0, Math.floor(speed) + 3 + dodgeBonus),
  });
  if (!parsed.success) throw new Failure(`The sheet is past a limit of the game. ${explainFirst(parsed.error)}`);
  const lacking = Object.entries(LACKS).filter(([key]) => !given.some(([has]) => has === key));
  const notes = [
    `Left out: ${[...leftOut.slice(0, 10), ...(leftOut.length > 10 ? [`${leftOut.length - 10} more attacks`] : []), 'other equipment', 'notes and the portrait'].join('; ')}.`,
    character.attacks.some(({ iron }) => iron) && 'Weapons that cut or pierce are taken to be iron.',
    name === null && 'The sheet has no name.',
    fp === null && 'It has no FP, so it never tires.',
    character.dr === null && 'It has no torso, so its DR is 0.',
    lacking.length > 0 && `It lacks ${lacking.map(([, label]) => label).join(', ')}, so the usual values stand in.`,
  ];
  return { sheet: parsed.data, hp: currentHp ?? undefined, notes: notes.filter((note) => note !== false) };
}
