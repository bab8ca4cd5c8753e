// What the forms for a typed sheet and for an imported one have in common.
import { useSignal } from '@preact/signals';
import type { ComponentChildren, JSX, TargetedEvent } from 'preact';
import { reasonOf } from '../../shared/connection/api.ts';
import { explainFirst } from '../../shared/core/fields.ts';
import { sheetFields, type SheetFields } from '../../shared/gurps/sheet/sheet.ts';
import type { AnyCommand } from '../../shared/table/commands.ts';
import { startPlacing } from '../map/tools/place.tsx';
import { useSession } from '../session/context.ts';
import { bind, Check, Form } from '../ui/controls.ts';
import { SheetSummary } from './sheet-editor.tsx';

/** What a command says of a token. */
export interface NewToken {
  picture: string;
}

interface Props {
  sheet: SheetFields;
  /** For a creature that exists: the button's word, and the command, which is null if there is nothing to change. */
  change?: { label: string; command: (token?: NewToken) => AnyCommand | null };
  /** The current HP of a new one. */
  hp?: number;
  /** For its token. */
  picture?: Blob;
  onDone?: () => void;
  children: ComponentChildren;
}

export function SheetForm({ sheet, change, hp, picture, onDone, children }: Props): JSX.Element {
  const session = useSession();
  const { gm } = session.view;
  const trouble = useSignal('');
  const pickable = useSignal(true);
  const { hidden } = session.choices;
  // Players cannot pick what is hidden from them.
  const forPlayers = pickable.value && !hidden.value;

  function placeOnMap(token?: NewToken): void {
    startPlacing(session, {
      what: sheet.name,
      command: (where) => ({ do: 'spawn', hidden: hidden.value, sheet, hp, token, ...where }),
      onPlaced: onDone,
    });
    session.closeDialog();
  }

  async function submit(): Promise<void> {
    const { error } = sheetFields.safeParse(sheet);
    trouble.value = error ? explainFirst(error) : '';
    if (error) return;
    const dialog = session.dialog.value;
    let token: NewToken | undefined;
    try {
      token = picture && { picture: await session.backend.uploadPicture(picture) };
    } catch (failure) {
      return void (trouble.value = `The portrait was not sent. ${reasonOf(failure)}`);
    }
    // To close the dialog while the picture is on its way is to think better of it.
    if (session.dialog.value !== dialog) return;
    if (gm && !change && !forPlayers) return placeOnMap(token);
    const arrival: AnyCommand = gm
      ? { do: 'spawn', player: true, sheet, hp, token }
      : { do: 'create', sheet, hp, token };
    const command = change ? change.command(token) : arrival;
    const reply = command && (await session.sender.send(command));
    if (reply && !reply.ok) return void (trouble.value = reply.reason);
    if (session.dialog.value === dialog) session.closeDialog();
    onDone?.();
  }

  /** Unfolds the first mistake, and words it in the foot unless it is one that the browser explains itself. */
  function showMistake(event: TargetedEvent<HTMLElement>): void {
    const first = event.currentTarget.querySelector<HTMLInputElement>('input:invalid');
    first?.closest('details')?.setAttribute('open', '');
    if (!first?.validity.customError) return;
    event.preventDefault();
    trouble.value = first.validationMessage;
    first.focus({ preventScroll: true });
    first.scrollIntoView({ block: 'nearest' });
  }

  const clear = (): void => void (trouble.value = '');
  return (
    <Form class="stack" onSubmit={submit}>
      <div class="stack" onInvalidCapture={showMistake} onInput={clear} onClick={clear}>
        {children}
      </div>
      {gm && !change && (
        <div class="row wrap">
          <Check
            value={forPlayers}
            onChange={(checked) => {
              pickable.value = checked;
              if (checked) hidden.value = false;
            }}
          >
            A character for a player to pick
          </Check>
          <Check {...bind(hidden)}>Hidden</Check>
        </div>
      )}
      <div class="stack snug foot">
        <SheetSummary fields={sheet} />
        {trouble.value && (
          <p role="alert" class="danger">
            {trouble.value}
          </p>
        )}
        <button type="submit" class="primary">
          {change?.label ?? (gm ? 'Add' : 'Enter Limbo')}
        </button>
      </div>
    </Form>
  );
}
