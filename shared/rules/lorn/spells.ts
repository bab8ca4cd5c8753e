// M6: the list of spells and rituals. The source's is missing, so this one is the project's own.
import { z } from 'zod';
import { cachedFor } from '../../core/cache.ts';
import { duration as durationField, name, wholeNumber, word } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import { formatDuration } from '../../core/time.ts';
import { foldName } from '../../gurps/sheet/traits.ts';
import { describeEffects, does, parseEffects } from './effects.ts';

export const CLASSES = ['common', 'rare', 'arcane', 'ritual'] as const;

export const LONGEST_SPELL_SECONDS = 24 * 3600;
const seconds = durationField(1, LONGEST_SPELL_SECONDS);

export const effectField = z
  .string('must be text')
  .trim()
  .max(200, 'must be at most 200 characters')
  .superRefine((text, context) => {
    const effects = parseEffects(text);
    if (typeof effects === 'string') context.addIssue({ code: 'custom', message: effects });
  });

export const spellFields = z.strictObject({
  name,
  /** An Acarian spell is common, rare or arcane. */
  class: word(CLASSES).default('common'),
  college: name.default('None'),
  /** Energy, or for a ritual FP. */
  cost: wholeNumber(0, 1000),
  /** The cost of each further duration. Null if it cannot be maintained. */
  maintain: wholeNumber(0, 1000).nullable().default(null),
  /** Seconds, as is the duration. */
  time: seconds,
  duration: durationField(1, LIMITS.skipSeconds).nullable().default(null),
  /** Yards. */
  range: wholeNumber(0, 1000).default(1),
  effect: effectField.meta({ examples: ['armour 2', 'harm 1d toxic; stun'] }).default(''),
});
export type Spell = z.output<typeof spellFields>;

export function faultIn(spell: Spell): string | undefined {
  if (spell.duration === null && (spell.maintain !== null || does(spell, 'modifier', 'conjure', 'command')))
    return `${spell.name} needs a duration.`;
  if (spell.maintain !== null && (spell.class === 'ritual' || does(spell, 'conjure')))
    return 'Rituals and conjured elements cannot be maintained.';
  return spell.class !== 'ritual' && does(spell, 'heal') ? 'Healing is only ever a ritual.' : undefined;
}

type Listed = [
  name: string,
  Spell['class'],
  college: string,
  cost: number,
  maintain: number | null,
  time: number,
  duration: number | null,
  range: number,
  effect: string,
];

const LIST: Listed[] = [
  ['Light', 'common', 'Light', 1, 1, 1, 600, 1, 'light 4'],
  ['Clear Eyes', 'common', 'Light', 2, 1, 2, 600, 1, 'sight 5'],
  ['Breathe Water', 'common', 'Water', 3, 2, 2, 600, 1, 'gills'],
  ['Bubble of Air', 'common', 'Air', 3, null, 1, 60, 10, 'conjure air 3'],
  ['Smoke Screen', 'common', 'Air', 2, null, 1, 30, 20, 'conjure smoke 4'],
  ['Kindle', 'common', 'Fire', 3, null, 2, 10, 20, 'conjure fire 2'],
  ['Fire Dart', 'common', 'Fire', 2, null, 1, null, 50, 'missile 2d burning'],
  ['Resist Fire', 'common', 'Fire', 4, 2, 1, 60, 1, 'fireproof'],
  ['Ward', 'common', 'Protection', 4, 2, 1, 60, 1, 'armour 2'],
  ['Deflect', 'common', 'Protection', 4, 2, 1, 60, 1, 'guard 2'],
  ['Haste', 'common', 'Movement', 3, 2, 2, 60, 1, 'haste 2'],
  ['Trip', 'common', 'Movement', 2, null, 1, null, 10, 'trip'],
  ['Daze', 'common', 'Mind', 3, null, 1, null, 10, 'stun'],
  ['Still Lungs', 'rare', 'Air', 6, 3, 2, 600, 1, 'breathless'],
  ['Ice Lance', 'rare', 'Water', 5, null, 2, null, 50, 'missile 3d impaling'],
  ['Sleep', 'rare', 'Mind', 5, null, 3, null, 10, 'sleep'],
  ['Steady Mind', 'rare', 'Mind', 5, 3, 4, 60, 1, 'focus 2'],
  ['Invisibility', 'rare', 'Light', 5, 3, 3, 60, 1, 'invisible'],
  ['See Invisible', 'rare', 'Light', 4, 2, 1, 60, 1, 'truesight'],
  ['Unravel', 'rare', 'Protection', 4, null, 2, null, 10, 'dispel'],
  ['Blink', 'arcane', 'Movement', 8, null, 1, null, 20, 'blink'],
  ['Entomb', 'arcane', 'Water', 12, null, 4, 60, 20, 'conjure ice 1'],
  ['Walk in Chaos', 'arcane', 'Protection', 18, 9, 8, 3600, 1, 'breathless; fireproof; armour 2'],
  ['Mend Flesh', 'ritual', 'Healing', 3, null, 600, null, 1, 'heal 4'],
  ['Second Wind', 'ritual', 'Body', 4, null, 120, null, 1, 'refresh 4'],
  ['Bark Skin', 'ritual', 'Body', 3, null, 300, 3600, 1, 'armour 1'],
  ['Breath of the Grove', 'ritual', 'Weather', 4, null, 60, 3600, 1, 'conjure air 5'],
  ['Command Spirit', 'ritual', 'Spirit', 4, null, 5, 600, 10, 'command'],
];

export const SPELLS: Spell[] = LIST.map(([called, kind, college, cost, maintain, time, duration, range, effect]) => ({
  name: called,
  class: kind,
  college,
  cost,
  maintain,
  time,
  duration,
  range,
  effect,
}));

const byName = cachedFor(
  (spells: Spell[]) => new Map(spells.toReversed().map((spell) => [foldName(spell.name), spell])),
);

export const spellNamed = (spells: Spell[], wanted: string): Spell | undefined => byName(spells).get(foldName(wanted));

/** Whether it is cast at a spot rather than on a creature. */
export const takesSpot = (spell: Spell): boolean => does(spell, 'conjure', 'blink');

/** Whether it is meant for a foe, who may defend or resist. */
export const isHostile = (spell: Spell): boolean =>
  does(spell, 'missile', 'harm', 'stun', 'sleep', 'trip', 'tire', 'command');

export const describeSpell = (spell: Spell, lorn = true): string =>
  [
    `${spell.cost}${spell.class === 'ritual' || !lorn ? ' FP' : ' energy'}${spell.maintain === null ? '' : `, ${spell.maintain} to maintain`}`,
    `takes ${formatDuration(spell.time)}`,
    spell.duration !== null && `lasts ${formatDuration(spell.duration)}`,
    spell.range > 1 && `${spell.range} yd`,
  ]
    .filter(Boolean)
    .join(', ') + `: ${describeEffects(spell, lorn)}`;
