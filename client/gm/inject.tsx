import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { LIMITS } from '../../shared/core/limits.ts';
import { formatDuration } from '../../shared/core/time.ts';
import { LANDMARK_KINDS } from '../../shared/rules/limbo/state.ts';
import { SUBSTANCES, type Substance } from '../../shared/rules/limbo/substances.ts';
import { FEATURE_NAMES, FEATURES } from '../../shared/rules/limbo/terrain/features.ts';
import { headingVector } from '../../shared/space/vector.ts';
import { InspectTool } from '../map/tools/inspect.tsx';
import { PlaceTool, startPlacing } from '../map/tools/place.tsx';
import type { TableProps } from '../session/session.ts';
import { Form, type FormValues } from '../ui/form.tsx';
import { Check, HeadingSelect } from '../ui/inputs.tsx';
import { SubstanceChoice } from '../ui/substances.tsx';
import { substanceName, yards } from '../ui/words.ts';
import { Injected } from './injected.tsx';
import { PlanForLater } from './plan-for-later.tsx';
import { SiteForm } from './sites.tsx';

const DURATIONS = [5, 10, 30, 60, 300, 1200, 3600, 8 * 3600, 24 * 3600];
const durations = DURATIONS.map((seconds) => ({ seconds, label: formatDuration(seconds) }));

interface Pocket {
  substance: Substance;
  radius: number;
  seconds: number | undefined;
  over: boolean;
}

function PocketForm({ session }: TableProps): JSX.Element {
  const pocket = session.choices.remembered<Pocket>('pocket', {
    substance: 'fire',
    radius: 10,
    seconds: undefined,
    over: true,
  });
  const inHand = session.tool.value instanceof PlaceTool ? session.tool.value : null;
  function change(fields: Partial<Pocket>): void {
    const next = (pocket.value = { ...pocket.value, ...fields });
    if (!inHand && !fields.substance) return;
    const what = `${yards(next.radius)} of ${substanceName(next.substance)}`;
    startPlacing(session, {
      what,
      radius: next.radius,

      repeats: true,
      command: (where) => ({ do: 'pocket', ...next, ...where }),
      preview: inHand?.state.value,
    });
  }
  return (
    <>
      <SubstanceChoice
        label="Pick a substance, then tap the map"
        options={SUBSTANCES}
        chosen={inHand ? pocket.value.substance : undefined}
        onChoose={(substance) => change({ substance })}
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
            onInput={({ currentTarget: { valueAsNumber } }) => valueAsNumber > 0 && change({ radius: valueAsNumber })}
          />
        </label>
        <label class="grow">
          Lasts
          <select
            value={pocket.value.seconds ?? ''}
            onChange={({ currentTarget }) => change({ seconds: Number(currentTarget.value) || undefined })}
          >
            <option value="">Pinned until cleared</option>
            {durations.map(({ seconds, label }) => (
              <option key={seconds} value={seconds}>
                {label}
              </option>
            ))}
          </select>
        </label>
      </div>
      <Check checked={pocket.value.over} onChange={(over) => change({ over })}>
        Over islands too, riding with them
      </Check>
    </>
  );
}

function StormForm({ session }: TableProps): JSX.Element {
  function take(fields: FormValues): void {
    const storm = {
      radius: fields.number('radius') ?? 30,
      heading: fields.number('heading'),
      speed: fields.number('speed'),
      seconds: fields.number('seconds') ?? 60,
    };
    startPlacing(session, {
      what: 'a chaos storm',
      radius: storm.radius,
      command: (where) => ({ do: 'storm', ...storm, ...where }),
    });
  }
  return (
    <Form class="fields" onSubmit={take}>
      <label>
        Radius, yd
        <input name="radius" type="number" required min={10} max={LIMITS.stormRadiusYd} defaultValue={30} />
      </label>
      <label>
        Speed, yd/s
        <input name="speed" type="number" required min={0} max={5} step="any" defaultValue={1} />
      </label>
      <label>
        Heading
        <HeadingSelect />
      </label>
      <label>
        Lasts
        <select name="seconds">
          {durations.map(({ seconds, label }) => (
            <option key={seconds} value={seconds} selected={seconds === 300}>
              {label}
            </option>
          ))}
        </select>
      </label>
      <button type="submit" class="primary wide">
        Place the storm
      </button>
    </Form>
  );
}

