// Deleting the parts and assets that neither the save nor any checkpoint uses any more.
import { LIMITS } from '../core/limits.ts';
import { keysOf } from '../files/parts.ts';
import { inSlices } from './slices.ts';
import type { TableState } from './state.ts';
import { noChanges, type PartInfo } from './store.ts';

/** A sweep reads a line about every part, so it waits for this many checkpoints, or for enough to have been written. */
const CHECKPOINTS_BETWEEN = 256;
const LEAST_BYTES_BETWEEN = 4 * 1024 * 1024;
const PARTS_PER_COMMIT = 100;

export const isOverHistoryLimit = ({ usage }: TableState): boolean => usage.sweptBytes > LIMITS.historyBytes;

/** `nextId` is the timeline's, as it was before the last save. */
export const isSweepDue = ({ usage, stored }: TableState, nextId: number): boolean =>
  usage.sweepNow ||
  usage.writtenBytes > Math.max(LEAST_BYTES_BETWEEN, usage.sweptBytes / 8) ||
  Math.floor(stored.save.timeline.nextId / CHECKPOINTS_BETWEEN) > Math.floor(nextId / CHECKPOINTS_BETWEEN);

/** It goes by what is saved, and must not overlap a save. */
export async function sweep(state: TableState): Promise<void> {
  const { host, stored, usage } = state;
  const { save } = stored;
  const giveWay = inSlices(host.clock);
  Object.assign(usage, { writtenBytes: 0, sweepNow: false });
  const unused = new Map<string, PartInfo>();
  for await (const parts of host.store.listParts()) {
    for (const part of parts) unused.set(part.key, part);
    await giveWay();
  }
  let bytes = 0;
  function keep(key: string): void {
    const part = unused.get(key);
    if (!part) return;
    unused.delete(key);
    bytes += part.bytes;
    part.uses.forEach(keep);
  }
  for (const keys of [keysOf(save.uses), ...(await host.store.listCheckpointUses())]) {
    keys.forEach(keep);
    await giveWay();
  }
  for (const keys = [...unused.keys()]; keys.length > 0; await giveWay())
    await host.store.commit(save, save, { ...noChanges(), unusedParts: keys.splice(0, PARTS_PER_COMMIT) });
  usage.sweptBytes = bytes + (await host.store.assets.sweep());
}
