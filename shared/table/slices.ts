import type { Steps } from '../core/steps.ts';

export interface Clock {
  /** Real time, from any start. */
  nowMs(): number;
  /** Resolves once whatever else was waiting to run has had its chance. */
  giveWay(): Promise<void>;
}

/** The longest that one table keeps the process to itself. */
export const SLICE_MS = 10;

/** Returns a function to await between the steps of long work. It gives way to other tables once a slice is over. */
export function inSlices(clock: Clock): () => Promise<void> {
  let sinceMs = clock.nowMs();
  return async () => {
    if (clock.nowMs() - sinceMs < SLICE_MS) return;
    await clock.giveWay();
    sinceMs = clock.nowMs();
  };
}

/** Runs long work to its end, and gives way to other tables between its steps and after the last. */
export async function stepByStep<Result>(clock: Clock, steps: Steps<Result>): Promise<Result> {
  const giveWay = inSlices(clock);
  for (;;) {
    const { done, value } = steps.next();
    await giveWay();
    if (done) return value;
  }
}
