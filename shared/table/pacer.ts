import { secondOf, TICKS_PER_SECOND } from '../core/time.ts';
import { isRunning, type TableState } from './state.ts';
import { endSkip, runClock, workOnSkip } from './time.ts';
import { addCheckpoint } from './timeline.ts';

/** After a longer stall, such as a laptop's sleep, the game goes on from where it was instead of racing to catch up. */
const LONGEST_BACKLOG_MS = 1000;

/** How often a running clock leaves a checkpoint. */
const CHECKPOINT_EVERY_MS = 60_000;

/** Turns real time into ticks, checkpoints and time played. */
export class Pacer {
  /** While the clock runs: when it was last advanced, and last left a checkpoint. */
  #running: { advancedMs: number; checkpointMs: number } | null = null;
  #owedTicks = 0;
  /** When play was last counted, if anyone was here then. */
  #countedMs: number | null = null;

  /** The play that the world has yet to be told of. */
  uncountedMs({ host }: TableState): number {
    return this.#countedMs === null ? 0 : host.clock.nowMs() - this.#countedMs;
  }

  /** M3: tells the game how long people have been playing, whether or not its clock runs. */
  countPlay(state: TableState): void {
    const { world, host, connections } = state;
    if (host.gameTimeOnly) return;
    world.playedSeconds = (world.playedSeconds ?? secondOf(world.tick)) + this.uncountedMs(state) / 1000;
    this.#countedMs = connections.size > 0 ? host.clock.nowMs() : null;
  }

  /** Works on the skip, for as long as `keepGoing` says, or else advances a running clock by the ticks that are due. */
  async passTime(state: TableState, keepGoing: () => boolean): Promise<void> {
    const nowMs = state.host.clock.nowMs();
    const { advancedMs = nowMs, checkpointMs = nowMs } = this.#running ?? {};
    const logged = state.unsaved.entries.length;
    if (state.connections.size === 0) endSkip(state, 'Everyone left.');
    if (isRunning(state))
      this.#owedTicks += (Math.min(LONGEST_BACKLOG_MS, nowMs - advancedMs) * state.speed * TICKS_PER_SECOND) / 1000;
    const ticks = Math.floor(this.#owedTicks);
    this.#owedTicks -= ticks;
    await (state.skipping ? workOnSkip(state, state.skipping, keepGoing) : runClock(state, ticks));
    state.eventful ||= state.unsaved.entries.length > logged;

    const isDue = nowMs - checkpointMs >= CHECKPOINT_EVERY_MS;
    this.#running = isRunning(state) ? { advancedMs: nowMs, checkpointMs: isDue ? nowMs : checkpointMs } : null;
    if (this.#running && isDue) addCheckpoint(state, 'On the running clock', 'auto');
  }
}
