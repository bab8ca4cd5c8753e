import type { JSX } from 'preact';
import { useSession } from '../session/context.ts';
import { bindFields, byName, Check, Select } from '../ui/controls.ts';
import { optionsOf } from '../ui/inputs.tsx';

export function StandingOrders(): JSX.Element {
  const { view, self, send } = useSession();
  const order = bindFields(self.orders, (changes) => send({ do: 'orders', ...changes }));

  const luck = view.fight?.luck;
  const mayType = view.plane.rulings.realDice || !view.creatures[self.id]?.player;
  return (
    <fieldset>
      <legend>Standing orders</legend>
      <Check {...order('claimInDanger')}>Claim by myself when in danger</Check>
      <Check {...order('consentToFriends')}>Consent to any player’s claim</Check>
      {view.plane.rulings.duels && (
        <Select
          label="Effort in a contest"
          options={optionsOf([0, 1, 2, 3], (fp) => `Spend ${fp || 'no'} FP on a contest`)}
          {...order('duelFp')}
        />
      )}
      {mayType && <Check {...order('typesDice')}>I roll real dice</Check>}
      {luck && (
        <div class="row">
          <span class="grow">
            Luck: {luck.left > 0 ? `${luck.left} ready` : `back in ${luck.backInMinutes} min of play`}
          </span>
          <Select
            label="When to use Luck"
            options={{ ask: 'Ask me', vital: 'At once, if vital', never: 'Never' }}
            {...order('luck')}
          />
        </div>
      )}
      <Select
        label="Follow"
        none="Follow nobody"
        options={byName(view.creatures, 'Follow ').filter(([id]) => id !== self.id && !view.creatures[id]?.native)}
        {...order('follow')}
      />
    </fieldset>
  );
}
