import type { JSX } from 'preact';
import { viewAtTick } from '../../shared/protocol/view-at-tick.ts';
import { isAnarch } from '../../shared/rules/limbo/holds/control.ts';
import type { Status } from '../../shared/rules/limbo/status.ts';
import { aimOf } from '../fight/targets.ts';
import type { SelfProps } from '../session/session.ts';
import { byName, Check, Select, type Binding } from '../ui/controls.ts';

const bindOrder = <Key extends keyof Status['orders']>(
  { session, self }: SelfProps,
  key: Key,
): Binding<Status['orders'][Key]> => ({
  value: self.orders[key],
  onChange: (value) => session.send({ do: 'orders', as: self.id, [key]: value }),
});

export function StandingOrders(props: SelfProps): JSX.Element {
  const { view, self } = props;
  const luck = view.fight?.luck;
  const mayType = view.plane.rulings.realDice || !view.creatures[self.id]?.player;
  return (
    <fieldset>
      <legend>Standing orders</legend>
      <Check {...bindOrder(props, 'claimInDanger')}>Claim by myself when in danger</Check>
      <Check {...bindOrder(props, 'consentToFriends')}>Consent to any player’s claim</Check>
      {mayType && <Check {...bindOrder(props, 'typesDice')}>I roll real dice</Check>}
      {luck && (
        <div class="row">
          <span class="grow">
            Luck: {luck.left > 0 ? `${luck.left} ready` : `back in ${luck.backInMinutes} min of play`}
          </span>
          <Select
            label="When to use Luck"

            options={{ ask: 'Ask me', vital: 'At once, if vital', never: 'Never' }}
            {...bindOrder(props, 'luck')}
          />
        </div>
      )}
      <Select
        label="Follow"
        none="Follow nobody"
        options={byName(view.creatures, 'Follow ').filter(([id]) => id !== self.id && !view.creatures[id]?.native)}
        {...bindOrder(props, 'follow')}
      />
    </fieldset>
  );
}

export function FightOrders(props: SelfProps): JSX.Element {
  const { session, view, self } = props;
  const foe = bindOrder(props, 'foe');
  const { target } = aimOf(session, viewAtTick(view, session.tick));
  const quarry = view.creatures[foe.value ?? '']?.name ?? target?.name;
  return (
    <fieldset class="stack snug">
      <legend>Standing orders, for the running clock</legend>
      {quarry && (
        <Check value={foe.value !== null} onChange={(checked) => foe.onChange(checked ? (target?.id ?? null) : null)}>
          Keep attacking {quarry}
          {self.hold && !isAnarch(self.sheet) && ', but not while holding'}
        </Check>
      )}
      <div class="fields">
        <Select
          label="When to attack"

          options={{ never: 'Attack only when told', back: 'Fight back', any: 'Attack any foe' }}
          {...bindOrder(props, 'fights')}
        />
        <Select
          label="How to defend"

          options={{
            best: 'Best defence',
            retreat: 'Best, with a retreat',
            dodge: 'Always dodge',
            none: 'Do not defend',
          }}
          {...bindOrder(props, 'defence')}
        />
      </div>
      <Check {...bindOrder(props, 'asksDefence')}>Ask me before each defence</Check>
    </fieldset>
  );
}
