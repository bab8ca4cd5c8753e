// Going back to an earlier world. The log is never rewritten: what is taken back is struck through.
import type { LogEntry } from '../core/log.ts';
import { formatClock } from '../core/time.ts';
import { note } from '../game/game.ts';
import { beginEra } from '../rules/limbo/raw/rerolls.ts';
import type { World } from '../game/world.ts';

export const UNDO_DEPTH = 100;

/** Readies a saved world to take over from the present one, and returns the log entry that says so. */
export function takeOver(then: World, now: World, verb: string, tick = then.tick): LogEntry[] {
  const quiet = then.told === now.told && tick === now.tick;
  if (quiet) then.struck.open = now.struck.open;
  for (const audience of quiet ? (['secret'] as const) : (['open', 'secret'] as const)) {
    const after = then.logged[audience];
    const last = now.logged[audience];
    if (last > after) then.struck[audience] = [...then.struck[audience], [after + 1, last]];
  }
  then.logged = { ...now.logged };
  then.playedSeconds = now.playedSeconds;
  // Players are not told of the undoing of what they were never told of.
  return note(then, 'Time', `The GM ${verb}: it is ${formatClock(tick)}.`, quiet);
}

/** Gives a world new dice and a new future for its plane, since players have seen the old ones. */
export function resalt(world: World, salt: string): void {
  world.salt = salt;
  beginEra(world, { salt });
}
