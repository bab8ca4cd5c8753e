import type { JSX } from 'preact';
import { POLICY_LABELS, POLICY_NAMES } from '../../shared/bots/names.ts';
import { must } from '../../shared/core/collections.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { capital } from '../../shared/core/words.ts';
import { CONDITIONS } from '../../shared/gurps/creature.ts';
import type { CreatureView } from '../../shared/protocol/view.ts';
import { compass, headingVector } from '../../shared/space/vector.ts';
import { NEXT_ROLL_DIALOG } from '../fight/dialogs.ts';
import { startPlacing } from '../map/tools/place.tsx';
import { chosenRadius } from '../player/claiming.ts';
import { TOKEN_DIALOG } from '../player/token-dialog.tsx';
import { useSession } from '../session/context.ts';
import { EDIT_DIALOG } from '../sheet/character-form.tsx';
import { SHEET_DIALOG } from '../sheet/sheet-card.tsx';
import { Button, Check, DialogButton, Form, HEADINGS, optionsOf, Select, Send } from '../ui/controls.ts';
import { yards } from '../ui/words.ts';
import { CommandForm } from './command-form.tsx';
import { DealDamage } from './deal-damage.tsx';
import { noteDialog } from './lazy.ts';
import { PlanForLater } from './plan-for-later.tsx';
import { SaveBeast } from './prepare/bestiary.tsx';
import { NoteList } from './prepare/notes.tsx';
import tokenIcon from '~icons/lucide/circle-user';
import rollIcon from '~icons/lucide/dices';
import viewIcon from '~icons/lucide/eye';
import teleportIcon from '~icons/lucide/move';
import editIcon from '~icons/lucide/pencil';

interface Props {
  creature: CreatureView;
}

function HealthTools({ creature }: Props): JSX.Element {
  const { view, self, send } = useSession();
  const who = self.id;
  return (
    <>
      <Form
        class="row buttons"
        onSubmit={(fields) =>
          send(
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
        {view.lore && (
          <button type="submit" name="verb" value="iron" title="Injure with iron that stays in">
            Iron
          </button>
        )}
        <button type="submit" name="verb" value="heal">
          Heal
        </button>
        <Send command={{ do: 'restore', who }} class="grow">
          Restore
        </Send>
      </Form>
      <DealDamage who={who} />
      <div class="chips">
        {CONDITIONS.map((condition) => (
          <Check
            key={condition}
            value={self.conditions.includes(condition)}
            onChange={(on) => send({ do: 'condition', who, [on ? 'set' : 'clear']: [condition] })}
          >
            {capital(condition)}
          </Check>
        ))}
        <Check
          value={creature.secrets?.hidden ?? false}
          onChange={(hidden) => send({ do: hidden ? 'hide' : 'reveal', who })}
        >
          Hidden
        </Check>
      </div>
    </>
  );
}

function HoldTools(): JSX.Element {
  const session = useSession();
  const { view, self } = session;
  const who = self.id;
  const hold = view.holds[self.hold?.id ?? ''];
  const radius = chosenRadius(session);
  const grant = <Send command={{ do: 'grant', who, radius }}>Grant {yards(radius)} with no roll</Send>;
  if (!hold) return grant;
  const velocity = view.frames[hold.island]?.velocity;
  const steeredTo = HEADINGS.find(
    ([heading]) => velocity && compass(headingVector(heading)) === compass(velocity),
  )?.[0];
  return (
    <div class="row wrap">
      <Select<number | 'free' | 'pinned'>
        class="grow"
        label="Drift"
        options={[
          ['free', 'Island not steered'],
          ['pinned', 'Island pinned'],
          ...HEADINGS.map(([heading, text]) => [heading, `Island heads ${text}`] as const),
        ]}
        value={view.islands[hold.island]?.steered ? (steeredTo ?? 'pinned') : 'free'}
        onChange={(heading) => session.send({ do: 'drift', who, heading })}
      />
      <Send command={{ do: 'strip', who }}>Strip control</Send>
      <Check value={hold.frozen} onChange={(frozen) => session.send({ do: 'freeze', who, frozen })}>
        Frozen
      </Check>
      <Check value={hold.haven} onChange={(keeps) => session.send({ do: 'haven', who, keeps })}>
        The haven
      </Check>
      {self.heldBy !== self.hold?.id && grant}
    </div>
  );
}

function MoreTools({ creature }: Props): JSX.Element {
  const { self, send } = useSession();
  const who = self.id;
  return (
    <details>
      <summary>Copies, later, notes, bench…</summary>
      <div class="stack">
        <CommandForm
          verb="duplicate"
          layout="row"
          fields={{ copies: 'Copies' }}
          given={{ who }}
          initial={{ copies: 1 }}
          submit="Duplicate"
        />
        <DialogButton dialog={noteDialog({ creature: who })}>Write a note</DialogButton>
        <DialogButton dialog={NEXT_ROLL_DIALOG}>Modify its next roll</DialogButton>
        <PlanForLater />
        <Select
          label="Played by"
          none="No bot plays it"
          options={optionsOf(POLICY_NAMES, (name) => `Bot: ${POLICY_LABELS[name]}`)}
          value={POLICY_NAMES.find((name) => name === creature.secrets?.policy) ?? null}
          onChange={(policy) => send({ do: 'autopilot', who, policy })}
        />
        <div class="row buttons">
          <SaveBeast name={creature.name} members={[who]} />
          <Send command={{ do: 'bench', who }}>Bench</Send>
          <Send command={{ do: 'remove', who }}>Remove</Send>
        </div>
      </div>
    </details>
  );
}

/** What the GM can do to the picked creature. */
export function Inspector(): JSX.Element {
  const session = useSession();
  const { self } = session;
  const creature = must(session.view.creatures[self.id], 'the picked creature');

  function teleport(): void {
    startPlacing(session, {
      what: creature.name,
      command: (where) => ({ do: 'group', members: [self.id], teleport: true, ...where }),
    });
  }
  return (
    <section key={self.id} class="inspector" aria-label="Inspector">
      <div class="row buttons">
        <DialogButton class="tile" icon={rollIcon} dialog={SHEET_DIALOG}>
          Roll
        </DialogButton>
        <DialogButton class="tile" icon={editIcon} dialog={EDIT_DIALOG}>
          Edit
        </DialogButton>
        <DialogButton class="tile" icon={tokenIcon} dialog={TOKEN_DIALOG}>
          Token
        </DialogButton>
        <Button class="tile" icon={teleportIcon} run={teleport}>
          Teleport
        </Button>
        {creature.player && (
          <Send class="tile" icon={viewIcon} command={{ do: 'viewAs', creature: self.id }}>
            View as player
          </Send>
        )}
      </div>
      <NoteList isListed={(note) => note.creature === self.id} />
      <HealthTools creature={creature} />
      {(self.sheet.undead ? creature.statuses.length > 0 : creature.statuses.includes('terrified')) && (
        <Send command={{ do: 'unturn', who: self.id }}>Free from the priest</Send>
      )}
      <HoldTools />
      <MoreTools creature={creature} />
    </section>
  );
}
