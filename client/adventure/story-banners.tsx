// What the story has to say over the map, and the way to the journal.
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { isEmpty } from '../../shared/core/collections.ts';
import { noteDialog } from '../gm/lazy.ts';
import { useSession } from '../session/context.ts';
import type { Dialog } from '../session/session.ts';
import { Button, DialogButton, Send } from '../ui/buttons.tsx';
import { lazy } from '../ui/lazy.tsx';
import { Banner } from '../ui/messages.tsx';
import { useStored } from '../ui/stored.ts';
import icon from '~icons/lucide/book-open-text';

export const JOURNAL_DIALOG: Dialog = {
  title: 'Journal',
  icon,
  isFor: ({ story, journal }) => story.premise !== '' || story.ending !== null || !isEmpty(journal),
  Content: lazy(async () => (await import('./journal.tsx')).Journal),
};

/**
 * Opens what a player has just been shown, if nothing else has their attention, and otherwise offers to. The GM is
 * offered the note that it came from, if that has more to say.
 */
export function ShownBanner(): JSX.Element | null {
  const session = useSession();
  const { journal, story, gm, prompts, notes } = session.view;
  const [read, setRead] = useStored(`limbo/journal/${session.backend.slot}`);
  const newest = Object.values(journal)
    .toSorted((a, b) => a.tick - b.tick)
    .at(-1);
  const page = newest ?? (story.premise && !story.race?.code ? { id: 'premise', title: 'How it began' } : undefined);
  const isUnread = page !== undefined && !read.includes(page.id);
  const dialog = session.dialog.value;
  const markRead = (): void => setRead(['premise', ...Object.keys(journal)].join());

  useEffect(() => {
    if (isUnread && !gm && newest && !dialog && !session.tool.value && isEmpty(prompts))
      session.dialog.value = JOURNAL_DIALOG;
  }, [newest?.id]);
  useEffect(() => {
    if (isUnread && dialog === JOURNAL_DIALOG) markRead();
  }, [isUnread, dialog, page?.id]);

  const note = Object.values(notes).find(
    ({ title, text, secret }) => secret && title === newest?.title && text === newest.text,
  );
  if (!isUnread || (gm && !note)) return null;

  function open(): void {
    session.dialog.value = note ? noteDialog({ note: note.id }) : JOURNAL_DIALOG;
    markRead();
  }

  return (
    <Banner tone="one-row" text={gm ? `The party is shown “${page.title}”.` : page.title}>
      <Button class="primary" icon={icon} run={open}>
        Read
      </Button>
      <Button run={markRead}>OK</Button>
    </Banner>
  );
}

/** Before anything has been done at a table, offers the note that is about nothing and is all the GM's own. */
export function BriefingBanner(): JSX.Element | null {
  const { view, dialog, backend } = useSession();
  const [read, setRead] = useStored(`limbo/briefing/${backend.slot}`);
  const note = Object.values(view.notes).find(
    ({ text, secret, place, creature, spot }) => secret && !(text || place || creature || spot),
  );
  if (!note || read || view.gm?.undo) return null;
  function open(): void {
    dialog.value = noteDialog({ note: note?.id });
    setRead('yes');
  }
  return (
    <Banner tone="one-row" text={note.title}>
      <Button class="primary" icon={icon} run={open}>
        Read
      </Button>
    </Banner>
  );
}

const ENDING_DIALOG: Dialog = {
  title: ({ story }) => `The adventure is ${story.ending?.won ? 'won' : 'lost'}`,
  Content: lazy(async () => (await import('./journal.tsx')).Ending),
};

export function EndingBanner(): JSX.Element | null {
  const { view, dialog } = useSession();
  const {
    gm,
    story: { ending },
  } = view;
  const last = useRef(ending);
  // Only as it happens, and not for whoever comes to a table that has ended.
  useEffect(() => {
    if (ending && !last.current) dialog.value = ENDING_DIALOG;
    last.current = ending;
  }, [ending]);
  const dismissed = useSignal<number | null>(null);
  if (!ending || dismissed.value === ending.tick) return null;
  return (
    <Banner tone={ending.won ? 'good' : 'warning'} text={`The adventure is ${ending.won ? 'won' : 'lost'}.`}>
      <DialogButton class="primary" dialog={ENDING_DIALOG}>
        Read
      </DialogButton>
      {gm && <Send command={{ do: 'playOn' }}>Play on</Send>}
      <Button run={() => (dismissed.value = ending.tick)}>OK</Button>
    </Banner>
  );
}

export const PreparingBanner = (): JSX.Element => (
  <Banner tone="slim one-row" text="Preparing: players’ logs are told nothing.">
    <Send command={{ do: 'story', preparing: false }}>Finish</Send>
  </Banner>
);
