import type { JSX } from 'preact';
import type { LoggedRoll } from '../../shared/core/log.ts';
import { useSession } from '../session/context.ts';
import type { Dialog } from '../session/session.ts';
import { Form, Send } from '../ui/controls.ts';

function Override({ roll }: { roll: LoggedRoll }): JSX.Element {
  const { send, closeDialog } = useSession();
  const { who, label, count, sides = 6, total, key = '' } = roll;
  return (
    <>
      <p>
        {who} rolled {total} for {label}. The game goes back to that roll and uses your total. Anything from a later
        game second is undone. The log shows that you overrode it.
      </p>
      <Form
        class="row wrap"
        onSubmit={(fields) =>
          send({ do: 'override', roll: key, total: fields.number('total') ?? total }).then(
            ({ ok }) => ok && closeDialog(),
          )
        }
      >
        <input
          name="total"
          type="number"
          aria-label="New total"
          required
          min={count}
          max={count * sides}
          defaultValue={total}
        />
        <button type="submit" class="primary">
          Override
        </button>
        <Send command={{ do: 'override', roll: key, total: count }} closesDialog>
          Lowest
        </Send>
        <Send command={{ do: 'override', roll: key, total: count * sides }} closesDialog>
          Highest
        </Send>
      </Form>
    </>
  );
}

export const overrideDialog = (roll: LoggedRoll): Dialog => ({
  title: 'Override a roll',
  Content: () => <Override roll={roll} />,
});
