import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { must } from '../../shared/core/collections.ts';
import { messageOf } from '../../shared/core/failure.ts';
import type { GameCommand } from '../../shared/game/game.ts';
import { completeSheet } from '../../shared/gurps/sheet/sheet.ts';
import { startPlacing } from '../map/tools/place.tsx';
import { useSession } from '../session/context.ts';
import { Button } from '../ui/buttons.tsx';
import { Form, type FormValues } from '../ui/form.tsx';
import { bind, Check } from '../ui/inputs.tsx';
import { ListRow } from '../ui/lists.tsx';
import { ImportForm, SheetPreview } from './import-form.tsx';
import type { Previewed } from './portrait.tsx';
import { UndeadChoice } from './sheet-editor.tsx';
import { chosenSide, SideChoice } from './side-choice.tsx';
import { withSuggestedUndead } from './suggested-undead.ts';

/** A file that has been read, or why it could not be. */
export interface OpenedFile {
  name: string;
  read: Previewed | string;
}

/** Several files at once: for the GM to add them all, and for a player to pick their own from. */
export function SeveralFiles({ files }: { files: OpenedFile[] }): JSX.Element {
  const session = useSession();
  const { view, choices, backend } = session;
  const characters = useSignal(
    files.flatMap(({ read }) =>
      typeof read === 'string' ? [] : { ...read, sheet: view.gm ? withSuggestedUndead(read.sheet) : read.sheet },
    ),
  );
  const forPlayers = useSignal(false);
  const all = characters.value;

  type Arrival = Extract<GameCommand, { do: 'spawn' }>;

  function place([next, ...later]: Arrival[]): void {
    if (!next) return;
    startPlacing(session, {
      what: `${next.sheet.name}${later.length > 0 ? `, with ${later.length} more to come` : ''}`,
      command: (where) => ({ ...next, hidden: choices.hidden.value, side: chosenSide(session).value, ...where }),
      onPlaced: () => place(later),
    });
  }

  async function add({ refuse }: FormValues): Promise<void> {
    const dialog = session.dialog.value;
    const arrivals: Arrival[] = [];
    for (const { sheet, hp, picture } of all) {
      try {
        arrivals.push({
          do: 'spawn',
          spared: true,
          sheet,
          hp,
          token: picture && { picture: await backend.uploadPicture(picture) },
        });
      } catch (failure) {
        return void refuse({ reason: `The portrait of ${sheet.name} was not sent. ${messageOf(failure)}` });
      }
    }
    if (session.dialog.value !== dialog) return;
    if (!forPlayers.value) place(arrivals);
    for (const arrival of forPlayers.value ? arrivals : []) {
      const reply = await session.sender.send({ ...arrival, player: true });
      if (!reply.ok) return void refuse({ reason: `${arrival.sheet.name}: ${reply.reason}` });
      // Those that are in do not come twice if a later one is refused.
      characters.value = characters.value.slice(1);
    }
    session.closeDialog();
  }

  return (
    <Form class="stack" onSubmit={add}>
      {files.map(
        ({ name, read }) =>
          typeof read === 'string' && (
            <p key={name} class="caution">
              {name}: {read}
            </p>
          ),
      )}
      {all.map((character, index) => {
        const { sheet, hp, notes } = character;
        return (
          <div key={index} class="stack snug entry">
            <ListRow text={<strong>{sheet.name}</strong>}>
              {view.gm ? (
                <>
                  <UndeadChoice
                    value={sheet.undead ?? null}
                    onChange={(undead) =>
                      (characters.value = all.with(index, { ...character, sheet: { ...sheet, undead } }))
                    }
                  />
                  <Button
                    aria-label={`Leave ${sheet.name} out`}
                    run={() => (characters.value = all.toSpliced(index, 1))}
                  >
                    ×
                  </Button>
                </>
              ) : (
                <Button
                  run={() =>
                    (session.dialog.value = {
                      ...must(session.dialog.value, 'a dialog'),
                      Content: () => <ImportForm imported={character} />,
                    })
                  }
                >
                  Use this one
                </Button>
              )}
            </ListRow>
            <details>
              <summary>Its sheet, and what the game will not apply</summary>
              <div class="stack snug">
                <SheetPreview sheet={completeSheet(sheet)} hp={hp} notes={notes} />
              </div>
            </details>
          </div>
        );
      })}
      {view.gm && all.length > 0 && (
        <div class="stack snug foot">
          <div class="row wrap">
            <Check {...bind(forPlayers)}>Characters for players to pick</Check>
            {!forPlayers.value && <Check {...bind(choices.hidden)}>Hidden</Check>}
            {!forPlayers.value && <SideChoice />}
          </div>
          <button type="submit" class="primary">
            {forPlayers.value ? 'Add' : 'Place'} all {all.length}
          </button>
        </div>
      )}
    </Form>
  );
}
