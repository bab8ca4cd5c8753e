import type { JSX } from 'preact';
import { isAnarch } from '../../shared/rules/limbo/holds/control.ts';
import type { Status } from '../../shared/rules/limbo/status.ts';
import { aimOf } from '../fight/targets.ts';
import { Session, useSession } from '../session/session.ts';
import { byName, Check, Select, type Binding } from '../ui/controls.ts';

const bindOrder = <Key extends keyof Status['orders']>(
  { self, send }: Session,
  key: Key,
): Binding<Status['orders'][Key]> => ({
  value: self.orders[key],
  onChange: (value) => send({ do: 'orders', [key]: value }),
});

export function StandingOrders(): JSX.Element {
  const session = useSession();
  const { view, self } = session;
  const luck = view.fight?.luck;
  const mayType = view.plane.rulings.realDice || !view.creatures[self.id]?.player;
  return (
    <fieldset>
      <legend>Standing orders</legend>
      <Check {...bindOrder(session, 'claimInDanger')}>Claim by myself when in danger</Check>
      <Check {...bindOrder(session, 'consentToFriends')}>Consent to any player’s claim</Check>
      {mayType && <Check {...bindOrder(session, 'typesDice')}>I roll real dice</Check>}
      {luck && (
        <div class="row">
          <span class="grow">
            Luck: {luck.left > 0 ? `${luck.left} ready` : `back in ${luck.backInMinutes} min of play`}
          </span>
          <Select
            label="When to use Luck"

            options={{ ask: 'Ask me', vital: 'At once, if vital', never: 'Never' }}
            {...bindOrder(session, 'luck')}
          />
        </div>
      )}
      <Select
        label="Follow"
        none="Follow nobody"
        options={byName(view.creatures, 'Follow ').filter(([id]) => id !== self.id && !view.creatures[id]?.native)}
        {...bindOrder(session, 'follow')}
      />
    </fieldset>
  );
}

export function FightOrders(): JSX.Element {
  const session = useSession();
  const foe = bindOrder(session, 'foe');
  const { target } = aimOf(session.choices, session.viewAt);
  const quarry = session.view.creatures[foe.value ?? '']?.name ?? target?.name;
  return (
    <fieldset class="stack snug">
      <legend>Standing orders, for the running clock</legend>
      {quarry && (
        <Check value={foe.value !== null} onChange={(checked) => foe.onChange(checked ? (target?.id ?? null) : null)}>
          Keep attacking {quarry}
          {session.self.hold && !isAnarch(session.self.sheet) && ', but not while holding'}
        </Check>
      )}
      <div class="fields">
        <Select
          label="When to attack"

          options={{ never: 'Attack only when told', back: 'Fight back', any: 'Attack any foe' }}
          {...bindOrder(session, 'fights')}
        />
        <Select
          label="How to defend"

          options={{
            best: 'Best defence',
            retreat: 'Best, with a retreat',
            dodge: 'Always dodge',
            none: 'Do not defend',
          }}
          {...bindOrder(session, 'defence')}
        />
      </div>
      <Check {...bindOrder(session, 'asksDefence')}>Ask me before each defence</Check>
    </fieldset>
  );
}
