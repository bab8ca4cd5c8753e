import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { formatClock, secondOf } from '../../shared/core/time.ts';
import { useSession } from '../session/context.ts';
import { bindMember, Check, Form, Send, type FormValues } from '../ui/controls.ts';
import { describeControl } from '../ui/words.ts';

export function SkipToMorning(): JSX.Element | null {
  const session = useSession();
  const { plane, turns } = session.view;
  if (!plane.camp || turns) return null;
  return (
    <Send
      command={{ do: 'skip', seconds: secondOf(plane.camp.untilTick - session.tick) + 1 }}
      class="primary"
      closesDialog
    >
      Skip to the end of camp
    </Send>
  );
}

function CampInProgress(): JSX.Element | null {
  const { view } = useSession();
  const { camp } = view.plane;
  if (!camp) return null;
  const { watch, sinceTick, untilTick } = camp;
  return (
    <>
      <p>The party is in camp until {formatClock(untilTick)}.</p>
      {watch.map((id, shift) => (
        <div key={shift}>
          {formatClock(sinceTick + ((untilTick - sinceTick) * shift) / watch.length)} {view.roster[id]?.name}
        </div>
      ))}
      <div class="row">
        <SkipToMorning />
        <Send command={{ do: 'breakCamp' }} closesDialog>
          Break camp
        </Send>
      </div>
    </>
  );
}

export function Camp(): JSX.Element {
  const { view, send, closeDialog } = useSession();
  const watch = useSignal<string[]>([]);
  if (view.plane.camp) return <CampInProgress />;

  async function begin(fields: FormValues): Promise<void> {
    const seconds = Math.round((fields.number('hours') ?? 0) * 3600);
    if (!(await send({ do: 'camp', watch: watch.value, seconds })).ok) return;
    closeDialog();
    await send({ do: 'skip', seconds: seconds + 1 });
  }

  return (
    <>
      <p>
        Tick who stands a watch, in order. Each takes over the island in turn while the rest sleep. An Anarch can hold
        it asleep. The island is moored if it touches a landmark, and otherwise drifts on.
      </p>
      {Object.entries(view.roster).map(
        ([id, { name, control, dead }]) =>
          !dead && (
            <Check key={id} {...bindMember(watch, id)}>
              {watch.value.includes(id) && `${watch.value.indexOf(id) + 1}. `}
              <strong>{name}</strong> <span class="faint">{describeControl(control)}</span>
            </Check>
          ),
      )}
      <Form class="stack" onSubmit={begin}>
        <label>
          Hours
          <input name="hours" type="number" required min={0.25} max={24} step={0.25} defaultValue={8} />
        </label>
        <button type="submit" class="primary">
          Camp, and skip the night
        </button>
      </Form>
    </>
  );
}
