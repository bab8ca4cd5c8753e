// One note, to read or to write.
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { LIMITS } from '../../../shared/core/limits.ts';
import type { View } from '../../../shared/protocol/view.ts';
import { Handout } from '../../adventure/journal.tsx';
import { Markdown } from '../../adventure/markdown.tsx';
import { useSession } from '../../session/context.ts';
import type { Dialog } from '../../session/session.ts';
import { PictureButton } from '../../sheet/picture-button.tsx';
import { Button, Send } from '../../ui/buttons.tsx';
import { Form } from '../../ui/form.tsx';
import { bind, bindFields, byName, Check, LongText, Select, TextInput } from '../../ui/inputs.tsx';
import { fittedTo, redrawn } from '../../ui/redrawn.ts';
import type { NoteSubject } from './note-subject.ts';

const PICTURE_PX = 1600;
const KEPT = 'kept';
const BLANK = { title: '', text: '', secret: '', picture: null as string | null, onArrival: false };

function NoteForm({
  subject,
  saved,
  onSaved,
}: {
  subject: NoteSubject;
  saved?: View['notes'][string];
  onSaved: (id: string) => void;
}): JSX.Element {
  const { view, send, choices } = useSession();
  const { title, text, secret, picture, onArrival } = saved ?? BLANK;
  // What has been typed outlasts the dialog, which a slip of the thumb can close.
  const unsaved = choices.draft<Partial<typeof BLANK>>(`note/${saved?.id ?? 'new'}`, {});
  const draft = { title, text, secret, picture, onArrival, ...unsaved.value };
  const field = bindFields(draft, (change) => (unsaved.value = { ...unsaved.value, ...change }));
  const about = useSignal(
    saved?.place ?? saved?.creature ?? subject.place ?? subject.creature ?? ((saved?.spot ?? subject.at) ? KEPT : null),
  );
  const cast = Object.fromEntries(Object.entries(view.creatures).filter(([, { native }]) => !native));

  async function save(): Promise<void> {
    const id = about.value;
    const where =
      id === null
        ? { loose: true }
        : id === KEPT
          ? { at: subject.at, on: subject.on }
          : id in view.landmarks
            ? { place: id }
            : { creature: id };
    const reply = await send({
      do: 'note',
      note: saved?.id,
      ...draft,
      onArrival: draft.onArrival && id !== null,
      ...where,
    });
    if (!reply.ok) return;
    unsaved.value = {};
    onSaved(reply.made ?? '');
  }

  return (
    <Form class="stack" onSubmit={save}>
      <label>
        Title, which players see too
        <TextInput name="title" required autofocus maxLength={LIMITS.nameLength} {...field('title')} />
      </label>
      <LongText label="For the players, once you show it" name="text" {...field('text')} />
      <LongText label="For you alone" name="secret" {...field('secret')} />
      {draft.picture && <Handout title={draft.title} text="" picture={draft.picture} />}
      <div class="row">
        <PictureButton make={(file) => redrawn(file, fittedTo(PICTURE_PX))} onPicture={field('picture').onChange} />
        {draft.picture && <Button run={() => field('picture').onChange(null)}>Remove the picture</Button>}
      </div>
      <div class="row wrap">
        <Select
          label="About"
          none="About nothing in particular"
          options={[
            ...((saved?.spot ?? subject.at) ? [[KEPT, 'About its spot'] as const] : []),
            ...byName({ ...view.landmarks, ...cast, ...view.bench }, 'About '),
          ]}
          {...bind(about)}
        />
        {about.value && <Check {...field('onArrival')}>Show on arrival</Check>}
      </div>
      <button type="submit" class="primary">
        Save
      </button>
    </Form>
  );
}

export function Note({
  subject,
  dialogOf,
}: {
  subject: NoteSubject;
  dialogOf: (saved: NoteSubject) => Dialog;
}): JSX.Element {
  const session = useSession();
  const saved = session.view.notes[subject.note ?? ''];
  const isEditing = useSignal(false);
  if (subject.note && !saved) return <p class="faint">That note is gone.</p>;
  if (!saved || isEditing.value)
    return <NoteForm subject={subject} saved={saved} onSaved={(note) => (session.dialog.value = dialogOf({ note }))} />;
  const { id: note, text, secret, picture } = saved;
  return (
    <>
      <Handout {...saved} />
      {secret && (
        <section class="caution" aria-label="For you alone">
          <Markdown text={secret} />
        </section>
      )}
      <div class="row wrap buttons">
        {(text || picture) && (
          <Send class="primary" command={{ do: 'showNote', note }} closesDialog>
            Show to players
          </Send>
        )}
        <Button run={() => (isEditing.value = true)}>Edit</Button>
        <Send command={{ do: 'removeNote', note }} closesDialog>
          Remove
        </Send>
      </div>
    </>
  );
}
