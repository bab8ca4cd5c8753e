import type { ComponentChildren, ComponentProps, JSX } from 'preact';
import { compass, headingVector } from '../../shared/space/vector.ts';
import { HEADINGS } from './words.ts';

interface CheckProps {
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
  children: ComponentChildren;
}

export function Check({ checked, disabled, onChange, children }: CheckProps): JSX.Element {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={checked}
        disabled={disabled}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
      <span>{children}</span>
    </label>
  );
}

interface SelectProps<T extends string> {
  label: string;
  options: Record<T, string>;
  value: T;
  onChange: (value: T) => void;
}

export function Select<T extends string>({ label, options, value, onChange }: SelectProps<T>): JSX.Element {
  return (
    <select aria-label={label} value={value} onChange={({ currentTarget }) => onChange(currentTarget.value as T)}>
      {Object.entries<string>(options).map(([key, text]) => (
        <option key={key} value={key}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function HeadingSelect(): JSX.Element {
  return (
    <select name="heading">
      {HEADINGS.map((heading) => (
        <option key={heading} value={heading}>
          {compass(headingVector(heading))}
        </option>
      ))}
    </select>
  );
}

/** An input that keeps its form from being sent while there is a `mistake`. */
export function CheckedInput({ mistake, ...rest }: ComponentProps<'input'> & { mistake: string }): JSX.Element {
  return <input {...rest} ref={(input) => input?.setCustomValidity(mistake)} />;
}
