// What a spell, a Calamity or a critical failure can do, as a GM writes it: `armour 2`, or `harm 1d burning; stun`.
import { signed } from '../../core/log.ts';
import { STAT_MODIFIERS, type StatModifier } from '../../gurps/creature.ts';
import { describeDamage, parseDamage, type Damage } from '../../gurps/body/damage.ts';
import { ELEMENTS } from '../../gurps/context.ts';

/** The effects that are only a word, and what each does. */
const PLAIN_EFFECTS = {
  stun: 'stuns',
  sleep: 'puts to sleep',
  trip: 'knocks down',
  blink: 'carries the caster to a spot',
  dispel: 'ends every spell on the subject',
  command: 'an undead serves the caster',
};
type PlainEffect = keyof typeof PLAIN_EFFECTS;

export type Effect =
  | { kind: 'modifier'; stat: StatModifier; level: number }
  | { kind: 'missile' | 'harm'; damage: Damage }
  | { kind: 'conjure'; element: (typeof ELEMENTS)[number]; radiusYd: number }
  | { kind: 'heal' | 'refresh' | 'tire' | 'tally'; amount: number }
  | { kind: PlainEffect };

const MODIFIER_WORDS: Record<StatModifier, (level: string) => string> = {
  armour: (level) => `DR ${level}`,
  guard: (level) => `${level} to every defence`,
  haste: (level) => `Move ${level}`,
  focus: (level) => `${level} to claim or contest ground`,
  sight: (level) => `${level} to see through murk`,
  light: (level) => `${level} to be seen through murk`,
  breathless: () => 'needs no air',
  gills: () => 'breathes and swims in water and soup',
  fireproof: () => 'takes no burning damage',
  invisible: () => 'only shimmers, until noticed',
  truesight: () => 'sees the invisible',
  drained: () => 'cannot cast spells',
};

export const EFFECT_HELP = `Effects, with ; between them: ${STAT_MODIFIERS.join(', ')} (each with an optional level); missile or harm and damage; conjure, an element and yards; heal, refresh, tire or tally and a number; stun, sleep, trip, blink, dispel, command; or nothing.`;

function parseEffect(text: string, lorn: boolean): Effect | string {
  const [verb = '', ...words] = text.split(/\s+/);
  const rest = words.join(' ');
  const number = /^[+-]?\d{1,3}$/.test(words.at(-1) ?? '') ? Number(words.at(-1)) : undefined;
  const stat = STAT_MODIFIERS.find((each) => each === verb);
  const element = ELEMENTS.find((each) => each === words[0]);
  if (stat && words.length === (number === undefined ? 0 : 1)) return { kind: 'modifier', stat, level: number ?? 1 };
  switch (verb) {
    case 'missile':
    case 'harm': {
      const damage = parseDamage(rest.replace(/d4/, 'd'));
      if (typeof damage === 'string') return damage;
      // M4: in Lorn, magic rolls four-sided dice for damage.
      return { kind: verb, damage: lorn || rest.includes('d4') ? { ...damage, sides: 4 } : damage };
    }
    case 'conjure':
      if (element && number && number > 0 && words.length === 2) return { kind: verb, element, radiusYd: number };
      break;
    case 'heal':
    case 'refresh':
    case 'tire':
    case 'tally':
      if (number && number > 0 && words.length === 1) return { kind: verb, amount: number };
  }
  if (Object.hasOwn(PLAIN_EFFECTS, verb) && !rest) return { kind: verb as PlainEffect };
  return `"${text.slice(0, 40)}" is not an effect, such as armour 2 or harm 1d burning.`;
}

/** Returns the cause if it cannot. */
export function parseEffects(text: string, lorn = true): Effect[] | string {
  const parts = text
    .toLowerCase()
    .replaceAll('armor', 'armour')
    .replaceAll(/[\p{Pd}−]/gu, '-')
    .split(';')
    .map((part) => part.trim());
  const effects = parts.filter((part) => part !== '' && part !== 'nothing').map((part) => parseEffect(part, lorn));
  if (effects.length > 5) return 'Give at most five effects.';
  return effects.find((each) => typeof each === 'string') ?? effects.filter((each) => typeof each !== 'string');
}

/** Effects that were checked when they were typed. */
export function effectsOf({ effect }: { effect: string }, lorn = true): Effect[] {
  const effects = parseEffects(effect, lorn);
  if (typeof effects === 'string') throw new Error(effects);
  return effects;
}

export const does = (source: { effect: string }, ...kinds: Effect['kind'][]): boolean =>
  effectsOf(source).some(({ kind }) => kinds.includes(kind));

function describeEffect(effect: Effect): string {
  switch (effect.kind) {
    case 'modifier':
      return MODIFIER_WORDS[effect.stat](signed(effect.level));
    case 'missile':
      return `a shot for ${describeDamage(effect.damage)}`;
    case 'harm':
      return describeDamage(effect.damage);
    case 'conjure':
      return `${effect.radiusYd} yd of ${effect.element}`;
    case 'heal':
      return `heals ${effect.amount} HP`;
    case 'refresh':
      return `restores ${effect.amount} FP`;
    case 'tire':
      return `costs ${effect.amount} FP`;
    case 'tally':
      return `adds ${effect.amount} to the tally`;
    case 'stun':
    case 'sleep':
    case 'trip':
    case 'blink':
    case 'dispel':
    case 'command':
      return PLAIN_EFFECTS[effect.kind];
  }
}

export const describeEffects = (source: { effect: string }, lorn = true): string =>
  effectsOf(source, lorn).map(describeEffect).join('; ') || 'as the GM says';
