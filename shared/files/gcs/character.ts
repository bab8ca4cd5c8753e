// Reads a GCS file as a character. It takes the values that GCS computed, wherever the file has them.
import { Failure } from '../../core/failure.ts';
import { parseOrFail } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import { completeSheet, SCORE_NAMES, sheetFields } from '../../gurps/sheet/sheet.ts';
import { plainName } from '../../gurps/sheet/traits.ts';
import { isPlainMelee, punchOf } from '../../gurps/sheet/weapons.ts';
import type { ImportedCharacter } from '../../protocol/messages.ts';
import { readBody } from './body.ts';
import { attributeIn, parseFile } from './file.ts';
import {
  leftOutOfSkills,
  leftOutOfTraits,
  pointsSpent,
  readEquipment,
  readKinds,
  readSkills,
  readSpellTerms,
  readTraits,
  sizeBonusOf,
} from './lists.ts';
import { readLoad } from './load.ts';
import { RESAVE } from './other-files.ts';
import { readPortrait } from './portrait.ts';
import { readWeapons } from './weapons.ts';

/** The character as the file gives it, with null for whatever it lacks. */
export function readGcs(text: string) {
  const sheet = parseFile(text);

  const value = (id: string): number | null => attributeIn(sheet, id)?.value ?? null;
  const iq = value('iq');
  if (iq === null) throw new Failure(`The sheet has no computed IQ (the "calc" values are missing). ${RESAVE}`);
  const traits = sheet.traits ?? sheet.advantages;
  const { encumbrance, move, dodge, wholeDodge } = readLoad(sheet);
  const equipment = readEquipment(sheet.equipment);
  const weapons = readWeapons(sheet, Object.keys(equipment));
  const body = readBody(sheet);
  const picture = readPortrait(sheet.profile?.portrait);
  const [allowed, spent] = [sheet.total_points, pointsSpent(sheet)];
  const character = {
    name: plainName(sheet.profile?.name ?? '') || null,
    points: typeof allowed === 'number' ? Math.max(allowed, spent ?? allowed) : null,
    st: value('st'),
    dx: value('dx'),
    iq,
    ht: value('ht'),
    will: value('will'),
    per: value('per'),
    hp: value('hp'),
    currentHp: attributeIn(sheet, 'hp')?.current ?? value('hp'),
    fp: value('fp'),
    dr: body.dr,
    drAt: body.drOfEach,
    drAgainst: body.fields.drAgainst,
    sm: (sheet.profile?.SM ?? 0) + Math.trunc(sizeBonusOf(traits)),
    speed: value('basic_speed'),
    encumbrance,
    move,
    dodge,
    block: weapons.block,
    traits: readTraits(traits),
    skills: readSkills(sheet.skills),
    spells: readSkills(sheet.spells),
    spellTerms: readSpellTerms(sheet.spells),
    equipment,
    attacks: weapons.attacks,
  };
  const leftOut = [
    ...weapons.leftOut,
    ...leftOutOfTraits(traits),
    ...leftOutOfSkills(sheet.skills),
    ...leftOutOfSkills(sheet.spells),
    ...body.leftOut,
    (attributeIn(sheet, 'fp')?.current ?? Infinity) < (value('fp') ?? 0) && 'the FP that it has spent',
    picture.portraitTrouble !== undefined && 'the portrait',
  ].filter((each) => each !== false);
  const { spareParry } = weapons;
  return {
    character,
    body,
    wholeDodge,
    spareParry,
    unspent: typeof allowed === 'number' ? allowed - (spent ?? allowed) : 0,
    picture,
    kinds: readKinds(sheet.skills),
    leftOut: [...new Set(leftOut)],
  };
}

const LOADS = ['no', 'light', 'medium', 'heavy', 'extra-heavy'];
const NEEDED = ['st', 'dx', 'ht', 'will', 'per', 'hp', 'speed', 'move'] as const;

/** The character as a table takes it. One that has no name is called after its file. */
export function importCharacter(text: string, fileName = ''): ImportedCharacter {
  const { character, body, wholeDodge, spareParry, unspent, picture, kinds, leftOut } = readGcs(text);
  const { points, currentHp, encumbrance, ...stats } = character;
  const { name, hp, fp, block, attacks } = stats;
  const bodiless = hp !== null && hp <= 0;
  const known = Object.entries({ ...stats, dodge: wholeDodge }).filter(([, value]) => value !== null);
  const fields = parseOrFail(
    sheetFields,
    {
      ...Object.fromEntries(known),
      name: (name ?? (plainName(fileName.replace(/\.\w+$/, '')) || 'Nameless')).slice(0, LIMITS.nameLength),
      ...(bodiless && { hp: Math.max(1, stats.ht ?? 10) }),
      ...body.fields,
      fp: fp || null,
      block,
      kinds,
      imported: { points },
    },
    'The sheet is past a limit of the game. ',
  );
  // The punch that the game would give it comes with a Parry of the game's making, not the sheet's.
  const unarmed = !attacks.some(isPlainMelee);
  if (unarmed)
    fields.attacks = [
      ...attacks.slice(0, LIMITS.attacks - 1),
      { ...punchOf(completeSheet(fields)), parry: spareParry },
    ];
  const lacking = NEEDED.filter((key) => stats[key] === null).map((key) => SCORE_NAMES[key]);
  const notes = [
    `Left out: ${[...leftOut, 'weights, prices and notes'].join('; ')}.`,
    Boolean(encumbrance) && `Move and Dodge are at its ${LOADS[encumbrance ?? 0]} encumbrance.`,
    encumbrance === null && `The sheet lacks computed weights, so Move and Dodge are for no load. ${RESAVE}`,
    attacks.some(({ iron }) => iron) && 'Weapons that cut or pierce are taken to be iron.',
    unarmed &&
      `It has no melee attack that the game can roll, so it is given a punch, with ${spareParry === null ? 'no Parry' : `its Parry of ${spareParry}`}.`,
    name === null && 'The sheet has no name.',
    (name?.length ?? 0) > LIMITS.nameLength && `Its name is cut to ${LIMITS.nameLength} characters.`,
    points === null && 'The sheet has no point total, so the game prices it.',
    unspent > 0 && `Its total of ${points} points includes ${unspent} that it has not spent.`,
    unspent < 0 && `It has spent ${-unspent} more than its total, so it counts as ${points} points.`,
    bodiless && `It has HP ${hp}, which the game cannot play, so it is given ${fields.hp}, as its HT.`,
    !fp && 'It has no FP, so it never tires.',
    ...body.notes,
    lacking.length > 0 && `It lacks ${lacking.join(', ')}, so the usual values stand in.`,
  ];
  return {
    sheet: fields,
    hp: bodiless ? undefined : (currentHp ?? undefined),
    ...picture,
    notes: notes.filter((note) => note !== false),
  };
}
