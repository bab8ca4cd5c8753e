import type { Signal } from '@preact/signals';
import type { ComponentProps, JSX } from 'preact';
import { compass, headingVector } from '../../shared/space/vector.ts';
import { Button } from './buttons.tsx';

/** What a control shows, and what it calls with a new value. */
export interface Binding<T> {
  value: T;
  onChange: (value: T) => unknown;
}

/** Makes a control show and set a signal. */
export const bind = <T,>(signal: Signal<T>): Binding<T> => ({
  value: signal.value,
  onChange: (value) => (signal.value = value),
});

/** Makes controls each show one field of a record, and hand on a change to that field alone. */
export const bindFields =
  <T,>(record: T, change: (fields: Partial<NoInfer<T>>) => unknown) =>
  <Key extends keyof T>(key: Key): Binding<T[Key]> => ({
    value: record[key],
    onChange: (value) => change({ [key]: value } as Partial<Pick<T, Key>> & Partial<T>),
  });

/** Makes a checkbox show and set whether an item is in a list. */
export const bindMember = <T,>(list: Signal<T[]>, item: T): Binding<boolean> => ({
  value: list.value.includes(item),
  onChange(on) {
    const others = list.value.filter((each) => each !== item);
    list.value = on ? [...others, item] : others;
  },
});

/** What else a control hands on to its element. */
export type Attributes<Tag extends 'input' | 'select'> = Omit<
  ComponentProps<Tag>,
  keyof Binding<unknown> | 'role' | 'type' | 'list'
>;

/** A checkbox that its form reads. */
export function FormCheck({ children, ...rest }: Omit<ComponentProps<'input'>, 'role'>): JSX.Element {
  return (
    <label class="check">
      <input {...rest} type="checkbox" />
      {children && <span>{children}</span>}
    </label>
  );
}

export function Check({ value, onChange, ...rest }: Binding<boolean> & Attributes<'input'>): JSX.Element {
  return <FormCheck {...rest} checked={value} onChange={({ currentTarget }) => onChange(currentTarget.checked)} />;
}

/** It keeps its form from being sent while there is a `mistake`: a sentence, or the words that follow its label in one. */
export function TextInput({
  onChange,
  mistake = '',
  ...rest
}: Binding<string> & Attributes<'input'> & { mistake?: string }): JSX.Element {
  return (
    <input
      {...rest}
      ref={(input) => input?.setCustomValidity(mistake)}
      onInput={({ currentTarget }) => onChange(currentTarget.value)}
    />
  );
}

export type Options<T> = (readonly [value: T, text: string])[];

/** Options that are worded by a function, or else as they are. */
export const optionsOf = <T,>(values: readonly T[], textOf: (value: T) => string = String): Options<T> =>
  values.map((value) => [value, textOf(value)]);

export const HEADINGS = optionsOf([0, 45, 90, 135, 180, 225, 270, 315], (heading) => compass(headingVector(heading)));

/** The things of a view's section, by their ids, each worded by a function. */
export const optionsIn = <T,>(section: Record<string, T>, textOf: (thing: T) => string): Options<string> =>
  Object.entries(section).map(([id, thing]) => [id, textOf(thing)]);

/** The same, by their names. */
export const byName = (section: Record<string, { name: string | null }>, prefix = ''): Options<string> =>
  optionsIn(section, ({ name }) => prefix + name);

interface SelectProps<T> extends Binding<T>, Attributes<'select'> {
  /** For a screen reader, unless a visible label holds it. */
  label?: string;
  options: NoInfer<Options<T> | Record<T & string, string>>;
  /** The words for a first option whose value is null. */
  none?: string | false;
}

export function Select<T extends string | number | null>({
  label,
  options,
  none,
  value,
  onChange,
  ...rest
}: SelectProps<T>): JSX.Element {
  const listed = Array.isArray(options) ? options : Object.entries(options);
  const all = (none ? [[null, none], ...listed] : listed) as Options<T>;
  return (
    <select
      {...rest}
      aria-label={label}
      value={value ?? ''}
      onChange={({ currentTarget }) => onChange(all[currentTarget.selectedIndex]?.[0] as T)}
    >
      {all.map(([option, text]) => (
        <option key={option} value={option ?? ''}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** A button for each option, of which the chosen one is pressed. */
export function ButtonChoice<T extends string | number>({
  options,
  value,
  onChange,
  isDisabled,
}: Binding<T> & { options: readonly T[]; isDisabled?: (option: T) => boolean }): JSX.Element[] {
  return options.map((option) => (
    <Button key={option} disabled={isDisabled?.(option)} aria-pressed={option === value} run={() => onChange(option)}>
      {option}
    </Button>
  ));
}

/** For a note's Markdown. */
export function LongText({
  label,
  name,
  value,
  onChange,
}: Binding<string> & { label: string; name: string }): JSX.Element {
  return (
    <label>
      {label}
      <textarea
        name={name}
        rows={5}
        placeholder="*Italics*, **bold**, # a heading, - a list"
        value={value}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
      />
    </label>
  );
}
