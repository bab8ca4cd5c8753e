import type { JSX } from 'preact';
import { attacksOf } from '../../shared/gurps/sheet/weapons.ts';
import { useSession } from '../session/context.ts';
import { bind, optionsOf, Select } from '../ui/inputs.tsx';
import { aimOf, chosenWeapon, targetOptions, weaponInHand } from './targets.ts';

/** Whom the played creature means to attack, and with what. */
export function TargetAndWeapon(): JSX.Element {
  const session = useSession();
  const { targets, target } = aimOf(session.choices, session.viewAt);
  return (
    <>
      <Select
        class="grow"
        label="Target"
        none={!target && 'No target'}
        options={targetOptions(targets)}
        {...bind(session.choices.target)}
        value={target?.id ?? null}
      />
      <Select
        class="grow"
        label="Attack with"
        options={optionsOf(attacksOf(session.self.sheet).map(({ name }) => name))}
        {...bind(chosenWeapon(session))}
        value={weaponInHand(session)?.name ?? ''}
      />
    </>
  );
}
