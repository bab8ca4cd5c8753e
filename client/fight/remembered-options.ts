// The attack options that were last chosen for each character, kept on this device.
import { z } from 'zod';
import { tacticFields } from '../../shared/gurps/combat/styles.ts';
import { modifierAmount, modifierFields } from '../../shared/gurps/dice/free-modifier.ts';
import { Session } from '../session/session.ts';

const stored = z.object({
  ...tacticFields.omit({ with: true }).shape,
  ...modifierFields,
  extraDamage: modifierAmount.optional(),
});
export type AttackChoices = z.infer<typeof stored>;

export const PLAIN: AttackChoices = { modifier: 0 };

export function rememberedOptions({ choices, self }: Session): [AttackChoices, (options: AttackChoices) => void] {
  const slot = `limbo/attack/${self.id}`;
  const options = choices.remembered(
    slot,
    stored.safeParse(JSON.parse(localStorage.getItem(slot) ?? 'null')).data ?? PLAIN,
  );
  function set(next: AttackChoices): void {
    options.value = next;
    localStorage.setItem(slot, JSON.stringify(next));
  }
  return [options.value, set];
}
