// How many bytes the sheets at a table may take.
import { cachedFor } from '../../core/cache.ts';
import { LIMITS, megabytes } from '../../core/limits.ts';
import { refuse, type Refusal } from '../refusal.ts';
import { allCreatures, type BaseWorld } from '../world.ts';
import type { Sheet } from './sheet.ts';

/** The size as JSON of something that will not change. */
export const bytesOf = cachedFor((value: object): number => new TextEncoder().encode(JSON.stringify(value)).length);

interface NewSheet {
  /** The one that it replaces. */
  old?: Sheet;
  copies?: number;
  /** Players get only a share of the room, so that they cannot leave the GM with none. */
  byPlayer?: boolean;
}

/** A sheet that is no larger than the one it replaces always fits, even at a table that is past a limit. */
export function checkSheetSize(world: BaseWorld, sheet: Sheet, terms: NewSheet = {}): Refusal | undefined {
  const { old, copies = 1, byPlayer = false } = terms;
  const growth = copies * bytesOf(sheet) - (old ? bytesOf(old) : 0);
  if (growth <= 0) return undefined;
  if (bytesOf(sheet) > LIMITS.savedSheetBytes) {
    return refuse(
      `That sheet takes ${Math.ceil(bytesOf(sheet) / 1024)} kB, and one may take ${LIMITS.savedSheetBytes / 1024} kB. Leave some of its entries out.`,
    );
  }
  let all = growth;
  let players = growth;
  for (const creature of allCreatures(world)) {
    all += bytesOf(creature.sheet);
    if (creature.player) players += bytesOf(creature.sheet);
  }
  const advice = byPlayer ? 'Ask the GM to remove a creature.' : 'Remove a creature first.';
  if (all > LIMITS.allSheetsBytes)
    return refuse(`A table has room for ${megabytes(LIMITS.allSheetsBytes)} of sheets. ${advice}`);
  if (byPlayer && players > LIMITS.playersSheetsBytes)
    return refuse(`A table has room for ${megabytes(LIMITS.playersSheetsBytes)} of players’ sheets. ${advice}`);
  return undefined;
}
