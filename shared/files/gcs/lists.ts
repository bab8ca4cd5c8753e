// A GCS sheet's traits, skills and spells, as names and levels.
import { isEmpty, total } from '../../core/collections.ts';
import { LIMITS } from '../../core/limits.ts';
import { listOf } from '../../core/words.ts';
import { ADVANTAGES } from '../../game/builder/catalogue.ts';
import { MOST_OF_A_THING, SKILL_KINDS, type Sheet, type SpellTerms } from '../../gurps/sheet/sheet.ts';
import { isInjuryTolerance, tolerancesIn, toleranceTrait, type Tolerance } from '../../gurps/sheet/tolerance.ts';
import { foldName, plainName, usualName, type Levels } from '../../gurps/sheet/traits.ts';
import { leaves, rowName, rowsIn, topRows, type List, type Row, type SheetFile } from './file.ts';
import { isUsedUp } from './load.ts';

/** Traits that a modifier, or a word in brackets, turns into something else. */
const VARIANTS: [trait: RegExp, modifier: RegExp, name: string][] = [
  [/^doesn't breathe/, /\bgills\b/, 'Gills'],
  [/^doesn't breathe/, /\boxygen storage\b/, 'Oxygen Storage'],
  [/^doesn't breathe/, /\boxygen combustion\b/, 'Oxygen Combustion'],
  [/^eidetic memory$/, /^photographic/, 'Photographic Memory'],
];

function traitName(trait: Row): string {
  const names = [trait, ...leaves(trait.modifiers)].map((each) => foldName(rowName(each)));
  const variant = VARIANTS.find(
    ([stem, modifier]) => stem.test(names[0] ?? '') && names.some((name) => modifier.test(name)),
  );
  return variant?.[2] ?? rowName(trait);
}

/** From its name and its modifiers. Failing those, from its notes, without what they explain in brackets. */
function tolerancesOfRow(trait: Row): Tolerance[] {
  const modifiers = leaves(trait.modifiers);
  const isBare = modifiers.length === 0 && foldName(rowName(trait)) === 'injury tolerance';
  const notes = (trait.local_notes ?? trait.notes ?? '').slice(0, 2000).replaceAll(/\([^()]*\)/g, '');
  return tolerancesIn(isBare ? notes : [trait, ...modifiers].map(rowName).join(', '));
}

/** What a row of Injury Tolerance says that the game does not play. */
function leftOutOfTolerance(trait: Row): string[] {
  const named = /\((.*)\)/.exec(rowName(trait))?.[1]?.split(/[,;]/) ?? [];
  const kinds = [...named, ...leaves(trait.modifiers).map(rowName)].map(plainName);
  if (kinds.length === 0)
    return [`any Injury Tolerance but ${listOf(tolerancesOfRow(trait)) || 'those that are named'}`];
  return kinds.filter((kind) => tolerancesIn(kind).length === 0).map((kind) => `Injury Tolerance (${kind})`);
}

const listedAs = (name: string): string | undefined =>
  ADVANTAGES.find((each) => foldName(each.name) === usualName(name, 1)[0])?.name;

const levelOf = ({ calc, levels }: Row): number => calc?.current_level ?? levels ?? 0;

/** What traits add to the Size Modifier, which GCS does not save. */
export const sizeBonusOf = (traits: List): number =>
  total(
    leaves(traits)
      .flatMap((trait) => [trait, ...leaves(trait.modifiers)])
      .flatMap((row) =>
        (row.features ?? []).map(({ type, attribute, amount, per_level }) =>
          type === 'attribute_bonus' && attribute === 'sm' ? amount * (per_level ? levelOf(row) : 1) : 0,
        ),
      ),
  );

/** What its parts cost, if GCS has saved their prices. `total_points` is only what it was allowed. */
export function pointsSpent({ attributes, traits, advantages, skills, spells }: SheetFile): number | null {
  const priced = [...attributes, ...topRows(traits ?? advantages).filter(({ disabled }) => !disabled)];
  if (attributes.every(({ calc }) => typeof calc?.points !== 'number')) return null;
  const learnt = [...leaves(skills), ...leaves(spells)];
  return total([...priced.map(({ calc }) => calc?.points ?? 0), ...learnt.map(({ points }) => points)]);
}

export function readTraits(list: List): Levels {
  const levels = new Map<string, number>();
  const keys = new Map<string, string>();
  for (const trait of leaves(list)) {
    const kinds = isInjuryTolerance(rowName(trait)) ? tolerancesOfRow(trait) : [];
    for (const kind of kinds) levels.set(toleranceTrait(kind), 1);
    if (kinds.length > 0) continue;
    // Those that are in no library are typed, sometimes with the level in the name.
    const [, stem = '', typed] = /^(.*) (\d+)$/.exec(traitName(trait)) ?? [];
    const name = listedAs(stem) ? stem : traitName(trait);
    const levelled = trait.points_per_level !== 0 || (trait.can_level ?? typeof trait.levels === 'number');
    const [usual, level] = usualName(name, levelled ? levelOf(trait) : name === stem ? Number(typed) : 1);
    const key = keys.get(usual) ?? (usual === foldName(name) ? name : (listedAs(name) ?? name));
    keys.set(usual, key);
    if (name) levels.set(key, levelled ? (levels.get(key) ?? 0) + level : Math.max(level, levels.get(key) ?? 0));
  }
  return Object.fromEntries(levels);
}

export function readSkills(list: List): Levels {
  const levels = new Map<string, number>();
  for (const skill of leaves(list)) {
    const name = rowName(skill);
    const level = skill.calc?.level;
    if (name && typeof level === 'number') levels.set(name, Math.max(level, levels.get(name) ?? level));
  }
  return Object.fromEntries(levels);
}

export function readSpellTerms(spells: List): Sheet['spellTerms'] {
  const terms = leaves(spells)
    .filter((spell) => rowName(spell) && typeof spell.calc?.level === 'number')
    .map((spell): [string, SpellTerms] => {
      const { casting_cost: cost, maintenance_cost: maintain, casting_time: time, duration } = spell;
      const texts = Object.entries({ cost, maintain, time, duration })
        .map(([term, text]) => [
          term,
          plainName(text ?? '')
            .slice(0, LIMITS.traitNameLength)
            .trim(),
        ])
        .filter(([, text]) => text && text !== '-');
      return [rowName(spell), Object.fromEntries(texts)];
    });
  return Object.fromEntries(terms.filter(([, given]) => !isEmpty(given)));
}

/** All that is carried, in a container or not. Things of one name are counted together. */
export function readEquipment(list: List): Levels {
  const counts = new Map<string, number>();
  for (const row of rowsIn(list, (each) => !isUsedUp(each))) {
    const name = rowName(row).slice(0, LIMITS.nameLength).trim();
    if (name) counts.set(name, Math.min(MOST_OF_A_THING, (counts.get(name) ?? 0) + Math.ceil(row.quantity ?? 1)));
  }
  return Object.fromEntries([...counts].slice(0, LIMITS.things));
}

export const readKinds = (skills: List): Sheet['kinds'] =>
  Object.fromEntries(
    leaves(skills).flatMap((skill) =>
      SKILL_KINDS.filter((kind) => rowName(skill) && foldName(kind) === foldName(skill.difficulty ?? '')).map(
        (kind) => [rowName(skill), kind],
      ),
    ),
  );

/** What the traits that the game plays would do otherwise, if it knew all that the sheet says of them. */
export const leftOutOfTraits = (list: List): string[] =>
  leaves(list).flatMap((trait) => {
    const name = traitName(trait);
    if (isInjuryTolerance(name)) return leftOutOfTolerance(trait);
    if (name.startsWith('Oxygen ')) return [`the effect of ${name}, so the character needs air like anyone`];
    const modifiers = leaves(trait.modifiers).map(rowName);
    const played = name === rowName(trait) && listedAs(name);
    return played && modifiers.length > 0 ? [`the modifiers of ${name} (${modifiers.join(', ')})`] : [];
  });

export const leftOutOfSkills = (list: List): string[] =>
  leaves(list)
    .filter((skill) => rowName(skill) && typeof skill.calc?.level !== 'number')
    .map((skill) => `${rowName(skill)} (no computed level)`);
