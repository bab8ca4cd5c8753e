import type { JSX } from 'preact';

export function NumberField({
  label,
  value,
  usual,
  onInput,
}: {
  label: string;
  value?: number;
  usual?: number;
  onInput: (value?: number) => void;
}): JSX.Element {
  return (
    <label>
      {label}
      <input
        type="number"
        inputMode="numeric"
        min={0}

        placeholder={String(usual ?? '')}
        value={value ?? ''}
        onInput={({ currentTarget }) => onInput(currentTarget.value === '' ? undefined : currentTarget.valueAsNumber)}
      />
    </label>
  );
}
