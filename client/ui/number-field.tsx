import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import type { z } from 'zod';
import { plainSigns } from '../../shared/gurps/dice/notation.ts';
import { TextInput, type Binding } from './inputs.tsx';

/** `onChange` is called only with what the schema takes. */
interface Props extends Binding<number | undefined> {
  label: string;
  /** Which numbers will do, and whether the field may be empty. */
  schema: z.ZodType;
  /** A phone's keyboard. Only that for text is sure to have a minus. */
  keys?: 'numeric' | 'decimal' | 'text';
  /** What an empty field stands for. */
  usual?: number | string;
}

/** `6.25` or `6,25`, but not `1,500`, whose comma could be either. Any other text is NaN. */
function numberIn(typed: string): number | undefined {
  const text = plainSigns(typed).trim();
  if (text === '') return undefined;
  return /^[+-]?(\d+\.?|\d*\.\d+|\d+,\d{0,2})$/.test(text) ? Number(text.replace(',', '.')) : Number.NaN;
}

/** It is a text input, since a browser's number input drops or reorders the keys that it does not expect. */
export function NumberField({ label, schema, keys = 'numeric', value, usual, onChange }: Props): JSX.Element {
  const typing = useSignal<{ text: string; mistake: string; value?: number } | null>(null);
  // What was typed stays as it is, until something else changes the number.
  const { text, mistake } =
    typing.value && typing.value.value === value ? typing.value : { text: String(value ?? ''), mistake: '' };
  function take(typed: string): void {
    const number = numberIn(typed);
    const [issue] = schema.safeParse(number).error?.issues ?? [];
    typing.value = issue ? { text: typed, value, mistake: issue.message } : { text: typed, value: number, mistake: '' };
    if (!issue) onChange(number);
  }
  return (
    <label>
      {label}
      <TextInput
        class="number"
        inputMode={keys}
        autocomplete="off"
        mistake={mistake}
        aria-invalid={mistake !== ''}
        placeholder={String(usual ?? '')}
        value={text}
        onChange={take}
      />
    </label>
  );
}
