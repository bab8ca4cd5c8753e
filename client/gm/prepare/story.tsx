// The premise, plans that wait for something, and the adventure as a file.
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { LIMITS } from '../../../shared/core/limits.ts';
import type { GameCommand } from '../../../shared/game/game.ts';
import type { View } from '../../../shared/protocol/view.ts';
import { useSession } from '../../session/context.ts';
import { FileButton } from '../../ui/buttons.tsx';
import { Form, type FormValues } from '../../ui/form.tsx';
import { bind, byName, Check, LongText, Select } from '../../ui/inputs.tsx';
import { PlanList } from '../injected.tsx';
import { openFile } from './open-file.tsx';
import { SaveAdventure } from './save-adventure.tsx';

const CUES = { arrival: 'the party reaches', death: 'dies', lostHold: 'loses the hold', taken: 'the party has' };
type Cue = keyof typeof CUES;
const CUE_NAMES: Record<Cue, string> = {
  arrival: 'When the party reaches…',
  death: 'When someone dies…',
  lostHold: 'When someone loses the hold…',
  taken: 'When the party has a thing…',
};

const WON: GameCommand = { do: 'finish' };

/** What is most often planned, with its words. */
function outcomesIn({ notes, landmarks, creatures, encounterTables }: View): (readonly [string, GameCommand])[] {
  const groups = new Map<string, string[]>();
  for (const [id, { name, secrets }] of Object.entries(creatures))
    if (secrets?.hidden) groups.set(secrets.group ?? name, [...(groups.get(secrets.group ?? name) ?? []), id]);
  return [
    ['The adventure is won', WON],
    ['The adventure is lost', { do: 'finish', lost: true }],
    ...Object.values(notes).map(({ id, title }) => [`Show “${title}”`, { do: 'showNote', note: id }] as const),
    ...[...groups].map(([name, members]) => [`Reveal ${name}`, { do: 'hideGroup', members, hidden: false }] as const),
    ...Object.entries(landmarks)
      .filter(([, { hidden }]) => hidden)
      .map(([landmark, { name }]) => [`Reveal ${name}`, { do: 'editLandmark', landmark, hidden: false }] as const),
    ...Object.entries(encounterTables).map(
      ([table, { name }]) => [`Roll on ${name}`, { do: 'rollEncounter', table }] as const,
    ),
  ];
}

function PlanForm(): JSX.Element {
  const { view, send, sender } = useSession();
  const cue = useSignal<Cue>('arrival');
  const outcomes = outcomesIn(view);
  const outcome = useSignal<string | null>(JSON.stringify(WON));
  const [, command] = outcomes.find(([, each]) => JSON.stringify(each) === outcome.value) ?? [];
  const subjects = cue.value === 'arrival' ? view.landmarks : { ...view.creatures, ...view.bench };

  async function plan(fields: FormValues): Promise<void> {
    const subject = fields.text('subject');
    const when = { [cue.value]: subject };
    const named = subjects[subject]?.name ?? subject;
    const words = `when ${cue.value === 'arrival' || cue.value === 'taken' ? `${CUES[cue.value]} ${named}` : `${named} ${CUES[cue.value]}`}`;
    if (command)
      await send({
        do: 'schedule',
        when,
        command: command.do === 'finish' ? { ...command, text: fields.text('text') } : command,
      });
    else sender.planned.value = { when, words };
  }

  return (
    <Form class="stack snug" onSubmit={plan}>
      <Select label="When" options={CUE_NAMES} {...bind(cue)} />
      {cue.value === 'taken' ? (
        <input name="subject" aria-label="Which thing" placeholder="Its name" required maxLength={LIMITS.nameLength} />
      ) : (
        <select key={cue.value} name="subject" aria-label={cue.value === 'arrival' ? 'Which place' : 'Who'} required>
          {byName(subjects).map(([id, name]) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      )}
      <Select
        label="Then"
        none="The next thing that I do"
        options={outcomes.map(([words, each]) => [JSON.stringify(each), words])}
        {...bind(outcome)}
      />
      {command?.do === 'finish' && (
        <textarea name="text" aria-label="The last words" placeholder="Last words for the players, if any" />
      )}
      <button type="submit">Plan it</button>
    </Form>
  );
}

function Premise(): JSX.Element {
  const { view, send, choices } = useSession();
  const unsaved = choices.draft<string | null>('premise', null);
  const premise = unsaved.value ?? view.story.premise;
  return (
    <Form
      class="stack snug"
      onSubmit={() => send({ do: 'story', premise }).then(({ ok }) => ok && (unsaved.value = null))}
    >
      <LongText
        label="Players read this when they join"
        name="premise"
        value={premise}
        onChange={(text) => (unsaved.value = text)}
      />
      <button type="submit">Save the premise</button>
    </Form>
  );
}

export function Story(): JSX.Element {
  const session = useSession();
  const { view, send } = session;
  return (
    <>
      <Check value={view.story.preparing} onChange={(preparing) => send({ do: 'story', preparing })}>
        Preparing: tell players nothing, until time passes
      </Check>
      <details>
        <summary>The premise</summary>
        <Premise />
      </details>
      <details>
        <summary>A goal, or a plan that waits for something</summary>
        <PlanForm />
      </details>
      <PlanList />
      <div class="row wrap buttons">
        <SaveAdventure />
        <FileButton onFile={(file) => openFile(session, file)}>Add an adventure</FileButton>
      </div>
      <p class="faint">
        The file has the places, notes, creatures, tables, plans and rulings, and not the party, the log or the seats.
      </p>
    </>
  );
}
