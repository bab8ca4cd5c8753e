// B15: the spells that a creature knows, whether from the table's list or only from its own sheet.
import { isSame } from '../../core/collections.ts';
import { LIMITS } from '../../core/limits.ts';
import { formatDuration, parseDuration } from '../../core/time.ts';
import { refuse, type Refusal } from '../../gurps/refusal.ts';
import type { Sheet, SpellTerms } from '../../gurps/sheet/sheet.ts';
import { foldName, levelNamed } from '../../gurps/sheet/traits.ts';
import { does, parseEffects } from './effects.ts';
import { effectField, LONGEST_SPELL_SECONDS, spellFields, spellNamed, SPELLS, type Spell } from './spells.ts';

const { cost: costField, time: timeField } = spellFields.shape;
const durationField = spellFields.shape.duration.unwrap().unwrap();

/** What a caster may say of a spell that is not on the list. */
export const typedSpellFields = {
  cost: costField.optional().describe('of a spell from the sheet, before any discount'),
  maintain: costField.optional(),
  duration: durationField.optional(),
  effect: effectField.meta({ examples: ['harm 1d burning', 'heal 3', 'armour 2'] }).optional(),
};

export interface TypedSpell {
  cost?: number;
  maintain?: number;
  /** Its time to cast, where the sheet does not give one. */
  seconds?: number;
  duration?: number;
  effect?: string;
}

const plainCost = (text = ''): number | undefined =>
  /^\d+$/.test(text) ? costField.safeParse(Number(text)).data : undefined;

const plainTime = (field: typeof timeField, text = ''): number | undefined =>
  field.safeParse(parseDuration(text.replace(/\.$/, ''))).data;

/** Undefined where the sheet has no plain number, and null where it says that there is none. */
export function figuresOf({ cost, maintain = '-', time, duration = '' }: SpellTerms, paid = plainCost(cost)) {
  const upkeep = foldName(maintain);
  const share = upkeep === 'same' ? paid : upkeep === 'half' && paid !== undefined ? Math.ceil(paid / 2) : undefined;
  return {
    cost: plainCost(cost),
    maintain: /^(\p{Pd}|none|no|n\/a)$/u.test(upkeep) ? null : (plainCost(upkeep) ?? share),
    time: plainTime(timeField, time),
    duration: /^(instant(aneous)?|permanent|perm\.?)$/i.test(duration) ? null : plainTime(durationField, duration),
  };
}

const entryNamed = <T>(entries: Record<string, T>, wanted: string): [string, T] | undefined =>
  Object.entries(entries).find(([each]) => foldName(each) === foldName(wanted));

export const termsOf = ({ spellTerms }: Sheet, spell: string): SpellTerms => entryNamed(spellTerms, spell)?.[1] ?? {};

export const effectOf = ({ spellEffects }: Sheet, spell: string): string => entryNamed(spellEffects, spell)?.[1] ?? '';

/** The same sheet, remembering what a spell does. */
export function withEffect(sheet: Sheet, spell: string, effect: string): Sheet {
  const [called = spell] = entryNamed(sheet.spells, spell) ?? [];
  const others = Object.entries(sheet.spellEffects).filter(([each]) => foldName(each) !== foldName(spell));
  return { ...sheet, spellEffects: Object.fromEntries(effect ? [...others, [called, effect]] : others) };
}

/** The list's entry, if that is what counts. Without Lorn, a sheet's own spell comes before Lorn's of the same name. */
export function listedFor(sheet: Sheet, wanted: string, list: Spell[], lorn: boolean): Spell | undefined {
  const listed = spellNamed(list, wanted);
  if (lorn || !listed) return listed;
  const isOwn = termsOf(sheet, wanted).cost !== undefined && isSame(listed, spellNamed(SPELLS, wanted));
  return isOwn ? undefined : { ...listed, class: 'common' };
}

/** Its level in a spell. A ritual may be among its skills. */
export const spellLevel = (sheet: Sheet, wanted: string, list: Spell[]): number | undefined =>
  levelNamed(sheet.spells, wanted) ??
  (spellNamed(list, wanted)?.class === 'ritual' ? levelNamed(sheet.skills, wanted) : undefined);

/** Nothing is too far for a spell whose range the game does not know, so long as it is in sight. */
const ANY_RANGE_YD = 1000;

/** A spell as its sheet and its caster give it. Returns what has yet to be typed, if anything. */
export function sheetSpell(sheet: Sheet, wanted: string, typed: TypedSpell, lorn: boolean): Spell | Refusal {
  const [called = wanted] = entryNamed(sheet.spells, wanted) ?? [];
  const terms = termsOf(sheet, wanted);
  const figures = figuresOf(terms, typed.cost);
  const lacks = (path: string, what: string, text?: string): Refusal => ({
    reason: `Type the ${what} ${called}: the sheet ${text ? `says “${text}”` : 'does not give it'}.`,
    field: { path },
  });
  const { cost = figures.cost, duration = figures.duration ?? null, effect = effectOf(sheet, wanted) } = typed;
  const time = figures.time ?? typed.seconds;
  const effects = parseEffects(effect);
  if (typeof effects === 'string') return { reason: effects, field: { path: 'effect' } };
  if (cost === undefined) return lacks('cost', 'cost of', terms.cost);
  if (time === undefined) return lacks('seconds', 'time of', terms.time);
  if (time > LONGEST_SPELL_SECONDS) return refuse(`A spell takes at most ${formatDuration(LONGEST_SPELL_SECONDS)}.`);
  const isKeptUp = typed.maintain !== undefined || (figures.maintain !== null && figures.duration !== null);
  if (duration === null && (isKeptUp || does({ effect }, 'modifier', 'conjure', 'command')))
    return lacks('duration', 'duration of', terms.duration);
  // M9: in Lorn, healing is only ever a ritual.
  const ritual = lorn && does({ effect }, 'heal');
  const lasts = duration !== null && !ritual && !does({ effect }, 'conjure');
  const { maintain = figures.maintain } = typed;
  if (lasts && maintain === undefined) return lacks('maintain', 'cost to maintain', terms.maintain);
  return {
    name: called.slice(0, LIMITS.nameLength).trim(),
    class: ritual ? 'ritual' : 'common',
    college: 'None',
    cost,
    maintain: lasts ? (maintain ?? null) : null,
    time,
    duration,
    range: ANY_RANGE_YD,
    effect,
  };
}

export const describeTerms = ({ cost, maintain, time, duration }: SpellTerms): string =>
  [
    cost && `cost ${cost}`,
    maintain && `${maintain} to maintain`,
    time && `time ${time}`,
    duration && `duration ${duration}`,
  ]
    .filter(Boolean)
    .join(', ') || 'its cost and time are typed when it is cast';
