// M1: between a skill's level and the points in it.
import { cachedFor } from '../../core/cache.ts';
import type { Modifier } from '../../core/log.ts';
import type { RuleQueries } from '../../gurps/context.ts';
import { attributeModifiers, type Creature } from '../../gurps/creature.ts';
import { checkTarget, type Test } from '../../gurps/dice/roll.ts';
import type { Refusal } from '../../gurps/refusal.ts';
import {
  ATTRIBUTE_NAMES,
  ATTRIBUTES,
  completeSheet,
  DIFFICULTIES,
  usualDodge,
  type Attribute,
  type Sheet,
  type SheetFields,
  type SkillKind,
} from '../../gurps/sheet/sheet.ts';
import { foldName, hasTrait, levelNamed, stemOf, traitLevel, type Levels } from '../../gurps/sheet/traits.ts';
import { defenceFrom, usualBlock, type AttackFields } from '../../gurps/sheet/weapons.ts';
import { spellNamed, type Spell } from '../../rules/lorn/spells.ts';
import { LANGUAGES, SKILLS, type Skill } from './catalogue.ts';

/** A name without its specialty. */

const SKILLS_BY_NAME = new Map(SKILLS.map((skill) => [foldName(skill.name), skill]));

export const listedSkill = (name: string): Skill | undefined => SKILLS_BY_NAME.get(stemOf(name));

export const kindOf = (sheet: Sheet, name: string): SkillKind =>
  listedSkill(name)?.kind ?? (Object.hasOwn(sheet.kinds, name) ? sheet.kinds[name] : undefined) ?? 'IQ/A';

const attributeOf = (kind: SkillKind): Attribute => kind.split('/')[0] as Attribute;

const memoryOf = (sheet: Sheet): number => Math.min(2, traitLevel(sheet, 'eidetic memory'));

/** The level that one point buys. */
export function skillFloor(sheet: Sheet, kind: SkillKind): number {
  const attribute = attributeOf(kind);
  return (
    sheet[ATTRIBUTES[attribute]] -
    DIFFICULTIES.findIndex((each) => kind.endsWith(`/${each}`)) +
    (attribute === 'IQ' ? 2 * memoryOf(sheet) : 0)
  );
}

/** A ritual is a mental skill like any other. A spell gains less from memory, and gains from Magery. */
export const spellFloor = (sheet: Sheet, spell: Spell | undefined): number =>
  skillFloor(sheet, 'IQ/H') + (spell?.class === 'ritual' ? 0 : traitLevel(sheet, 'magery') - memoryOf(sheet));

/** 1, 2, 4 and 8 points, and then 4 a level. Knowing something at all takes a point. */
export const pointsFor = (level: number, floor: number): number =>
  level < floor ? 1 : level - floor < 2 ? level - floor + 1 : 4 * (level - floor - 1);

/** An attack at another level, whose own Parry stays as far from the usual as it was. */
export function relevelled(attack: AttackFields, level: number, old: Sheet, next = old): AttackFields {
  const shift = defenceFrom(level, next) - defenceFrom(attack.level, old);
  return { ...attack, level, parry: typeof attack.parry === 'number' ? attack.parry + shift : attack.parry };
}

/** Changes a sheet, and moves its skills, spells, Move and defences so that the points in them stay the same. */
export function rebuilt(before: SheetFields, changes: Partial<SheetFields>, spells: Spell[]): SheetFields {
  const old = completeSheet(before);
  const next = completeSheet({ ...before, ...changes });
  const moved = (levels: Levels, floor: (sheet: Sheet, name: string) => number): Levels =>
    Object.fromEntries(
      Object.entries(levels).map(([name, level]) => [name, level + floor(next, name) - floor(old, name)]),
    );
  const skills = changes.skills ?? moved(old.skills, (sheet, name) => skillFloor(sheet, kindOf(sheet, name)));
  const usual = (sheet: Sheet) => ({
    move: Math.floor(sheet.speed),
    dodge: usualDodge(sheet),
    block: usualBlock(sheet),
  });
  const from = usual(old);
  const to = usual({ ...next, skills });
  function shifted<Key extends keyof typeof from>(key: Key): SheetFields[Key] | number {
    const own = before[key];
    return typeof own === 'number' && from[key] !== null && to[key] !== null ? own + to[key] - from[key] : own;
  }
  return {
    ...before,
    skills,
    spells: moved(old.spells, (sheet, name) => spellFloor(sheet, spellNamed(spells, name))),
    attacks: before.attacks?.map((each) => relevelled(each, each.level + next.dx - old.dx, old, next)),
    move: shifted('move'),
    dodge: shifted('dodge'),
    block: shifted('block'),
    ...changes,
  };
}

/** Its level in a skill, counting the one default that Lorn gives. */
export function skillLevel({ skills, traits }: Sheet, name: string): number | undefined {
  const own = levelNamed(skills, name);
  const lore = levelNamed(skills, 'Acarian Lore');
  const defaults = foldName(name) === 'acarian runes' && lore !== undefined && hasTrait({ traits }, 'literacy');
  return defaults ? Math.max(own ?? -Infinity, lore - 2) : own;
}

/** Nobody reads a language better than they know its writing. */
export function readingLevel(sheet: Sheet, language: string): number | undefined {
  const script = [...LANGUAGES].find(([each]) => foldName(each) === foldName(language))?.[1] ?? `Writing (${language})`;
  const spoken = levelNamed(sheet.languages, language);
  const written = skillLevel(sheet, script);
  return spoken !== undefined && written !== undefined && hasTrait(sheet, 'literacy')
    ? Math.min(spoken, written)
    : undefined;
}

export interface Rollable {
  label: string;
  level: number;
  attribute: Attribute;
  skill: boolean;
}

/** Everything on a sheet that can be rolled against. */
export const rollablesOf = cachedFor((sheet: Sheet): Rollable[] => {
  const runes = levelNamed(sheet.skills, 'Acarian Runes') === undefined ? ['Acarian Runes'] : [];
  const learned = (label: string, level: number | undefined, attribute: Attribute): Rollable[] =>
    level === undefined ? [] : [{ label, level, attribute, skill: true }];
  return [
    ...ATTRIBUTE_NAMES.map((label) => ({ label, level: sheet[ATTRIBUTES[label]], attribute: label, skill: false })),
    ...[...Object.keys(sheet.skills), ...runes].flatMap((name) =>
      learned(name, skillLevel(sheet, name), attributeOf(kindOf(sheet, name))),
    ),
    ...Object.entries(sheet.languages).flatMap(([name, level]) => [
      ...learned(`Speak ${name}`, level, 'IQ'),
      ...learned(`Read ${name}`, readingLevel(sheet, name), 'IQ'),
    ]),
  ];
});

/** The roll with all that hinders the creature now, or why it may not be tried. */
export function rollableTest(
  queries: RuleQueries,
  by: Creature,
  { label, level, attribute, skill }: Rollable,
  modifier: Modifier,
): Test | Refusal {
  const modifiers = [
    ...(attribute === 'DX' || attribute === 'IQ' ? attributeModifiers(by, attribute) : []),
    ...(skill ? queries.skillModifiers(by) : []),
    modifier,
  ];
  const test = { by, label, base: level, modifiers };
  return checkTarget(test) ?? test;
}
