import type { JSX } from 'preact';
import { isEmpty } from '../../shared/core/collections.ts';
import type { CreatureView, View } from '../../shared/protocol/view.ts';
import { NewCharacterButtons } from '../player/picker.tsx';
import { useSession } from '../session/context.ts';
import { bindMember, Button, Check, Face, ListRow, Send } from '../ui/controls.ts';
import { AddCreatures } from './add-creatures.tsx';
import { GroupTools, SelectionTools } from './group-tools.tsx';
import { SaveBeast } from './prepare/bestiary.tsx';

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

function CreatureRow({ id }: { id: string }): JSX.Element {
  const session = useSession();
  const { view } = session;
  const creature = view.creatures[id];
  const isPlayed = id === view.self?.id;

  async function pick(): Promise<void> {
    session.map.camera.following.value = true;
    await session.play(id);
    // Another tab may have been chosen while that was on its way.
    if ((session.tab.value ?? 'creatures') === 'creatures') session.switchTab('status');
  }

  if (!creature) {
    return (
      <ListRow note={`${view.bench[id]?.name} is out of play`}>
        <Send command={{ do: 'recall', creature: id }}>Bring back</Send>
      </ListRow>
    );
  }
  return (
    <div class="creature">
      <Check aria-label={`Select ${creature.name}`} {...bindMember(session.choices.group, id)} />
      <Button class="listed" aria-pressed={isPlayed} run={pick}>
        <Face of={id} />
        <span class="grow">
          <strong>{creature.name}</strong> <span class="faint">{describe(creature, view.table.seated[id])}</span>
        </span>
        {creature.secrets?.hp}/{creature.secrets?.maxHp}
      </Button>
    </div>
  );
}

const PARTY = 'The party';

/** The ids of each group's members by its name, the party first. Those in none are under an empty name. */
function groupsOf({ creatures, bench, self }: View): Map<string, string[]> {
  const all = [
    ...Object.entries(creatures).flatMap(([id, { native, player, secrets }]) =>
      native && id !== self?.id ? [] : { id, player, group: secrets?.group },
    ),
    ...Object.entries(bench).map(([id, { player, group }]) => ({ id, player, group })),
  ];
  const groups = new Map<string, string[]>([[PARTY, []]]);
  for (const { id, player, group } of all) {
    const name = group ?? (player ? PARTY : '');
    groups.set(name, [...(groups.get(name) ?? []), id]);
  }
  return groups;
}

function Group({ name, members }: { name: string; members: string[] }): JSX.Element {
  const { choices } = useSession();
  const folded = choices.remembered(`folded/${name}`, false);
  const open = !folded.value;
  return (
    <section class="stack snug" aria-label={name}>
      <div class="row wrap">
        <Button class="fold grow" aria-expanded={open} run={() => (folded.value = open)}>
          <strong>{name}</strong> <span class="faint">{members.length}</span>
        </Button>
        <GroupTools name={name} members={members} />
      </div>
      {open && members.map((id) => <CreatureRow key={id} id={id} />)}
      {open && name !== PARTY && members.length > 1 && <SaveBeast quiet name={name} members={members} />}
    </section>
  );
}

export function Creatures(): JSX.Element {
  const { view } = useSession();
  const groups = groupsOf(view);
  const loners = groups.get('') ?? [];
  return (
    <>
      {isEmpty(view.creatures) && <p class="faint">Nobody is here yet. Invite players, or add a creature.</p>}
      <SelectionTools />
      {[...groups].map(
        ([name, members]) => name && members.length > 0 && <Group key={name} name={name} members={members} />,
      )}
      {loners.length > 0 && (
        <section class="stack snug" aria-label="In no group">
          <h3>In no group</h3>
          {loners.map((id) => (
            <CreatureRow key={id} id={id} />
          ))}
        </section>
      )}
      <AddCreatures />
      <NewCharacterButtons label="Type one in" />
    </>
  );
}
