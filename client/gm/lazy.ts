// The GM's tools, as the rest of the page reaches them. They come as one script, which a player never fetches.
import { h } from 'preact';
import { isGm, Session, type Dialog } from '../session/session.ts';
import { lazy } from '../ui/lazy.tsx';
import type { NoteSubject } from './prepare/note-subject.ts';
import rollIcon from '~icons/lucide/dices';
import campIcon from '~icons/lucide/tent';
import timelineIcon from '~icons/lucide/history';

const tools = () => import('./tools.ts');

export const ClockControls = lazy(async () => (await tools()).ClockControls);
export const Creatures = lazy(async () => (await tools()).Creatures);
export const Inject = lazy(async () => (await tools()).Inject);
export const Prepare = lazy(async () => (await tools()).Prepare);
export const EncounterBanner = lazy(async () => (await tools()).EncounterBanner);
export const RollCallBanner = lazy(async () => (await tools()).RollCallBanner);
export const AddThing = lazy(async () => (await tools()).AddThing);
export const DoorKey = lazy(async () => (await tools()).DoorKey);
const Note = lazy(async () => (await tools()).Note);
export const Inspector = lazy(async () => (await tools()).Inspector);
export const DealDamage = lazy(async () => (await tools()).DealDamage);
export const SkipToMorning = lazy(async () => (await tools()).SkipToMorning);

export const CAMP_DIALOG: Dialog = {
  title: 'Make camp',
  icon: campIcon,
  isFor: isGm,
  Content: lazy(async () => (await tools()).Camp),
};

export const TIMELINE_DIALOG: Dialog = {
  title: 'Timeline',
  label: 'Timeline and checkpoints',
  icon: timelineIcon,
  isFor: isGm,
  Content: lazy(async () => (await tools()).Timeline),
};

export const ROLL_CALL_DIALOG: Dialog = {
  title: 'Ask for a roll',
  icon: rollIcon,
  isFor: isGm,
  Content: lazy(async () => (await tools()).AskForRoll),
};

export const noteDialog = (subject: NoteSubject): Dialog => ({
  title: ({ notes }) => notes[subject.note ?? '']?.title ?? 'A new note',
  Content: () => h(Note, { subject, dialogOf: noteDialog }),
});

/** For a map or an adventure. */
export const openAsGm = async (session: Session, file: File): Promise<void> => (await tools()).openFile(session, file);
