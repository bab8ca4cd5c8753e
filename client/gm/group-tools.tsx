// What the GM can do to several creatures at once: a named group, the party, or whichever are selected.
import type { JSX } from 'preact';
import { isEmpty } from '../../shared/core/collections.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { capital } from '../../shared/core/words.ts';
import type { Creature } from '../../shared/gurps/creature.ts';
import { SIDES } from '../../shared/gurps/token.ts';
import { startPlacing } from '../map/tools/place.tsx';
import { useSession } from '../session/context.ts';
import { Button, DialogButton, Form, ListRow, optionsOf, Select, Send } from '../ui/controls.ts';
import { bearing } from '../ui/words.ts';

interface Props {
  /** What to call them, in the names of buttons. */
  name: string;
  members: string[];
}

function Journey({ name, members }: Props): JSX.Element {
  const { view, map } = useSession();
  return (
    <>
      <p class="faint">{capital(name)} will keep together. Skip to pass the time on the way.</p>
      {Object.entries(view.landmarks).map(([landmark, place]) => (
        <Send key={landmark} class="listed" command={{ do: 'travelTogether', members, landmark }} closesDialog>
          <strong class="grow">{place.name}</strong>
          <span class="faint">{bearing(map.camera.centre, place.disc)}</span>
        </Send>
      ))}
    </>
  );
}

/** `members` may be in play or on the bench. */
export function GroupTools({ name, members }: Props): JSX.Element {
  const session = useSession();
  const { creatures, bench, landmarks, turns } = session.view;
  const inPlay = members.filter((id) => id in creatures);
  const benched = members.filter((id) => id in bench);
  const hidden = inPlay.some((id) => creatures[id]?.secrets?.hidden);
  const travellers = inPlay.filter((id) => !creatures[id]?.conditions.includes('dead'));
  const place = (): void =>
    startPlacing(session, { what: name, command: (where) => ({ do: 'recallGroup', members: benched, ...where }) });
  return (
    <div class="row buttons">
      {inPlay.length > 0 && (
        <Send
          command={{ do: 'hideGroup', members: inPlay, hidden: !hidden }}
          aria-label={`${hidden ? 'Reveal' : 'Hide'} ${name}`}
        >
          {hidden ? 'Reveal' : 'Hide'}
        </Send>
      )}
      {travellers.length > 0 && !turns && !isEmpty(landmarks) && (
        <DialogButton
          aria-label={`Travel with ${name}`}
          dialog={{ title: 'Set off for a landmark', Content: () => <Journey name={name} members={travellers} /> }}
        >
          Travel…
        </DialogButton>
      )}
      {inPlay.length > 0 && (
        <Send command={{ do: 'benchGroup', members: inPlay }} aria-label={`Bench ${name}`}>
          Bench
        </Send>
      )}
      {benched.length > 0 && (
        <Button aria-label={`Place ${name}`} run={place}>
          Place {benched.length}
        </Button>
      )}
    </div>
  );
}

/** For those that are ticked, or boxed on the map. */
export function SelectionTools(): JSX.Element | null {
  const { view, choices, send } = useSession();
  const members = choices.group.value.filter((id) => id in view.creatures);
  if (members.length === 0) return null;
  const clear = (): void => void (choices.group.value = []);
  return (
    <section class="tools" aria-label="Selection">
      <ListRow text={`${members.length} selected.`} note="Drag one to move all, or tap a spot.">
        <Button aria-label="Select none" run={clear}>
          ×
        </Button>
      </ListRow>
      <GroupTools name="the selected" members={members} />
      <Form
        class="row"
        onSubmit={(fields) =>
          send({ do: 'arrange', members, group: fields.text('group') || null }).then(({ ok }) => ok && clear())
        }
      >
        <input
          name="group"
          class="grow"
          aria-label="Group’s name"
          placeholder="A group, or none"
          maxLength={LIMITS.nameLength}
        />
        <button type="submit">Group</button>
        <Select<Creature['side'] | null>
          label="Side"
          none="Side…"
          options={optionsOf(SIDES, capital)}
          value={null}
          onChange={(side) => side && send({ do: 'arrange', members, side })}
        />
      </Form>
    </section>
  );
}
