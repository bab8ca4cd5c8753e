// What the forms for a typed sheet and for an imported one have in common.
import { useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { messageOf } from '../../shared/core/failure.ts';
import { refuseInput } from '../../shared/gurps/refusal.ts';
import { sheetFields, type SheetFields } from '../../shared/gurps/sheet/sheet.ts';
import type { AnyCommand } from '../../shared/table/commands.ts';
import { startPlacing } from '../map/tools/place.tsx';
import { useSession } from '../session/context.ts';
import { inPageWords } from '../session/refusals.ts';
import { bind, Check, Form } from '../ui/controls.ts';
import type { FormValues } from '../ui/form.tsx';
import { SheetSummary } from './sheet-editor.tsx';
import { chosenSide, SideChoice } from './side-choice.tsx';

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
  /** The GM's files are taken to be the GM's creatures. */
  fromFile?: true;
  onDone?: () => void;
  children: ComponentChildren;
}

export function SheetForm({ sheet, change, hp, picture, fromFile, onDone, children }: Props): JSX.Element {
  const session = useSession();
  const { gm } = session.view;
  const pickable = useSignal(!fromFile);
  const { hidden } = session.choices;
  // Players cannot pick what is hidden from them.
  const forPlayers = pickable.value && !hidden.value;
  // The dialog may have opened before there was a field in it to take the focus.
  useLayoutEffect(() => {
    if (!change) document.querySelector<HTMLElement>('dialog [name="sheet.name"]')?.focus();
  }, []);

  function placeOnMap(token?: NewToken): void {
    startPlacing(session, {
      what: sheet.name,
      command: (where) => ({
        do: 'spawn',
        hidden: hidden.value,
        side: chosenSide(session).value,
        spared: fromFile,
        sheet,
        hp,
        token,
        ...where,
      }),
      onPlaced: onDone,
    });
    session.closeDialog();
  }

  async function submit({ refuse }: FormValues): Promise<void> {
    const { error } = sheetFields.safeParse(sheet);
    if (error) return void refuse(inPageWords(refuseInput(error)));
    const dialog = session.dialog.value;
    let token: NewToken | undefined;
    try {
      token = picture && { picture: await session.backend.uploadPicture(picture) };
    } catch (failure) {
      return void refuse({ reason: `The portrait was not sent. ${messageOf(failure)}` });
    }
    // To close the dialog while the picture is on its way is to think better of it.
    if (session.dialog.value !== dialog) return;
    if (gm && !change && !forPlayers) return placeOnMap(token);
    const arrival: AnyCommand = gm
      ? { do: 'spawn', player: true, spared: fromFile, sheet, hp, token }
      : { do: 'create', sheet, hp, token };
    const command = change ? change.command(token) : arrival;
    const reply = command && (await session.sender.send(command));
    if (reply && !reply.ok) {
      if (reply.reason) refuse(reply);
      return;
    }
    if (session.dialog.value === dialog) session.closeDialog();
    onDone?.();
  }

  return (
    <Form class="stack" onSubmit={submit}>
      {children}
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
          {!forPlayers && <SideChoice />}
        </div>
      )}
      <div class="stack snug foot">
        <SheetSummary fields={sheet} />
        <button type="submit" class="primary">
          {change?.label ?? (gm ? 'Add' : 'Enter Limbo')}
        </button>
      </div>
    </Form>
  );
}
