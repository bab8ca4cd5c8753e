// The saves and commands from which a recent roll can be played again.
import type { Snapshot } from '../files/parts.ts';
import type { JournalSegment, TableState } from './state.ts';

/** How many saves back a roll can be overridden, and how many quiet commands are played again to reach one. */
const JOURNAL_SEGMENTS = 100;
const JOURNAL_COMMANDS = 500;

/** Called after each save, with whether anything was logged since the one before. */
export function beginSegment(state: TableState, save: Snapshot, logged: boolean): void {
  // A segment in which nothing was logged need not be kept apart: the one before it leads to the same place.
  const quiet = state.journal.at(-1);
  const earlier = state.journal.at(-2);
  if (
    !logged &&
    quiet &&
    (earlier ? earlier.commands.length < JOURNAL_COMMANDS : quiet.commands.length === 0) &&
    !quiet.overrides
  ) {
    const merged = earlier ? [{ ...earlier, commands: earlier.commands.concat(quiet.commands) }] : [];
    state.journal.splice(-2, 2, ...merged);
  }
  if (state.journal.push({ base: save, commands: [] }) > JOURNAL_SEGMENTS)
    state.journal.splice(0, state.journal.length - JOURNAL_SEGMENTS);
}

/** How many undos and redos back a roll can still be overridden. */
const KEPT_JOURNALS = 20;

/** Keeps the journal as it is now, for when an undo or a redo comes back to that checkpoint. */
export function keepJournal({ journal, journals }: TableState, checkpoint: number): void {
  // Only the last segment is still written to.
  const last = journal.slice(-1).map((segment): JournalSegment => ({ ...segment, commands: [...segment.commands] }));
  journals.set(checkpoint, journal.slice(0, -1).concat(last));
  for (const stale of [...journals.keys()].slice(0, -KEPT_JOURNALS)) journals.delete(stale);
}
