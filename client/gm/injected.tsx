// What the GM has put on the plane or planned, each with a way to take it away.
import type { ComponentChildren, JSX } from 'preact';
import { formatClock } from '../../shared/core/time.ts';
import { capital } from '../../shared/core/words.ts';
import type { LandmarkView } from '../../shared/protocol/view.ts';
import type { AnyCommand } from '../../shared/table/commands.ts';
import { startPlacing } from '../map/tools/place.tsx';
import type { TableProps } from '../session/session.ts';
import { Send } from '../ui/buttons.tsx';
import { Form } from '../ui/form.tsx';
import { Check } from '../ui/inputs.tsx';
import { Swatch } from '../ui/substances.tsx';
import { bearing, timeUntil, yards } from '../ui/words.ts';

function ClearableRow({
  session,
  clear,
  children,
}: Pick<TableProps, 'session'> & { clear: AnyCommand; children: ComponentChildren }): JSX.Element {
  return (
    <div class="row">
      <span class="grow">{children}</span>
      <Send session={session} command={clear}>
        Clear
      </Send>
    </div>
  );
}

function LandmarkItem({
  session,
  screen,
  id,
  landmark,
}: TableProps & { id: string; landmark: LandmarkView }): JSX.Element {
  const { name, kind, disc, hidden, leadsTo } = landmark;
  return (
    <details>
      <summary>
        {name}{' '}
        <span class="faint">
          {bearing(session.map.camera.centre, disc)}
          {hidden && ', hidden'}
        </span>
      </summary>
      <Form
        key={`${name} ${disc.radiusYd}`}
        class="row"
        onSubmit={(fields) =>
          session.send({
            do: 'editLandmark',
            landmark: id,
            name: fields.text('name'),
            radius: fields.number('radius'),
          })
        }
      >
        <input name="name" class="grow" aria-label="Called" required defaultValue={name ?? ''} />
        <input name="radius" type="number" aria-label="Yards of radius" required min={1} defaultValue={disc.radiusYd} />
        <button type="submit">Save</button>
      </Form>
      <div class="row wrap">
        <button
          type="button"
          onClick={() =>
            startPlacing(session, {
              what: name ?? 'it',
              command: (where) => ({ do: 'editLandmark', landmark: id, ...where }),
            })
          }
        >
          Move
        </button>
        <button type="button" onClick={() => session.map.camera.goTo({ frame: null, at: disc })}>
          Show
        </button>
        <Check
          checked={hidden}
          onChange={(checked) => void session.send({ do: 'editLandmark', landmark: id, hidden: checked })}
        >
          Hidden
        </Check>
        {kind === 'portal' && (
          <select
            aria-label="Leads to"
            value={leadsTo ?? ''}
            onChange={({ currentTarget }) =>
              void session.send({ do: 'editLandmark', landmark: id, leadsTo: currentTarget.value || null })
            }
          >
            <option value="">Leads out of Limbo</option>
            {Object.entries(screen.landmarks).map(
              ([other, each]) =>
                other !== id && (
                  <option key={other} value={other}>
                    Leads to {each.name}
                  </option>
                ),
            )}
          </select>
        )}
        <Send session={session} command={{ do: 'removeLandmark', landmark: id }}>
          Remove
        </Send>
      </div>
    </details>
  );
}

export function Injected({ session, screen }: TableProps): JSX.Element {
  const left = (untilTick: number | null | undefined): string =>
    untilTick ? `, ${timeUntil(untilTick, session.connection.tick.value)} left` : '';
  return (
    <>
      {Object.entries(screen.plans)
        .toSorted(([, a], [, b]) => a.tick - b.tick)
        .map(([plan, { tick, label, trouble }]) => (
          <ClearableRow key={plan} session={session} clear={{ do: 'cancelPlan', plan }}>
            At {formatClock(tick)}: {label}
            {trouble && <span class="warning">. It cannot happen as things stand: {trouble}</span>}
          </ClearableRow>
        ))}
      {[...Object.entries(screen.pockets), ...Object.entries(screen.overlays)].map(
        ([pocket, { substance, disc, untilTick }]) => (
          <ClearableRow key={pocket} session={session} clear={{ do: 'clearPocket', pocket }}>
            <Swatch of={substance} /> {capital(substance)}, {yards(disc.radiusYd)}
            {pocket in screen.overlays && ', on an island'}
            {left(untilTick)}
          </ClearableRow>
        ),
      )}
      {Object.entries(screen.storms).map(([storm, { radiusYd, untilTick }]) => (
        <ClearableRow key={storm} session={session} clear={{ do: 'endStorm', storm }}>
          Chaos storm, {yards(radiusYd)}
          {left(untilTick)}
        </ClearableRow>
      ))}
      {Object.entries(screen.landmarks).map(([id, landmark]) => (
        <LandmarkItem key={id} session={session} screen={screen} id={id} landmark={landmark} />
      ))}
    </>
  );
}
