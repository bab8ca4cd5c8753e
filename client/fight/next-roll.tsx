import type { JSX } from 'preact';
import { useSignal } from '@preact/signals';
import { LIMITS } from '../../shared/core/limits.ts';
import { signed } from '../../shared/core/log.ts';
import { useSession } from '../session/context.ts';
import { amountOf, ModifierChoice, NO_MODIFIER } from '../sheet/modifier-choice.tsx';
import { Send } from '../ui/buttons.tsx';
import { Form } from '../ui/form.tsx';
import { bind, TextInput } from '../ui/inputs.tsx';
import { ListRow } from '../ui/lists.tsx';

/** A free modifier for whatever the played creature rolls next: a claim, a roll against knockdown, anything. */
export function NextRoll(): JSX.Element | null {
  const { view, send, closeDialog } = useSession();
  const modifier = useSignal(NO_MODIFIER);
  const reason = useSignal('');
  if (!view.self) return null;
  const waiting = view.fight?.nextRoll ?? [];
  async function add(): Promise<void> {
    const { ok } = await send({
      do: 'modify',
      modifier: amountOf(modifier.value),
      reason: reason.value.trim() || undefined,
    });
    if (ok) closeDialog();
  }
  return (
    <Form class="stack" onSubmit={add}>
      <p class="faint">It counts toward the next success roll of {view.self.sheet.name}, whatever that is for.</p>
      <ModifierChoice {...bind(modifier)} />
      <label>
        Reason, if any
        <TextInput maxLength={LIMITS.nameLength} {...bind(reason)} />
      </label>
      {waiting.length > 0 && (
        <ListRow text={`Waiting: ${waiting.map((each) => `${signed(each.amount)} ${each.reason}`).join(', ')}`}>
          <Send command={{ do: 'modify', modifier: 0 }}>Drop</Send>
        </ListRow>
      )}
      <button type="submit" class="primary" disabled={amountOf(modifier.value) === 0}>
        Add it
      </button>
    </Form>
  );
}
