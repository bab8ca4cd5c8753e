import type { TableHost } from './host.ts';

/** The longest that one table keeps the process to itself. */
export const SLICE_MS = 10;

/** Returns a function to await between the steps of long work. It gives way to other tables once a slice is over. */
export function inSlices(clock: TableHost['clock']): () => Promise<void> {
  let sinceMs = clock.nowMs();
  return async () => {
    if (clock.nowMs() - sinceMs < SLICE_MS) return;
    await clock.giveWay();
    sinceMs = clock.nowMs();
  };
}
