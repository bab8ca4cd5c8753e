// The order of what is on a sheet, and which of it a search finds.
import type { LogLine } from '../../shared/core/log.ts';
import type { Rollable } from '../../shared/game/builder/skills.ts';

const MOST_RECENT = 4;

const ALPHABET = new Intl.Collator('en', { numeric: true });

/** Without case, accents or punctuation, and with a space before each word. */
const plain = (text: string): string =>
  ` ${text}`
    .normalize('NFD')
    .toLowerCase()
    .replaceAll(/[\p{M}'’]/gu, '')
    .replaceAll(/[^\p{L}\p{N}]+/gu, ' ');

/** In alphabetical order: names that start with what was typed, then those with words that do, then any that hold it. */
export function found<T>(things: readonly T[], nameOf: (thing: T) => string, typed: string): T[] {
  const words = plain(typed).split(' ').filter(Boolean);
  function rankOf(thing: T): number {
    const name = plain(nameOf(thing));
    if (!words.every((word) => name.includes(word))) return -1;
    if (name.startsWith(` ${words.join(' ')}`)) return 0;
    return words.every((word) => name.includes(` ${word}`)) ? 1 : 2;
  }
  return things
    .map((thing) => ({ thing, rank: rankOf(thing) }))
    .filter(({ rank }) => rank >= 0)
    .toSorted((a, b) => a.rank - b.rank || ALPHABET.compare(nameOf(a.thing), nameOf(b.thing)))
    .map(({ thing }) => thing);
}

/** The skills that the log last shows a creature of that name rolling, newest first. */
export function lastRolled(skills: Rollable[], log: LogLine[], name: string): Rollable[] {
  const labels = log.flatMap(({ rolls }) => rolls.filter(({ who }) => who === name).map(({ label }) => label));
  return [...new Set(labels.toReversed())]
    .flatMap((label) => skills.find((skill) => skill.label === label) ?? [])
    .slice(0, MOST_RECENT);
}
