import { TICKS_PER_SECOND } from '../core/time.ts';

/** After a longer stall, such as a laptop's sleep, the game goes on from where it was instead of racing to catch up. */
const LONGEST_BACKLOG_MS = 1000;

/** Turns real time into ticks. */
export class Pacer {
  #lastMs: number | null = null;
  #owed = 0;

  /** The ticks due since the last call. A speed of 0 stands still. */
  due(nowMs: number, speed: number): number {
    const elapsedMs = Math.min(LONGEST_BACKLOG_MS, nowMs - (this.#lastMs ?? nowMs));
    this.#lastMs = speed > 0 ? nowMs : null;
    this.#owed += (elapsedMs * speed * TICKS_PER_SECOND) / 1000;
    const ticks = Math.floor(this.#owed);
    this.#owed -= ticks;
    return ticks;
  }
}
