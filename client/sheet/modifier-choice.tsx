import type { JSX } from 'preact';
import { signed } from '../../shared/core/log.ts';
import { modifierAmount } from '../../shared/gurps/dice/free-modifier.ts';
import { Button, NumberField, type Binding } from '../ui/controls.ts';

const USUAL = [-6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6];
const ANY = modifierAmount.optional();

/** A press must leave the focus in the search box, or a phone's keyboard would go and move everything. */
const keepFocus = (event: Event): void => event.preventDefault();

export interface Modifier {
  /** What was pressed, or else typed. Each new choice empties the field for typing. */
  pressed: number;
  typed?: number;
  choices: number;
}

export const NO_MODIFIER: Modifier = { pressed: 0, choices: 0 };

export const modifierOf = (amount: number): Modifier =>
  USUAL.includes(amount) ? { ...NO_MODIFIER, pressed: amount } : { ...NO_MODIFIER, typed: amount };

export const amountOf = ({ typed, pressed }: Modifier): number => typed ?? pressed;

export const withPressed = ({ choices }: Modifier, pressed: number): Modifier => ({ pressed, choices: choices + 1 });

/** The usual modifiers at one tap each, and a field for any other. */
export function ModifierChoice({ value, onChange }: Binding<Modifier>): JSX.Element {
  return (
    <div class="modifiers" role="group" aria-label="Modifier">
      {USUAL.map((amount) => (
        <Button
          key={amount}
          aria-pressed={amount === amountOf(value)}
          onMouseDown={keepFocus}
          run={() => onChange(withPressed(value, amount))}
        >
          {amount === 0 ? '±0' : signed(amount).replace('-', '−')}
        </Button>
      ))}
      <NumberField
        key={`typed ${value.choices}`}
        label="Other modifier"
        schema={ANY}
        keys="text"
        usual="±…"
        value={value.typed}
        onChange={(typed) => onChange({ ...value, pressed: 0, typed })}
      />
    </div>
  );
}
