import type { JSX } from 'preact';
import { capital } from '../../shared/core/words.ts';
import type { Ground } from '../../shared/rules/limbo/substances.ts';
import { groundSwatchOf, rawSwatchOf } from '../map/art/tiles.ts';
import { Button } from './buttons.tsx';

export function Swatch({ of, underfoot }: { of: Ground; underfoot?: boolean }): JSX.Element {
  if (of === 'none') return <span class="swatch none" />;
  return <img class="swatch" alt="" src={underfoot ? groundSwatchOf(of) : rawSwatchOf(of)} />;
}

interface ChoiceProps<T extends Ground> {
  label: string;
  options: readonly T[];
  value: T | undefined;
  underfoot?: boolean;
  onChange: (option: T) => void;
}

export function SubstanceChoice<T extends Ground>({
  label,
  options,
  value,
  underfoot,
  onChange,
}: ChoiceProps<T>): JSX.Element {
  return (
    <fieldset class="choices">
      <legend>{label}</legend>
      {options.map((option) => (
        <Button key={option} aria-pressed={option === value} run={() => onChange(option)}>
          <Swatch of={option} underfoot={underfoot} />
          {capital(option)}
        </Button>
      ))}
    </fieldset>
  );
}
