import { cachedFor } from '../../core/cache.ts';

/** Names are typed by people, so case, spacing and the style of apostrophe make no difference. */
export const foldName = (name: string): string =>
  plainName(name.normalize('NFKC')).toLowerCase().replaceAll(/[‘’`]/g, "'");

/** Text as one line: a tab, a line break or any other control character reads as a space. */
export const plainName = (name: string): string =>
  name.replaceAll(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ').trim();

/** A name without its specialty, its usage or its number: `axe` for `Axe (Swung) #2`. */
export const stemOf = (name: string): string => foldName(name).replace(/ ?\(.*| #\d+$/, '');

/** Names to levels. Levels are final, as printed on a sheet. */
export type Levels = Readonly<Record<string, number>>;

export interface HasTraits {
  traits: Levels;
}

type KnownName =
  | 'amphibious'
  | 'anarch'
  | 'chaos shaping'
  | 'combat reflexes'
  | "doesn't breathe"
  | 'gills'
  | 'high pain threshold'
  | 'luck'
  | 'turn undead'
  | 'magery'
  | 'increased threshold'
  | 'rapid recovery'
  | 'safer threshold'
  | 'initiation'
  | 'eidetic memory'
  | 'language talent'
  | 'literacy';

/** Other names that sheets give a trait, with the level that the name implies. */
const ALIASES = new Map<string, [KnownName, number?]>([
  ['magical aptitude', ['magery']],
  ['faster recovery', ['rapid recovery']],
  ['extraordinary luck', ['luck', 2]],
  ['luck, extraordinary', ['luck', 2]],
  ['luck (extraordinary)', ['luck', 2]],
  ['ridiculous luck', ['luck', 3]],
  ['luck, ridiculous', ['luck', 3]],
  ['luck (ridiculous)', ['luck', 3]],
  ['photographic memory', ['eidetic memory', 2]],
]);

export function usualName(name: string, level: number): [string, number] {
  const [usual = foldName(name), implied = level] = ALIASES.get(foldName(name)) ?? [];
  return [usual, implied];
}

export const levelOf = (levels: Levels, name: KnownName): number | undefined => indexOf(levels).get(name);

export const levelNamed = (levels: Levels, name: string): number | undefined => indexOf(levels).get(foldName(name));

// Rules ask every second.
const indexOf = cachedFor(
  (levels: Levels) => new Map(Object.entries(levels).map(([key, level]) => usualName(key, level))),
);

/** In whole levels, and 0 without the trait. */
export const traitLevel = (sheet: HasTraits, name: KnownName): number => Math.floor(levelOf(sheet.traits, name) ?? 0);

export const hasTrait = (sheet: HasTraits, name: KnownName): boolean => (levelOf(sheet.traits, name) ?? 0) > 0;

/** What traits add to each defence that the game works out. A figure that a sheet gives includes it already. */
export const defenceBonus = (sheet: HasTraits): number => (hasTrait(sheet, 'combat reflexes') ? 1 : 0);
