import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { useSession } from '../session/context.ts';
import { characterDialog } from '../sheet/character-form.tsx';
import { openSheets } from '../sheet/sheet-file.ts';
import { Banner, Button, DialogButton, Face, FileButton, Send } from '../ui/controls.ts';
import { describeControl } from '../ui/words.ts';

export function NewCharacterButtons({ label }: { label: string }): JSX.Element {
  const session = useSession();
  return (
    <div class="row wrap">
      <DialogButton class="grow" dialog={characterDialog()}>
        {label}
      </DialogButton>
      <FileButton multiple={session.view.gm !== null} onFile={(...files) => openSheets(session, files)}>
        Open a GCS file
      </FileButton>
    </div>
  );
}

/** In a game, by the emblem of each. */
const JOBS: Record<string, string> = {
  traveller: 'Holds the ground, and steers',
  warrior: 'Fights, and fetches salvage',
  priest: 'Turns the dead, and tends the fallen',
  mage: 'Casts spells',
};

/** The name of whom this tab played in the game that it has just followed its host from. */
export const LAST_PLAYED = 'limbo-last-played';

export function Picker(): JSX.Element {
  const { view, send, play } = useSession();
  const roster = Object.entries(view.roster);
  const { wants, characterGone, gmPresent, game } = view.table;
  // In a game, whoever is away has no claim on their character.
  const seated = Object.fromEntries(Object.entries(view.table.seated).filter(([, is]) => !game || is === 'here'));
  const wanted = view.roster[wants ?? ''];
  useEffect(() => {
    const [last] = roster.find(([, { name }]) => name === sessionStorage.getItem(LAST_PLAYED)) ?? [];
    sessionStorage.removeItem(LAST_PLAYED);
    if (game && last && !(last in seated)) void play(last);
  }, []);
  return (
    <div class="panel">
      <h2>Who are you?</h2>
      {game && <p class="faint">Get the party through the portal before it closes. Bots play the others.</p>}
      {characterGone && <p class="caution">The GM has removed your character. If it comes back, it is yours again.</p>}
      {wanted && (
        <Banner text={`Waiting for the GM to ${gmPresent ? '' : 'come back and '}let you in as ${wanted.name}.`}>
          <Send command={{ do: 'askForCharacter', creature: null }}>Cancel</Send>
        </Banner>
      )}
      {!wanted && !game && Object.keys(seated).length > 0 && (
        <p class="faint">Is a taken character yours? Tap it to ask the GM.</p>
      )}
      {roster.map(([id, { name, control, dead }]) => (
        <Button
          key={id}
          class="listed"
          disabled={game !== null && id in seated}
          run={() => (id in seated ? send({ do: 'askForCharacter', creature: id }) : play(id))}
        >
          <Face of={id} />
          <span class="grow">
            <strong>{name}</strong>
            <small>{(game && JOBS[view.creatures[id]?.token.emblem ?? '']) ?? describeControl(control)}</small>
          </span>
          {id in seated ? (id === wants ? 'Asked' : 'Taken') : dead ? 'Dead' : 'Play'}
        </Button>
      ))}
      {!game && <NewCharacterButtons label="Make a character" />}
    </div>
  );
}
