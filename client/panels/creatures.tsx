import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { TEMPLATES } from '../../shared/gm/templates.ts';
import type { CreatureView } from '../../shared/protocol/view.ts';
import { colourOf } from '../scene/colours.ts';
import { CreatureTools } from './creature-tools.tsx';
import { Check, type TableProps } from './parts.tsx';
import { NewCharacterButtons } from './picker.tsx';

function describe({ player, conditions, secrets }: CreatureView, seat: 'here' | 'away' | undefined): string {
  const seats = { here: 'player connected', away: 'player away', free: 'free to pick' };
  const parts = [
    player ? seats[seat ?? 'free'] : secrets?.policy ? 'plays itself' : 'yours',
    secrets?.hidden && 'hidden',
    ...conditions,
  ];
  return parts.filter(Boolean).join(', ');
}

export function Creatures({ session, screen }: TableProps): JSX.Element {
  const hidden = useSignal(false);
  const creatures = Object.entries(screen.creatures);
  function pick(id: string): void {
    session.camera.following.value = true;
    void session.play(id === screen.self?.id ? null : id);
  }
  return (
    <>
      <p class="faint">
        {creatures.length === 0
          ? 'Nobody is here yet. Invite players, or add a creature.'
          : 'Pick a creature to play it or act on it.'}
      </p>
      {creatures.map(([id, creature]) => (
        <div key={id}>
          <button type="button" class="listed" aria-pressed={id === screen.self?.id} onClick={() => pick(id)}>
            <span class="dot" style={{ background: colourOf(screen, id) }} />
            <span class="grow">
              <strong>{creature.name}</strong> <span class="faint">{describe(creature, screen.table.seated[id])}</span>
            </span>
            {creature.secrets?.hp}/{creature.secrets?.maxHp}
          </button>
          {id === screen.self?.id && (
            <CreatureTools session={session} screen={screen} self={screen.self} creature={creature} />
          )}
        </div>
      ))}
      <fieldset class="row wrap">
        <legend>Add</legend>
        {Object.entries(TEMPLATES).map(([label, template]) => (
          <button
            key={label}
            type="button"
            class="grow"
            onClick={() =>
              (session.tool.value = { kind: 'spawn', order: { do: 'spawn', ...template, hidden: hidden.value } })
            }
          >
            {label}
          </button>
        ))}
        <Check checked={hidden.value} onChange={(checked) => (hidden.value = checked)}>
          Place them hidden
        </Check>
      </fieldset>
      <NewCharacterButtons session={session} label="Type one in" />
    </>
  );
}
