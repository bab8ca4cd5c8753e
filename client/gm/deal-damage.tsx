import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { DAMAGE_TYPES, parseDamage, type DamageType } from '../../shared/gurps/body/damage.ts';
import { bodyOf, mainLocation, RANDOM } from '../../shared/gurps/body/locations.ts';
import { useSession } from '../session/context.ts';
import { Form } from '../ui/form.tsx';
import { bind, optionsOf, Select, TextInput } from '../ui/inputs.tsx';

interface Props {
  who: string;
  /** Whom it knocks the creature away from. */
  from?: string;
}

/** Damage that was rolled or worked out elsewhere, which still meets DR and the rest. */
export function DealDamage({ who, from }: Props): JSX.Element {
  const { view, send } = useSession();
  const dice = useSignal('');
  const type = useSignal<DamageType>('crushing');
  const location = useSignal<string | null>(null);
  const { name, body = null } = view.creatures[who] ?? {};
  const main = mainLocation({ body }).name;
  const others = [
    ...bodyOf({ body })
      .map((each) => each.name)
      .filter((each) => each !== main),
    RANDOM,
  ];
  const where = others.find((each) => each === location.value && view.plane.rulings.hitLocations);
  // A type that is typed with the dice stands.
  const damage = typeof parseDamage(dice.value) === 'string' ? `${dice.value} ${type.value}` : dice.value;
  const parsed = parseDamage(damage);
  return (
    <Form class="row wrap deal" onSubmit={() => send({ do: 'damage', who, from, damage, location: where })}>
      <TextInput
        aria-label={`Damage to ${name}`}
        placeholder="2d+1 or 7"
        autocomplete="off"
        autocapitalize="off"
        required
        mistake={dice.value && typeof parsed === 'string' ? 'must be dice or an amount, such as 2d+1, 3d(2) or 7' : ''}
        {...bind(dice)}
      />
      <Select
        label="Type of damage"
        options={optionsOf(DAMAGE_TYPES)}
        {...bind(type)}
        value={typeof parsed === 'string' ? type.value : parsed.type}
      />
      {view.plane.rulings.hitLocations && (
        <Select
          label="Location of the damage"
          none={main}
          options={optionsOf(others)}
          {...bind(location)}
          value={where ?? null}
        />
      )}
      <button type="submit">{from ? `Deal to ${name}` : 'Deal damage'}</button>
    </Form>
  );
}
