import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { LIMITS } from '../../shared/core/limits.ts';
import { formatClock } from '../../shared/core/time.ts';
import { useSession } from '../session/context.ts';
import { bind, Check, Form, ListRow, Send } from '../ui/controls.ts';

export function Timeline(): JSX.Element {
  const { view, send } = useSession();
  const namedOnly = useSignal(false);
  const checkpoints = Object.values(view.checkpoints)
    .filter(({ kind }) => !namedOnly.value || kind === 'named')
    .toSorted((a, b) => b.id - a.id);
  return (
    <>
      <Form
        class="row"
        onSubmit={(fields, form) =>
          send({ do: 'checkpoint', name: fields.text('name') }).then(
            ({ ok }) => ok && fields.areUnchanged() && form.reset(),
          )
        }
      >
        <input
          name="name"
          class="grow"
          aria-label="Checkpoint name"
          placeholder="Checkpoint name"
          required
          maxLength={LIMITS.nameLength}
        />
        <button type="submit" class="primary">
          Save checkpoint
        </button>
      </Form>
      <p class="faint">
        Rewind saves the present as a checkpoint first, so nothing is lost. After a rewind the dice and rerolls are new.
        After an undo they are the same.
      </p>
      <Check {...bind(namedOnly)}>Named checkpoints only</Check>
      <div class="list">
        {checkpoints.map(({ id, tick, label, kind }) => (
          <ListRow key={id} text={kind === 'named' ? <strong>{label}</strong> : label} note={formatClock(tick)}>
            <Send command={{ do: 'rewind', to: id }} aria-label={`Rewind to ${label}`} closesDialog>
              Rewind
            </Send>
            <Send command={{ do: 'deleteCheckpoint', checkpoint: id }} aria-label={`Delete ${label}`}>
              Delete
            </Send>
          </ListRow>
        ))}
      </div>
    </>
  );
}
