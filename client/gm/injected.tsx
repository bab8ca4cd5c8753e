// What the GM has put on the plane or planned, each with a way to take it away.
import type { ComponentChildren, JSX } from 'preact';
import type { LandmarkView } from '../../shared/protocol/view.ts';
import type { AnyCommand } from '../../shared/table/commands.ts';
import { startPlacing } from '../map/tools/place.tsx';
import { useSession } from '../session/context.ts';
import { Button, byName, Check, ListRow, Select, Send, Swatch } from '../ui/controls.ts';
import { bearing, planName, pocketName, stormName, timeUntil } from '../ui/words.ts';
import { CommandForm } from './command-form.tsx';

export function ClearableRow({ clear, children }: { clear: AnyCommand; children: ComponentChildren }): JSX.Element {
  return (
    <ListRow text={children}>
      <Send command={clear}>Clear</Send>
    </ListRow>
  );
}

function LandmarkItem({ id, landmark }: { id: string; landmark: LandmarkView }): JSX.Element {
  const session = useSession();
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
      <CommandForm
        verb="editLandmark"
        layout="row"
        fields={{ name: 'Called', radius: 'Yards of radius' }}
        given={{ landmark: id }}
        initial={{ name, radius: disc.radiusYd }}
        submit="Save"
      />
      <div class="row wrap">
        <Button
          run={() =>
            startPlacing(session, {
              what: name ?? 'it',
              command: (where) => ({ do: 'editLandmark', landmark: id, ...where }),
            })
          }
        >
          Move
        </Button>
        <Button run={() => session.map.camera.goTo({ frame: null, at: disc })}>Show</Button>
        <Check
          value={hidden}
          onChange={(checked) => session.send({ do: 'editLandmark', landmark: id, hidden: checked })}
        >
          Hidden
        </Check>
        {kind === 'portal' && (
          <Select
            label="Leads to"
            none="Leads out of Limbo"
            options={byName(session.view.landmarks, 'Leads to ').filter(([other]) => other !== id)}
            value={leadsTo}
            onChange={(other) => session.send({ do: 'editLandmark', landmark: id, leadsTo: other })}
          />
        )}
        <Send command={{ do: 'removeLandmark', landmark: id }}>Remove</Send>
      </div>
    </details>
  );
}

export function Injected(): JSX.Element {
  const session = useSession();
  const { view } = session;
  const left = (untilTick: number | null | undefined): string =>
    untilTick ? `, ${timeUntil(untilTick, session.tick)} left` : '';
  return (
    <>
      {Object.entries(view.plans)
        .toSorted(([, a], [, b]) => a.tick - b.tick)
        .map(([id, plan]) => (
          <ClearableRow key={id} clear={{ do: 'cancelPlan', plan: id }}>
            {planName(plan)}
            {plan.trouble && <span class="warning">. It cannot happen as things stand: {plan.trouble}</span>}
          </ClearableRow>
        ))}
      {[...Object.entries(view.pockets), ...Object.entries(view.overlays)].map(([id, pocket]) => (
        <ClearableRow key={id} clear={{ do: 'clearPocket', pocket: id }}>
          <Swatch of={pocket.substance} /> {pocketName(pocket)}
          {id in view.overlays && ', on an island'}
          {left(pocket.untilTick)}
        </ClearableRow>
      ))}
      {Object.entries(view.storms).map(([id, storm]) => (
        <ClearableRow key={id} clear={{ do: 'endStorm', storm: id }}>
          {stormName(storm)}
          {left(storm.untilTick)}
        </ClearableRow>
      ))}
      {Object.entries(view.landmarks).map(([id, landmark]) => (
        <LandmarkItem key={id} id={id} landmark={landmark} />
      ))}
    </>
  );
}
