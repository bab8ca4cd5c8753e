import type { JSX } from 'preact';
import { STYLE_RULES, type Tactics } from '../../shared/gurps/combat/styles.ts';
import { isAnarch } from '../../shared/rules/limbo/holds/control.ts';
import { useSession } from '../session/context.ts';
import { bindFields, Check, optionsOf, Select } from '../ui/inputs.tsx';
import { aimOf } from './targets.ts';

const describeTactics = ({ with: weapon, style = 'normal', location, deceptive }: Tactics): string =>
  [weapon, style !== 'normal' && STYLE_RULES[style].label, location, deceptive && `deceptive -${deceptive}`]
    .filter(Boolean)
    .join(', ');

export function FightOrders(): JSX.Element {
  const { view, self, send, choices, viewAt } = useSession();
  const order = bindFields(self.orders, (changes) => send({ do: 'orders', ...changes }));
  const foe = order('foe');
  const { target } = aimOf(choices, viewAt);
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
          {...order('fights')}
        />
        <Select
          label="How to defend"
          options={{
            best: 'Best defence',
            retreat: 'Best, with a retreat',
            dodge: 'Always dodge',
            none: 'Do not defend',
          }}
          {...order('defence')}
        />
      </div>
      {self.sheet.attacks.some(({ range }) => range !== null) && (
        <Select
          label="How long to aim"
          options={optionsOf([0, 1, 2, 3], (turns) =>
            turns === 0 ? 'Shoot without aiming' : `Aim for ${turns} s before each shot`,
          )}
          {...order('aimTurns')}
        />
      )}
      {self.orders.tactics && (
        <Check value onChange={() => send({ do: 'orders', tactics: null })}>
          Attack with options: {describeTactics(self.orders.tactics)}
        </Check>
      )}
      <Check {...order('asksDefence')}>Ask me before each defence</Check>
    </fieldset>
  );
}
