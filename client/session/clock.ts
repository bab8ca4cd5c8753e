import { TICKS_PER_SECOND } from '../../shared/core/time.ts';

/** The table speaks at least once a game second. Past this much silence, the picture waits for it. */
const COAST_TICKS = 2 * TICKS_PER_SECOND;
const EASE_MS = 250;

/** Game time between updates, smooth enough to draw by. */
export class SmoothClock {
  #told = { tick: 0, atMs: 0, ticksPerMs: 0 };
  /** How far the picture was from the table's word when that came. It is eased away rather than jumped. */
  #errorTicks = 0;

  /** A speed of 0 is paused. */
  set(tick: number, speed: number, nowMs: number): void {
    const error = this.tickAt(nowMs) - tick;
    this.#errorTicks = Math.abs(error) <= COAST_TICKS * Math.max(1, speed / 5) ? error : 0;
    this.#told = { tick, atMs: nowMs, ticksPerMs: (speed * TICKS_PER_SECOND) / 1000 };
  }

  tickAt(nowMs: number): number {
    const { tick, atMs, ticksPerMs } = this.#told;
    const sinceMs = Math.max(0, nowMs - atMs);
    const coasted = Math.min(sinceMs * ticksPerMs, Math.max(COAST_TICKS, ticksPerMs * 300));
    return tick + coasted + this.#errorTicks * Math.max(0, 1 - sinceMs / EASE_MS);
  }
}
