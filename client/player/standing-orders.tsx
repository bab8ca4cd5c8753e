import type { JSX } from 'preact';
import { viewAtTick } from '../../shared/protocol/view-at-tick.ts';
import { isAnarch } from '../../shared/rules/limbo/holds/control.ts';
import type { Status } from '../../shared/rules/limbo/status.ts';
import { chosenTarget, targetsIn } from '../fight/targets.ts';
import type { SelfProps } from '../session/session.ts';
import { Check, Select } from '../ui/inputs.tsx';

export function StandingOrders({ session, screen, self }: SelfProps): JSX.Element {
  const { claimInDanger, consentToFriends, typesDice, follow } = self.orders;
  const change = (orders: Partial<Status['orders']>): void =>
    void session.send({ do: 'orders', as: self.id, ...orders });
  const luck = screen.fight?.luck;
  const mayType = screen.plane.rulings.realDice || !screen.creatures[self.id]?.player;
  return (
    <fieldset>
      <legend>Standing orders</legend>
      <Check checked={claimInDanger} onChange={(checked) => change({ claimInDanger: checked })}>
        Claim by myself when in danger
      </Check>
      <Check checked={consentToFriends} onChange={(checked) => change({ consentToFriends: checked })}>
        Consent to any player’s claim
      </Check>
      {mayType && (
        <Check checked={typesDice} onChange={(checked) => change({ typesDice: checked })}>
          I roll real dice
        </Check>
      )}
      {luck && (
        <div class="row">
          <span class="grow">
            Luck: {luck.left > 0 ? `${luck.left} ready` : `back in ${luck.backInMinutes} min of play`}
          </span>
          <Select
            label="When to use Luck"
            value={self.orders.luck}
            options={{ ask: 'Ask me', vital: 'At once, if vital', never: 'Never' }}
            onChange={(value) => change({ luck: value })}
          />
        </div>
      )}
      <select
        aria-label="Follow"
        value={follow ?? ''}
        onChange={({ currentTarget }) => change({ follow: currentTarget.value || null })}
      >
        <option value="">Follow nobody</option>
        {Object.entries(screen.creatures).map(
          ([id, { name, native }]) =>
            id !== self.id &&
            !native && (
              <option key={id} value={id}>
                Follow {name}
              </option>
            ),
        )}
      </select>
    </fieldset>
  );
}

export function FightOrders({ session, screen, self }: SelfProps): JSX.Element {
  const { fights, foe, defence, asksDefence } = self.orders;
  const change = (orders: Partial<Status['orders']>): void =>
    void session.send({ do: 'orders', as: self.id, ...orders });
  const target = chosenTarget(session, targetsIn(viewAtTick(screen, session.connection.tick.value)));
  const quarry = screen.creatures[foe ?? '']?.name ?? target?.name;
  return (
    <fieldset class="stack snug">
      <legend>Standing orders, for the running clock</legend>
      {quarry && (
        <Check checked={foe !== null} onChange={(checked) => change({ foe: checked ? (target?.id ?? null) : null })}>
          Keep attacking {quarry}
          {self.hold && !isAnarch(self.sheet) && ', but not while holding'}
        </Check>
      )}
      <div class="fields">
        <Select
          label="When to attack"
          value={fights}
          options={{ never: 'Never attack unbidden', back: 'Fight back', any: 'Attack any foe' }}
          onChange={(value) => change({ fights: value })}
        />
        <Select
          label="How to defend"
          value={defence}
          options={{
            best: 'Best defence',
            retreat: 'Best, with a retreat',
            dodge: 'Always dodge',
            none: 'Do not defend',
          }}
          onChange={(value) => change({ defence: value })}
        />
      </div>
      <Check checked={asksDefence} onChange={(checked) => change({ asksDefence: checked })}>
        Ask me before each defence
      </Check>
    </fieldset>
  );
}
