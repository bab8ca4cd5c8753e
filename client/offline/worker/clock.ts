import { sleep } from '../../../shared/connection/sleep.ts';
import type { Clock } from '../../../shared/table/slices.ts';

/** A table that is being played reads its clock many times in this long. */
const LONGEST_GAP_MS = 1000;

let lastMs = 0;
let playedMs = 0;

/** Real time, less any gap in which nothing read it: a hidden tab, or a closed laptop. */
export const clock: Clock = {
  nowMs() {
    const gapMs = performance.now() - lastMs;
    lastMs += gapMs;
    if (gapMs < LONGEST_GAP_MS) playedMs += gapMs;
    return playedMs;
  },
  giveWay: sleep,
};
