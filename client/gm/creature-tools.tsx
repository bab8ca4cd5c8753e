import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { POLICY_LABELS, POLICY_NAMES } from '../../shared/bots/names.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { capital } from '../../shared/core/words.ts';
import { CONDITIONS } from '../../shared/gurps/creature.ts';
import type { CreatureView } from '../../shared/protocol/view.ts';
import { compass, headingVector } from '../../shared/space/vector.ts';
import { startPlacing } from '../map/tools/place.tsx';
import { chosenRadius } from '../player/claiming.ts';
import type { SelfProps } from '../session/session.ts';
import { EDIT_DIALOG } from '../sheet/character-form.tsx';
import { SHEET_DIALOG } from '../sheet/sheet-card.tsx';
import { Send } from '../ui/buttons.tsx';
import { Form } from '../ui/form.tsx';
import { Check } from '../ui/inputs.tsx';
import { HEADINGS, yards } from '../ui/words.ts';
import { PlanForLater } from './plan-for-later.tsx';

type Props = SelfProps & { creature: CreatureView };

function HealthTools({ session, screen, self, creature }: Props): JSX.Element {
  const who = self.id;
  return (
    <>
      <Form
        class="row"
        onSubmit={(fields) =>
          session.send(
            fields.text('verb') === 'heal'
              ? { do: 'heal', who, amount: fields.number('amount') ?? 1 }
              : { do: 'injure', who, amount: fields.number('amount') ?? 1, iron: fields.text('verb') === 'iron' },
          )
        }
      >
        <input
          name="amount"
          type="number"
          aria-label="Hit points"
          required
          min={1}
          max={LIMITS.points}
          defaultValue={1}
        />
        <button type="submit">Injure</button>
        {screen.lore && (
          <button type="submit" name="verb" value="iron" title="Injure with iron that stays in">
            Iron
          </button>
        )}
        <button type="submit" name="verb" value="heal">
          Heal
        </button>
        <Send session={session} command={{ do: 'restore', who }} class="grow">
          Restore
        </Send>
      </Form>
      <div class="row wrap">
        {CONDITIONS.map((condition) => (
          <Check
            key={condition}
            checked={self.conditions.includes(condition)}
            onChange={(on) => void session.send({ do: 'condition', who, [on ? 'set' : 'clear']: [condition] })}
          >
            {capital(condition)}
          </Check>
        ))}
        <Check
          checked={creature.secrets?.hidden ?? false}
          onChange={(hidden) => void session.send({ do: hidden ? 'hide' : 'reveal', who })}
        >
          Hidden
        </Check>
      </div>
    </>
  );
}

function HoldTools({ session, screen, self }: Props): JSX.Element {
  const who = self.id;
  const hold = screen.holds[self.hold?.id ?? ''];
  const radius = chosenRadius(session, self);
  const grant = (
    <Send session={session} command={{ do: 'grant', who, radius }}>
      Grant {yards(radius)} with no roll
    </Send>
  );
  if (!hold) return grant;
  const velocity = screen.frames[hold.island]?.velocity;
  const steeredTo = HEADINGS.find((heading) => velocity && compass(headingVector(heading)) === compass(velocity));
  const steer = (value: string): void =>
    void session.send({ do: 'drift', who, heading: value === 'free' || value === 'pinned' ? value : Number(value) });
  return (
    <div class="row wrap">
      <select
        class="grow"
        aria-label="Drift"
        value={screen.islands[hold.island]?.steered ? (steeredTo ?? 'pinned') : 'free'}
        onChange={({ currentTarget }) => steer(currentTarget.value)}
      >
        <option value="free">Island not steered</option>
        <option value="pinned">Island pinned</option>
        {HEADINGS.map((heading) => (
          <option key={heading} value={heading}>
            Island heads {compass(headingVector(heading))}
          </option>
        ))}
      </select>
      <Send session={session} command={{ do: 'strip', who }}>
        Strip control
      </Send>
      <Check checked={hold.frozen} onChange={(frozen) => void session.send({ do: 'freeze', who, frozen })}>
        Frozen
      </Check>
      <Check checked={hold.haven} onChange={(keeps) => void session.send({ do: 'haven', who, keeps })}>
        The haven
      </Check>
      {self.heldBy !== self.hold?.id && grant}
    </div>
  );
}

function MoreTools({ session, self, creature }: Props): JSX.Element {
  const who = self.id;
  return (
    <details>
      <summary>Copies, later, bench…</summary>
      <div class="stack">
        <Form
          class="row"
          onSubmit={(fields) => session.send({ do: 'duplicate', who, copies: fields.number('copies') })}
        >
          <input name="copies" type="number" aria-label="Copies" required min={1} max={50} defaultValue={1} />
          <button type="submit" class="grow">
            Duplicate
          </button>
        </Form>
        <PlanForLater session={session} />
        {
          <select
            aria-label="Played by"
            value={creature.secrets?.policy ?? ''}
            onChange={({ currentTarget }) =>
              void session.send({
                do: 'autopilot',
                who,
                policy: POLICY_NAMES.find((name) => name === currentTarget.value) ?? null,
              })
            }
          >
            <option value="">No bot plays it</option>
            {POLICY_NAMES.map((name) => (
              <option key={name} value={name}>
                Bot: {POLICY_LABELS[name]}
              </option>
            ))}
          </select>
        }
        <div class="row buttons">
          <Send session={session} command={{ do: 'bench', who }}>
            Bench
          </Send>
          <Send session={session} command={{ do: 'remove', who }}>
            Remove
          </Send>
        </div>
      </div>
    </details>
  );
}

/** What the GM can do to the picked creature. */
export function CreatureTools(props: Props): JSX.Element {
  const { session, self, creature } = props;
  const tools = useRef<HTMLDivElement>(null);
  useEffect(() => {
    tools.current?.scrollIntoView({ block: 'nearest' });
  }, [self.id]);
  function teleport(): void {
    startPlacing(session, {
      what: creature.name,
      command: (where) => ({ do: 'group', members: [self.id], teleport: true, ...where }),
    });
  }
  return (
    <div class="tools" ref={tools}>
      <HealthTools {...props} />
      <HoldTools {...props} />
      <div class="row buttons wrap">
        <button type="button" onClick={() => (session.dialog.value = EDIT_DIALOG)}>
          Edit
        </button>
        <button type="button" onClick={() => (session.dialog.value = SHEET_DIALOG)}>
          Roll
        </button>
        <button type="button" onClick={teleport}>
          Teleport
        </button>
        {(self.sheet.undead ? creature.notes.length > 0 : creature.notes.includes('terrified')) && (
          <Send session={session} command={{ do: 'unturn', who: self.id }}>
            Free from the priest
          </Send>
        )}
        {creature.player && (
          <Send session={session} command={{ do: 'viewAs', creature: self.id }}>
            View as player
          </Send>
        )}
      </div>
      <MoreTools {...props} />
    </div>
  );
}
