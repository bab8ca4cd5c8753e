import type { JSX } from 'preact';
import type { Status } from '../../shared/protocol/view.ts';
import { Check, type SelfProps } from './parts.tsx';

/** G2. */
export function StandingOrders({ session, screen, self }: SelfProps): JSX.Element {
  const { claimInDanger, consentToFriends, typesDice, follow } = self.orders;
  const change = (orders: Partial<Status['orders']>): void =>
    void session.send({ do: 'orders', as: self.id, ...orders });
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
