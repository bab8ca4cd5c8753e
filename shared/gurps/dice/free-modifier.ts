// B1: a modifier that someone names, for whatever the game does not know of.
import { name, wholeNumber } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Modifier } from '../../core/log.ts';

export const modifierAmount = wholeNumber(-LIMITS.modifier, LIMITS.modifier);

export const modifierFields = { modifier: modifierAmount.default(0), reason: name.optional() };

export interface ModifierFields {
  modifier?: number;
  reason?: string;
}

export const freeModifier = ({ modifier = 0, reason = 'modifier' }: ModifierFields): Modifier => ({
  reason,
  amount: modifier,
});
