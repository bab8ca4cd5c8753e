import type { LogEntry } from '../core/log.ts';
import { secondOf } from '../core/time.ts';
import { beginSegment } from './journal.ts';
import { inSlices } from './slices.ts';
import { isRunning, nothingUnsaved, type TableState } from './state.ts';
import { changesTo, noChanges, RECENT_LINES, recentLines, type Save } from './store.ts';

/** Saves if there is anything that a page could show, and returns the new log entries. */
export async function saveChanges(state: TableState): Promise<LogEntry[]> {
  const { stored, unsaved, world, paused, speed, invitation, watchKey, timeline, game, recorder } = state;
  const { entries } = unsaved;
  const timePassed = isRunning(state)
    ? secondOf(world.tick) !== secondOf(stored.save.tick)
    : world.tick !== stored.save.tick;
  if (!state.changed && !timePassed && entries.length === 0) {
    if (recorder.isDue)
      await recorder.save((clips) => state.host.store.commit(stored.save, stored.save, { ...noChanges(), clips }));
    return [];
  }
  const giveWay = inSlices(state.host.clock);
  const snapshot = state.snapshotter.take(world);
  const save: Save = {
    ...snapshot,
    paused,
    speed,
    invitation,
    watchKey,
    timeline,
    game,
    seats: new Map(state.seats),
    receipts: JSON.stringify(state.receipts),
  };
  const changes = changesTo(save, unsaved, stored.save.uses);
  await giveWay();
  await recorder.save((clips) => state.host.store.commit(stored.save, save, { ...changes, clips }));
  for (const { text } of changes.newParts) state.usage.writtenBytes += text.length;
  state.eventful ||= state.fault !== null || paused || timeline !== stored.save.timeline;
  stored.save = save;
  if (state.changed) state.fault = null;
  Object.assign(state, { changed: false, unsaved: nothingUnsaved() });
  beginSegment(state, snapshot, entries.length > 0);
  for (const readers of entries.length > 0 ? (['gm', 'players'] as const) : [])
    stored.recent[readers] = [...stored.recent[readers], ...recentLines(readers, entries)].slice(-RECENT_LINES);
  return entries;
}
