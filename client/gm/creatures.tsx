import type { JSX } from 'preact';
import { must } from '../../shared/core/collections.ts';
import { TEMPLATES } from '../../shared/game/gm/templates.ts';
import type { CreatureView } from '../../shared/protocol/view.ts';
import { startPlacing } from '../map/tools/place.tsx';
import { NewCharacterButtons } from '../player/picker.tsx';
import { useSession } from '../session/context.ts';
import { bind, bindMember, Button, Check, Dot, ListRow, optionsOf, Select, Send } from '../ui/controls.ts';
import { CreatureTools } from './creature-tools.tsx';

function describe({ player, conditions, notes, secrets }: CreatureView, seat: 'here' | 'away' | undefined): string {
  const seats = { here: 'player here', away: 'player away', free: 'free to pick' };
  const parts = [
    player ? seats[seat ?? 'free'] : secrets?.policy ? 'plays itself' : 'yours',
    secrets?.hidden && 'hidden',
    ...conditions,
    ...notes,
  ];
  return parts.filter(Boolean).join(', ');
}

function GroupTools(): JSX.Element {
  const session = useSession();
  const { view } = session;
  const { group } = session.choices;
  const members = group.value.filter((id) => id in view.creatures);
  const place = (teleport: boolean) => (): void =>
    startPlacing(session, {
      what: teleport ? 'the group' : 'the group’s goal',
      command: (where) => ({ do: 'group', members, teleport, ...where }),
    });
  const hiddenIds = Object.keys(view.creatures).filter((id) => view.creatures[id]?.secrets?.hidden);
  if (members.length === 0) {
    return (
      <ListRow note="Pick one, or tick a group.">
        <Button run={() => (group.value = Object.keys(view.roster))}>The party</Button>
        {hiddenIds.length > 0 && <Button run={() => (group.value = hiddenIds)}>The hidden</Button>}
      </ListRow>
    );
  }
  return (
    <div class="row wrap buttons">
      <Button run={place(false)}>Walk {members.length}</Button>
      <Button run={place(true)}>Teleport {members.length}</Button>
      <Send command={{ do: 'hideGroup', members, hidden: true }}>Hide</Send>
      <Send command={{ do: 'hideGroup', members, hidden: false }}>Reveal</Send>
      <Button aria-label="Untick all" run={() => (group.value = [])}>
        ×
      </Button>
    </div>
  );
}

export function Creatures(): JSX.Element {
  const session = useSession();
  const { view } = session;
  const played = view.self?.id;
  const creatures = Object.entries(view.creatures).filter(([id, { native }]) => !native || id === played);
  const template = session.choices.remembered('template', Object.keys(TEMPLATES)[0] ?? '');
  const { group, hidden } = session.choices;
  function pick(id: string): void {
    session.map.camera.following.value = true;
    void session.play(id === played ? null : id);
  }
  function add(): void {
    const { sheet, policy, orders } = must(TEMPLATES[template.value], 'a template');
    startPlacing(session, {
      what: sheet.name,
      command: (where) => ({ do: 'spawn', sheet, policy, orders, hidden: hidden.value, ...where }),
    });
  }
  return (
    <>
      {creatures.length === 0 ? (
        <p class="faint">Nobody is here yet. Invite players, or add a creature.</p>
      ) : (
        <GroupTools />
      )}
      {creatures.map(([id, creature]) => (
        <div key={id} class="creature">
          <Check aria-label={`Group: ${creature.name}`} {...bindMember(group, id)} />
          <Button class="listed" aria-pressed={id === played} run={() => pick(id)}>
            <Dot of={id} />
            <span class="grow">
              <strong>{creature.name}</strong> <span class="faint">{describe(creature, view.table.seated[id])}</span>
            </span>
            {creature.secrets?.hp}/{creature.secrets?.maxHp}
          </Button>
          {id === played && <CreatureTools creature={creature} />}
        </div>
      ))}
      {Object.entries(view.bench).map(([creature, { name }]) => (
        <ListRow key={creature} note={`${name} is out of play`}>
          <Send command={{ do: 'recall', creature }}>Bring back</Send>
        </ListRow>
      ))}
      <fieldset class="row">
        <legend>Add</legend>
        <Select class="grow" label="Template" options={optionsOf(Object.keys(TEMPLATES))} {...bind(template)} />
        <Check {...bind(hidden)}>Hidden</Check>
        <Button run={add}>Place</Button>
      </fieldset>
      <NewCharacterButtons label="Type one in" />
    </>
  );
}
