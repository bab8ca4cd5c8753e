// What the GM has put on the plane or planned, each with a way to take it away.
import type { ComponentChildren, JSX } from 'preact';
import type { AnyCommand } from '../../shared/table/commands.ts';
import { useSession } from '../session/context.ts';
import { ListRow, Send, Swatch } from '../ui/controls.ts';
import { planName, pocketName, stormName, timeUntil } from '../ui/words.ts';
import { PlaceList } from './prepare/places.tsx';

export function ClearableRow({ clear, children }: { clear: AnyCommand; children: ComponentChildren }): JSX.Element {
  return (
    <ListRow text={children}>
      <Send command={clear}>Clear</Send>
    </ListRow>
  );
}

export const PlanList = (): JSX.Element[] =>
  Object.entries(useSession().view.plans)
    .toSorted(([, a], [, b]) => a.tick - b.tick)
    .map(([id, plan]) => (
      <ClearableRow key={id} clear={{ do: 'cancelPlan', plan: id }}>
        {planName(plan)}
        {plan.trouble && <span class="warning">. It cannot happen as things stand: {plan.trouble}</span>}
      </ClearableRow>
    ));

export function Injected(): JSX.Element {
  const session = useSession();
  const { view } = session;
  const left = (untilTick: number | null | undefined): string =>
    untilTick ? `, ${timeUntil(untilTick, session.tick)} left` : '';
  return (
    <>
      <PlanList />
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
      <PlaceList />
    </>
  );
}
