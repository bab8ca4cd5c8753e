import type { JSX } from 'preact';
import { LIMITS } from '../../shared/core/limits.ts';
import type { Where } from '../map/tool.ts';
import { useSession } from '../session/context.ts';
import { Form, type FormValues } from '../ui/form.tsx';

/** For a creature or a spot. */
export function AddThing(given: { who: string } | Where): JSX.Element {
  const { send, closeDialog } = useSession();

  async function add(fields: FormValues, form: HTMLFormElement): Promise<void> {
    const thing = {
      thing: fields.text('thing'),
      count: fields.number('count'),
      effect: fields.text('effect') || undefined,
    };
    if (!(await send({ do: 'addThing', ...thing, ...given })).ok) return;
    if (fields.areUnchanged()) form.reset();
    if ('at' in given) closeDialog();
  }

  return (
    <Form class="fields" onSubmit={add}>
      <label>
        A thing
        <input name="thing" required placeholder="Iron key" maxLength={LIMITS.nameLength} />
      </label>
      <label>
        Count
        <input name="count" type="number" min={1} placeholder="1" />
      </label>
      <label>
        Effect when used, if any
        <input name="effect" placeholder="heal 4" />
      </label>
      <button type="submit" class="primary">
        {'who' in given ? 'Give it' : 'Leave it'}
      </button>
    </Form>
  );
}
