// Telling a file by its start, whether or not it is whole.

export const ADVENTURE_KIND = 'limbo adventure';

export const isAdventure = (start: string): boolean => new RegExp(`"kind"\\s*:\\s*"${ADVENTURE_KIND}"`).test(start);

/** A picture that comes first may be longer than all that is looked at. */
export const isBattleMap = (start: string): boolean =>
  /^\s*\{/.test(start) &&
  /"(line_of_sight|map_size)"\s*:|^[^[]*"image"\s*:\s*"[^"]{1000}/.test(start.slice(0, 64 * 1024));
