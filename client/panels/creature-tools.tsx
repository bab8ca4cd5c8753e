import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { POLICY_NAMES } from '../../shared/bots/names.ts';
import { CONDITIONS } from '../../shared/gurps/creature.ts';
import { LIMITS } from '../../shared/protocol/limits.ts';
import type { AnyOrder } from '../../shared/protocol/messages.ts';
import type { CreatureView } from '../../shared/protocol/view.ts';
import { compass, headingVector } from '../../shared/space/vector.ts';
import { capital } from '../words.ts';
import { Check, type SelfProps } from './parts.tsx';

const HEADINGS = [0, 45, 90, 135, 180, 225, 270, 315];
const POLICY_LABELS = { prowler: 'A bot that prowls and contests', keeper: 'A bot that keeps a haven' };

function IslandTools({ session, screen, self }: SelfProps): JSX.Element | null {
  const hold = screen.holds[self.hold?.id ?? ''];
  if (!hold) return null;
  const velocity = screen.frames[hold.island]?.velocity;
  const steeredTo = HEADINGS.find((heading) => velocity && compass(headingVector(heading)) === compass(velocity));
  const steer = (value: string): void =>
    void session.send({
      do: 'drift',
      who: self.id,
      heading: value === 'free' || value === 'pinned' ? value : Number(value),
    });
  return (
    <div class="row wrap">
      <select
        aria-label="Drift"
        value={screen.islands[hold.island]?.steered ? (steeredTo ?? 'pinned') : 'free'}
        onChange={({ currentTarget }) => steer(currentTarget.value)}
      >
        <option value="free">Island drifts freely</option>
        <option value="pinned">Island is pinned</option>
        {HEADINGS.map((heading) => (
          <option key={heading} value={heading}>
            Island heads {compass(headingVector(heading))}
          </option>
        ))}
      </select>
      <Check checked={hold.haven} onChange={(keeps) => void session.send({ do: 'haven', who: self.id, keeps })}>
        The haven
      </Check>
    </div>
  );
}

/** What the GM can do to the picked creature. */
export function CreatureTools({ creature, ...props }: SelfProps & { creature: CreatureView }): JSX.Element {
  const { session, screen, self } = props;
  const who = self.id;
  const amount = useSignal(1);
  const send = (order: AnyOrder): void => void session.send(order);
  return (
    <div class="tools">
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          send({ do: 'injure', who, amount: amount.value });
        }}
      >
        <input
          type="number"
          aria-label="Injury"
          required
          min={1}
          max={LIMITS.points}
          defaultValue={1}
          onInput={({ currentTarget }) => (amount.value = currentTarget.valueAsNumber)}
        />
        <button type="submit">Injure</button>
        <button type="button" class="grow" onClick={() => send({ do: 'restore', who })}>
          Make whole
        </button>
      </form>
      <div class="row wrap">
        {CONDITIONS.map((condition) => (
          <Check
            key={condition}
            checked={self.conditions.includes(condition)}
            onChange={(on) => send({ do: 'condition', who, [on ? 'set' : 'clear']: [condition] })}
          >
            {capital(condition)}
          </Check>
        ))}
        <Check
          checked={creature.secrets?.hidden ?? false}
          onChange={(hidden) => send({ do: hidden ? 'hide' : 'reveal', who })}
        >
          Hidden
        </Check>
      </div>
      <IslandTools {...props} />
      <div class="row wrap">
        {!creature.player && (
          <select
            class="grow"
            aria-label="Played by"
            value={creature.secrets?.policy ?? ''}
            onChange={({ currentTarget }) =>
              send({ do: 'autopilot', who, policy: POLICY_NAMES.find((name) => name === currentTarget.value) ?? null })
            }
          >
            <option value="">Played by you alone</option>
            {POLICY_NAMES.map((name) => (
              <option key={name} value={name}>
                {POLICY_LABELS[name]}
              </option>
            ))}
          </select>
        )}
        {who in screen.table.seated && (
          <button type="button" onClick={() => send({ do: 'unseat', creature: who })}>
            Free the seat
          </button>
        )}
        <button
          type="button"
          onClick={() =>
            (session.warning.value = {
              text: `Remove ${creature.name} from the table for good?`,
              yes: 'Remove',
              order: { do: 'remove', who },
            })
          }
        >
          Remove
        </button>
      </div>
    </div>
  );
}
