// A picture of a table as it was last saved, which is made without opening the table.
import { Failure } from '../core/failure.ts';
import { LIMITS } from '../core/limits.ts';
import type { Part, Snapshot, Stored } from '../files/parts.ts';
import { postcardSteps } from '../game/postcard.ts';
import type { Postcard } from '../protocol/postcard.ts';
import type { TableHost } from './host.ts';
import { restoreWorld } from './restore.ts';
import { stepByStep } from './slices.ts';
import { loadUses } from './snapshot.ts';

/** How many parts are read between two looks at the limit. */
const PARTS_AT_ONCE = 32;

/** Reads the parts of a saved world, and gives up as soon as they are too much for a mere picture. */
export async function loadForPostcard(
  { tick, world, uses }: Stored<Snapshot>,
  loadParts: (keys: string[]) => Promise<Stored<Part>[]>,
): Promise<Snapshot> {
  let bytes = world.length;
  function checkSize(): void {
    if (bytes > LIMITS.postcardWorldBytes) throw new Failure('This table is too large to be pictured.');
  }
  async function loadSome(keys: string[]): Promise<Stored<Part>[]> {
    const parts: Stored<Part>[] = [];
    for (let start = 0; start < keys.length; start += PARTS_AT_ONCE) {
      for (const part of await loadParts(keys.slice(start, start + PARTS_AT_ONCE))) {
        bytes += part.text.length;
        parts.push(part);
      }
      checkSize();
    }
    return parts;
  }
  checkSize();
  return { tick, world, uses: await loadUses(uses, loadSome) };
}

export const postcardOf = async (
  snapshot: Snapshot,
  allRaw: boolean,
  host: Pick<TableHost, 'clock' | 'upgrade'>,
): Promise<Postcard> => stepByStep(host.clock, postcardSteps(await restoreWorld(snapshot, host), allRaw));
