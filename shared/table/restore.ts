import { must } from '../core/collections.ts';
import { readSaved } from '../core/failure.ts';
import { allParts, setValue, withValues, type Snapshot } from '../files/parts.ts';
import { PARTS, swapParts } from '../game/parts.ts';
import { WORLD_FORMAT, type World } from '../game/world.ts';
import type { TableHost } from './host.ts';
import { inSlices } from './slices.ts';
import { fromSnapshot, partsNamed, rootOf } from './snapshot.ts';

/** Reads a world to play on, giving way to other tables. A part that has been read before is the same object again. */
export async function restoreWorld(snapshot: Snapshot, host: Pick<TableHost, 'clock' | 'upgrade'>): Promise<World> {
  const giveWay = inSlices(host.clock);
  const root = rootOf(snapshot);
  await giveWay();
  if (root.format !== WORLD_FORMAT) {
    const upgraded = root.format < WORLD_FORMAT ? await host.upgrade?.(snapshot) : undefined;
    return upgraded ? restoreWorld(upgraded, host) : fromSnapshot(snapshot);
  }
  const parts = allParts(partsNamed(root, snapshot));
  const valueOf = (key: string): object => must(parts.get(key)?.value, 'a part');
  for (const part of parts.values()) {
    if (part.value) continue;
    readSaved('a world', () => setValue(part, withValues(JSON.parse(part.text), valueOf) as object));
    await giveWay();
  }
  return readSaved('a world', () => swapParts(root, PARTS, (each) => withValues(each, valueOf)) as World);
}
