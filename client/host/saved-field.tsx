import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';

interface FieldProps {
  name: string;
  saved: string;
  'aria-label'?: string;
  placeholder?: string;
  inputMode?: 'url';
  required?: boolean;
  maxLength?: number;
  disabled?: boolean;
}

/** Shows what the server has until something is typed, which no later reply replaces. */
export function SavedField({ saved, ...rest }: FieldProps): JSX.Element {
  const typed = useSignal<string | null>(null);
  return (
    <input
      {...rest}
      class="grow"
      value={typed.value ?? saved}
      onInput={({ currentTarget }) => (typed.value = currentTarget.value)}
    />
  );
}
