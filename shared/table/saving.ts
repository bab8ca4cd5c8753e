import type { LogEntry } from '../core/log.ts';
import { secondOf } from '../core/time.ts';
import { beginSegment } from './journal.ts';
import { toSnapshot } from './snapshot.ts';
import { isRunning, noChanges, type TableState } from './state.ts';
import { RECENT_LINES, recentLines, type Save } from './store.ts';

/** Saves if there is anything that a page could show, and returns the new log entries. */
export async function saveChanges(state: TableState): Promise<LogEntry[]> {
  const { stored, unsaved, world, paused, speed, invitation, watchKey, timeline } = state;
  const { entries } = unsaved;
  const timePassed = isRunning(state)
    ? secondOf(world.tick) !== secondOf(stored.save.tick)
    : world.tick !== stored.save.tick;
  if (!state.changed && !timePassed && entries.length === 0) return [];
  const save: Save = {
    ...toSnapshot(world),
    paused,
    speed,
    invitation,
    watchKey,
    timeline,
    seats: new Map(state.seats),
    receipts: JSON.stringify(state.receipts),
  };
  await state.host.store.commit(stored.save, save, unsaved);
  state.eventful ||= state.fault !== null || paused || timeline !== stored.save.timeline;
  stored.save = save;
  if (state.changed) state.fault = null;
  Object.assign(state, { changed: false, unsaved: noChanges() });
  beginSegment(state, save, entries.length > 0);
  for (const readers of entries.length > 0 ? (['gm', 'players'] as const) : [])
    stored.recent[readers] = [...stored.recent[readers], ...recentLines(readers, entries)].slice(-RECENT_LINES);
  return entries;
}
