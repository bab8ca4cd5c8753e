import type { Levels, Sheet } from './sheet.ts';

/** Names are typed by people, so case, spacing and the style of apostrophe make no difference. */
export const foldName = (name: string): string =>
  name.normalize('NFKC').trim().toLowerCase().replaceAll(/\s+/g, ' ').replaceAll(/[‘’`]/g, "'");

// Rules ask every second, and a sheet's lists are replaced whole, never changed in place.
const folded = new WeakMap<Levels, Map<string, number>>();

type KnownName =
  | 'amphibious'
  | 'anarch'
  | 'chaos shaping'
  | "doesn't breathe"
  | 'gills'
  | 'high pain threshold'
  | 'luck'
  | 'turn undead';

export const levelOf = (levels: Levels, name: KnownName): number | undefined => indexOf(levels).get(name);

export const levelNamed = (levels: Levels, name: string): number | undefined => indexOf(levels).get(foldName(name));

function indexOf(levels: Levels): Map<string, number> {
  let byName = folded.get(levels);
  if (!byName) {
    byName = new Map(Object.entries(levels).map(([key, level]) => [foldName(key), level]));
    folded.set(levels, byName);
  }
  return byName;
}

export const hasTrait = (sheet: Pick<Sheet, 'traits'>, name: KnownName): boolean =>
  (levelOf(sheet.traits, name) ?? 0) > 0;
