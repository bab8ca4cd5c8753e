import { useSignal, type Signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { LIMITS } from '../../shared/core/limits.ts';
import { formatDuration } from '../../shared/core/time.ts';
import type { GameCommand } from '../../shared/game/game.ts';
import { SUBSTANCES, type Substance } from '../../shared/rules/limbo/substances.ts';
import { FEATURE_NAMES, FEATURES } from '../../shared/rules/limbo/terrain/features.ts';
import type { FramePoint } from '../../shared/space/leg.ts';
import { toggleTool } from '../map/toolbar.ts';
import { button as inspect } from '../map/tools/inspect.tsx';
import { startPlacing } from '../map/tools/place.tsx';
import { useSession } from '../session/context.ts';
import type { Session } from '../session/session.ts';
import { ButtonChoice, Check, HEADINGS, optionsOf, Select, SubstanceChoice, type Options } from '../ui/controls.ts';
import { substanceName, yards } from '../ui/words.ts';
import { hasForm } from './command-fields.ts';
import { CommandForm } from './command-form.tsx';
import { DESCRIPTIONS } from './effects.ts';
import { Injected } from './injected.tsx';
import { PlanForLater } from './plan-for-later.tsx';
import { useBearing } from './bearing.tsx';
import { SiteForm } from './sites.tsx';

const DURATIONS = optionsOf([5, 10, 30, 60, 300, 1200, 3600, 8 * 3600, 24 * 3600], formatDuration);

interface Pocket {
  substance: Substance;
  radius: number;
  seconds: number | undefined;
  over: boolean;
}

function PocketForm(): JSX.Element {
  const session = useSession();
  const pocket = session.choices.remembered<Pocket>('pocket', {
    substance: 'fire',
    radius: 10,
    seconds: undefined,
    over: true,
  });
  const preview = useSignal<FramePoint | null>(null);
  const inHand = session.tool.value?.state === preview;
  function change(fields: Partial<Pocket>): void {
    const next = (pocket.value = { ...pocket.value, ...fields });
    if (!inHand && !fields.substance) return;
    if (!inHand) preview.value = null;
    const what = `${yards(next.radius)} of ${substanceName(next.substance)}`;
    startPlacing(
      session,
      {
        what,
        radius: next.radius,

        repeats: true,
        command: (where) => ({ do: 'pocket', ...next, ...where }),
      },
      preview,
    );
    // Its size may be half typed.
    if (!fields.substance) session.openTab('inject');
  }
  return (
    <>
      <SubstanceChoice
        label="Pick a substance, then tap the map"
        options={SUBSTANCES}
        value={inHand ? pocket.value.substance : undefined}
        onChange={(substance) => change({ substance })}
      />
      <div class="row">
        <label>
          Radius, yd
          <input
            type="number"
            min={0.5}
            step="any"
            max={LIMITS.pocketRadiusYd}
            defaultValue={pocket.value.radius}
            required
            onInput={({ currentTarget: input }) => input.validity.valid && change({ radius: input.valueAsNumber })}
            onBlur={({ currentTarget: input }) => input.reportValidity()}
          />
        </label>
        <label class="grow">
          Lasts
          <Select
            none="Pinned until cleared"
            options={DURATIONS}
            value={pocket.value.seconds ?? null}
            onChange={(seconds) => change({ seconds: seconds ?? undefined })}
          />
        </label>
      </div>
      <Check value={pocket.value.over} onChange={(over) => change({ over })}>
        Over islands too, riding with them
      </Check>
    </>
  );
}

function StormForm(): JSX.Element {
  return (
    <CommandForm
      verb="storm"
      fields={{ radius: 'Radius, yd', speed: 'Speed, yd/s', heading: 'Heading', seconds: 'Lasts' }}
      initial={{ radius: 30, speed: 1, seconds: 300 }}
      options={{ heading: HEADINGS, seconds: DURATIONS }}
      placing={() => ({ what: 'a chaos storm' })}
      submit="Place the storm"
    />
  );
}

const LANDMARK_OPTIONS: Record<string, Options<unknown>> = {
  kind: Object.entries({ landmark: 'A landmark', portal: 'A portal', ground: 'Stabilised ground' }),
  feature: [[undefined, 'A ring'], ...optionsOf(FEATURE_NAMES.filter((feature) => !FEATURES[feature].line))],
};

function LandmarkForm(): JSX.Element {
  const { spot, fields } = useBearing();
  return (
    <CommandForm
      verb="landmark"
      fields={{
        name: 'Name',
        kind: 'Kind',
        radius: 'Radius, yd',
        feature: 'Shows as',
        ...fields,
        hidden: 'Hidden',
      }}
      initial={{ radius: 20 }}
      options={LANDMARK_OPTIONS}
      placing={(form) => ({ what: form.text('name') })}
      spot={spot}
      submit="Place it"
    />
  );
}

/** The verbs and labels of the effects that have a form. */
export const EFFECTS = Object.entries(DESCRIPTIONS)
  .flatMap(([verb, { label, schema }]) => (hasForm(schema) ? [[verb, label] as const] : []))
  .toSorted(([, a], [, b]) => a.localeCompare(b)) as Options<GameCommand['do']>;

/** Every command of the GM's that a form can give, whether or not it has a place of its own in the page. */
function AnyEffect(): JSX.Element {
  const { view, choices, sender, putToolAway } = useSession();
  const picked = choices.remembered<GameCommand['do'] | null>('effect', null);
  const verb = picked.value;
  const description = verb && DESCRIPTIONS[verb];
  function choose(chosen: typeof verb): void {
    picked.value = chosen;
    putToolAway();
  }
  return (
    <>
      <Select label="Effect" none="Choose an effect…" options={EFFECTS} value={verb} onChange={choose} />
      {description && (
        <>
          <p class="faint">
            {description.about} {!description.plannable && 'It cannot be planned for later.'}
          </p>
          {(description.plannable || sender.planned.value === null) && (
            <CommandForm key={verb} verb={verb} initial={{ who: view.self?.id }} submit="Apply" />
          )}
        </>
      )}
    </>
  );
}

function AreaHelp(): JSX.Element {
  return (
    <p class="faint">
      Tap a raw area to reroll it now or to set its next result. The map shows you alone what rerolls within a minute.
    </p>
  );
}

const FORMS = {
  Pocket: PocketForm,
  Area: AreaHelp,
  Storm: StormForm,
  Place: LandmarkForm,
  Lorn: SiteForm,
  All: AnyEffect,
};
type Kind = keyof typeof FORMS;
const KINDS = Object.keys(FORMS) as Kind[];

const kindOf = ({ choices }: Session): Signal<Kind> => choices.remembered<Kind>('inject', 'Pocket');

/** Opens the tab at an effect's form. */
export function openEffect(session: Session, verb: GameCommand['do']): void {
  const own: Partial<Record<typeof verb, Kind>> = { pocket: 'Pocket', storm: 'Storm', landmark: 'Place' };
  session.openTab('inject');
  session.putToolAway();
  session.choices.remembered('effect', verb).value = verb;
  kindOf(session).value = own[verb] ?? 'All';
}

export function Inject(): JSX.Element {
  const session = useSession();
  const kind = kindOf(session);
  useEffect(() => () => void (kind.value = 'Pocket'), []);
  const KindForm = FORMS[kind.value];
  function choose(chosen: Kind): void {
    kind.value = chosen;
    session.putToolAway();
    if (chosen === 'Area') toggleTool(session, inspect);
  }
  return (
    <>
      <div class="row buttons">
        <ButtonChoice
          options={KINDS.filter((each) => each !== 'Lorn' || session.view.lore)}
          value={kind.value}
          onChange={choose}
        />
      </div>
      <KindForm />
      <PlanForLater />
      <Injected />
    </>
  );
}
