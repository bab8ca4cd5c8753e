import type { Steps } from '../core/steps.ts';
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

/** Runs long work to its end, and gives way to other tables between its steps and after the last. */
export async function stepByStep<Result>(clock: TableHost['clock'], steps: Steps<Result>): Promise<Result> {
  const breathe = inSlices(clock);
  for (;;) {
    const { done, value } = steps.next();
    await breathe();
    if (done) return value;
  }
}