const KIND_LABELS = { landmark: 'A landmark', portal: 'A portal', ground: 'Stabilised ground' };

function PlaceForm({ session }: TableProps): JSX.Element {
  async function take(fields: FormValues, form: HTMLFormElement): Promise<void> {
    const landmark = {
      name: fields.text('name'),
      kind: LANDMARK_KINDS.find((each) => each === fields.text('kind')),
      feature: FEATURE_NAMES.find((each) => each === fields.text('feature')),
      radius: fields.number('radius') ?? 10,
      hidden: fields.text('hidden') === 'on',
    };
    const away = fields.number('away');
    if (!away)
      return startPlacing(session, {
        what: landmark.name,
        radius: landmark.radius,
        command: (where) => ({ do: 'landmark', ...landmark, ...where }),
      });
    const { x, y } = session.map.camera.centre;
    const direction = headingVector(fields.number('heading') ?? 0);
    const { ok } = await session.send({
      do: 'landmark',
      ...landmark,
      at: { x: x + direction.x * away, y: y + direction.y * away },
    });
    if (ok && fields.areUnchanged()) form.reset();
  }
  return (
    <Form class="fields" onSubmit={take}>
      <label>
        Name
        <input name="name" required maxLength={LIMITS.nameLength} />
      </label>
      <label>
        Kind
        <select name="kind">
          {LANDMARK_KINDS.map((kind) => (
            <option key={kind} value={kind}>
              {KIND_LABELS[kind]}
            </option>
          ))}
        </select>
      </label>
      <label>
        Radius, yd
        <input name="radius" type="number" required min={1} max={LIMITS.pocketRadiusYd} defaultValue={20} />
      </label>
      <label>
        Shows as
        <select name="feature">
          <option value="">A ring</option>
          {FEATURE_NAMES.filter((feature) => !FEATURES[feature].line).map((feature) => (
            <option key={feature}>{feature}</option>
          ))}
        </select>
      </label>
      <label>
        Yards away
        <input name="away" type="number" min={0} placeholder="Or tap the map" />
      </label>
      <label>
        Toward
        <HeadingSelect />
      </label>
      <label class="check">
        <input name="hidden" type="checkbox" />
        Hidden
      </label>
      <button type="submit" class="primary">
        Place it
      </button>
    </Form>
  );
}

const KINDS = ['Pocket', 'Area', 'Storm', 'Place', 'Lorn'] as const;

export function Inject(props: TableProps): JSX.Element {
  const { session } = props;
  const kind = useSignal<(typeof KINDS)[number]>('Pocket');
  function choose(chosen: (typeof KINDS)[number]): void {
    kind.value = chosen;
    session.tool.value = chosen === 'Area' ? new InspectTool(session) : null;
  }
  return (
    <>
      <div class="row buttons">
        {KINDS.filter((each) => each !== 'Lorn' || props.screen.lore).map((each) => (
          <button key={each} type="button" aria-pressed={each === kind.value} onClick={() => choose(each)}>
            {each}
          </button>
        ))}
      </div>
      {kind.value === 'Pocket' && <PocketForm {...props} />}
      {kind.value === 'Area' && (
        <p class="faint">
          Tap a raw area to reroll it now or to set its next result. The map shows you alone what rerolls within a
          minute.
        </p>
      )}
      {kind.value === 'Storm' && <StormForm {...props} />}
      {kind.value === 'Place' && <PlaceForm {...props} />}
      {kind.value === 'Lorn' && <SiteForm {...props} />}
      <PlanForLater session={session} />
      <Injected {...props} />
    </>
  );
}
