import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { isEmpty } from '../../../shared/core/collections.ts';
import { foldName } from '../../../shared/gurps/sheet/traits.ts';
import type { View } from '../../../shared/protocol/view.ts';
import { useSession } from '../../session/context.ts';
import { DialogButton } from '../../ui/buttons.tsx';
import { bind, TextInput } from '../../ui/inputs.tsx';
import { noteDialog } from '../lazy.ts';

type NoteView = View['notes'][string];

export const subjectName = ({ landmarks, creatures, bench }: View, { place, creature, spot }: NoteView): string =>
  (landmarks[place ?? ''] ?? creatures[creature ?? ''] ?? bench[creature ?? ''])?.name ?? (spot ? 'a spot' : '');

export function NoteList({ isListed }: { isListed: (note: NoteView) => boolean }): JSX.Element[] {
  const { view } = useSession();
  return Object.values(view.notes)
    .filter(isListed)
    .map((note) => (
      <DialogButton key={note.id} class="listed" dialog={noteDialog({ note: note.id })}>
        <strong class="grow">{note.title}</strong>
        <span class="faint">
          {[subjectName(view, note), note.onArrival && 'on arrival'].filter(Boolean).join(', ')}
        </span>
      </DialogButton>
    ));
}

export function Notes(): JSX.Element {
  const { view } = useSession();
  const wanted = useSignal('');
  const fits = (note: NoteView): boolean =>
    foldName([note.title, note.text, note.secret, subjectName(view, note)].join(' ')).includes(foldName(wanted.value));
  return (
    <>
      <div class="row">
        <TextInput class="grow" aria-label="Search the notes" placeholder="Search" {...bind(wanted)} />
        <DialogButton class="primary" dialog={noteDialog({})}>
          New note
        </DialogButton>
      </div>
      <div class="list">
        <NoteList isListed={fits} />
      </div>
      {isEmpty(view.notes) && (
        <p class="faint">A note can be loose, or about a place, a creature or a spot. Tap the map to put one there.</p>
      )}
    </>
  );
}
