// The creatures and groups that every table can use.
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { isAdventure } from '../../../shared/adventure/kinds.ts';
import { Failure, messageOf } from '../../../shared/core/failure.ts';
import { foldName } from '../../../shared/gurps/sheet/traits.ts';
import type { Beast } from '../../../shared/protocol/messages.ts';
import { ORIGIN } from '../../../shared/space/vector.ts';
import { sideFaceColours } from '../../map/colours.ts';
import { useSession } from '../../session/context.ts';
import { Session } from '../../session/session.ts';
import { readSheet } from '../../sheet/sheet-file.ts';
import { withSuggestedUndead } from '../../sheet/suggested-undead.ts';
import { Button, FileButton } from '../../ui/buttons.tsx';
import { TokenFace } from '../../ui/face.tsx';
import { bind, Check, TextInput } from '../../ui/inputs.tsx';
import { startOf } from '../../ui/read-file.ts';
import { fileOf, onlyPicture, saveBeast, reportingFailure } from './adventure-files.ts';
import { placeAdventure } from './open-file.tsx';
import saveIcon from '~icons/lucide/bookmark-plus';
import savedIcon from '~icons/lucide/bookmark-check';

const MOST_SHOWN = 50;

async function importSheet(session: Session, file: File): Promise<Beast> {
  const { bestiary } = session.backend;
  if (isAdventure(await startOf(file))) return bestiary.add(file);
  const read = await readSheet(file);
  if (typeof read === 'string') throw new Failure(read);
  const { sheet, hp, picture } = read;
  const [hash, pictures] = await onlyPicture(picture);
  const spawn = {
    do: 'spawn',
    sheet: withSuggestedUndead(sheet),
    hp,
    token: { picture: hash },
    at: ORIGIN,
  };
  return bestiary.add(await fileOf({ title: sheet.name, steps: [spawn] }, pictures));
}

export function Bestiary(): JSX.Element {
  const session = useSession();
  const { backend, choices } = session;
  const beasts = useSignal<Beast[] | undefined>(undefined);
  const wanted = useSignal('');
  const troubles = useSignal<string[]>([]);
  const refresh = async (): Promise<void> =>
    void (beasts.value = (await reportingFailure(session, () => backend.bestiary.list())) ?? beasts.value);
  useEffect(() => void refresh(), []);

  async function importAll(...files: File[]): Promise<void> {
    troubles.value = [];
    for (const file of files)
      await importSheet(session, file).catch((error: unknown) => {
        troubles.value = [...troubles.value, `${file.name}: ${messageOf(error)}`];
      });
    await refresh();
  }

  async function place({ id }: Beast): Promise<void> {
    const uploaded = await reportingFailure(session, async () =>
      backend.uploadAdventure(await backend.bestiary.fetch(id)),
    );
    if (uploaded) placeAdventure(session, uploaded, { hidden: choices.hidden.value }, { repeats: true });
  }

  async function remove({ id, title }: Beast): Promise<void> {
    if (
      await session.sender.confirm(
        `${title} would go from the bestiary of every table, and Undo would not bring it back.`,
      )
    )
      await reportingFailure(session, () => backend.bestiary.remove(id).then(refresh));
  }

  const found = (beasts.value ?? [])
    .filter(({ title }) => foldName(title).includes(foldName(wanted.value)))
    .toSorted((a, b) => a.title.localeCompare(b.title));
  return (
    <>
      <div class="row">
        <TextInput class="grow" aria-label="Search the bestiary" placeholder="Search" {...bind(wanted)} />
        <Check {...bind(choices.hidden)}>Hidden</Check>
      </div>
      <div class="list">
        {found.slice(0, MOST_SHOWN).map((beast) => (
          <div key={beast.id} class="row">
            <Button class="listed grow" aria-label={`Place ${beast.title}`} run={() => place(beast)}>
              <TokenFace token={{ picture: null, emblem: beast.emblem }} colours={sideFaceColours('foe')} side="foe" />
              <strong class="grow">{beast.title}</strong>
              <span class="faint">{beast.creatures > 1 ? `×${beast.creatures}` : beast.gist}</span>
            </Button>
            <Button aria-label={`Delete ${beast.title}`} run={() => remove(beast)}>
              ×
            </Button>
          </div>
        ))}
      </div>
      {found.length > MOST_SHOWN && <p class="faint">Search to find the other {found.length - MOST_SHOWN}.</p>}
      {beasts.value?.length === 0 && (
        <p class="faint">Save a creature or a group here, or import sheets, and every table can use them.</p>
      )}
      {troubles.value.map((trouble) => (
        <p key={trouble} class="caution" role="alert">
          {trouble}
        </p>
      ))}
      <FileButton multiple onFile={importAll}>
        Import sheets to the bestiary
      </FileButton>
    </>
  );
}

export function SaveBeast({ name, members, quiet }: { name: string; members: string[]; quiet?: true }): JSX.Element {
  const session = useSession();
  const saved = useSignal('');
  const key = members.join();

  async function save(): Promise<void> {
    if (await saveBeast(session, name, members)) saved.value = key;
  }

  return (
    <Button
      class={quiet ? 'quiet faint' : undefined}
      icon={saved.value === key ? savedIcon : saveIcon}
      aria-label={`Save ${name} to the bestiary`}
      run={save}
    >
      {saved.value === key ? 'Saved' : 'To bestiary'}
    </Button>
  );
}
