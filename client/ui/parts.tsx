// Small pieces that several panels share.
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { capital } from '../../shared/core/words.ts';
import type { AnyCommand, GmView, Screen } from '../../shared/protocol/messages.ts';
import type { Status } from '../../shared/protocol/view.ts';
import type { Ground } from '../../shared/rules/limbo/substances.ts';
import { compass, headingVector } from '../../shared/space/vector.ts';
import { swatchOf } from '../map/art/tiles.ts';
import { usePending } from './pending.ts';
import type { Session } from '../session/session.ts';
import { HEADINGS } from './words.ts';

export interface TableProps {
  session: Session;
  screen: Screen;
}

export interface SelfProps extends TableProps {
  self: Status;
}

export interface GmProps extends TableProps {
  gm: GmView;
}

export function Banner({
  tone = 'plain',
  text,
  ticking,
  children,
}: {
  tone?: string;
  /** Its text counts down, so a screen reader is told some other way. */
  ticking?: boolean;
  text: string;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class={`banner ${tone}`} role={ticking ? undefined : tone.startsWith('danger') ? 'alert' : 'status'}>
      <span class="grow">{text}</span>
      {children}
    </div>
  );
}

interface ButtonProps {
  children: ComponentChildren;
  class?: string;
  title?: string;
  disabled?: boolean;
  'aria-label'?: string;
  'aria-pressed'?: boolean;
  /** Each press counts, even while the last is on its way. */
  'data-repeats'?: boolean;
}

/** A button that is busy until the promise that `run` returns has settled. */
export function AsyncButton({ run, ...rest }: ButtonProps & { run: () => unknown }): JSX.Element {
  const [pending, start] = usePending();
  return (
    <button
      type="button"
      {...rest}
      aria-busy={pending}
      onClick={() => (rest['data-repeats'] ? void run() : start(run))}
    />
  );
}

interface SendProps extends ButtonProps {
  session: Session;
  command: AnyCommand;
  /** Called if the command is accepted. */
  onDone?: () => void;
}

/** A button that sends one command. */
export function Send({ session, command, onDone, ...rest }: SendProps): JSX.Element {
  return <AsyncButton {...rest} run={() => session.send(command).then(({ ok }) => ok && onDone?.())} />;
}

/** A form's values by name. An empty number is undefined. */
export interface FormValues {
  text(name: string): string;
  number(name: string): number | undefined;
  /** Whether nothing has been typed in the form since. */
  areUnchanged(): boolean;
}

function fieldsOf(form: HTMLFormElement, submitter: HTMLElement | null): FormValues {
  const data = new FormData(form, submitter);
  const contents = (): string => JSON.stringify([...new FormData(form)]);
  const submitted = contents();
  const text = (name: string): string =>
    data
      .getAll(name)
      .filter((value) => typeof value === 'string')
      .join('')
      .trim();
  return {
    text,
    number: (name) => (text(name) === '' ? undefined : Number(text(name))),
    areUnchanged: () => contents() === submitted,
  };
}

interface FormProps {
  class: string;
  /** The form is busy, and takes no other submission, until the promise that this returns has settled. */
  onSubmit: (fields: FormValues, form: HTMLFormElement) => unknown;
  children: ComponentChildren;
}

export function Form({ onSubmit, ...rest }: FormProps): JSX.Element {
  const [pending, start] = usePending();
  return (
    <form
      {...rest}
      aria-busy={pending}
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        start(() => onSubmit(fieldsOf(form, event.submitter), form));
      }}
    />
  );
}

export function FileButton({
  onFile,
  children,
}: {
  onFile: (file: File) => unknown;
  children: ComponentChildren;
}): JSX.Element {
  const [pending, start] = usePending();
  function choose(input: HTMLInputElement): void {
    const [file] = input.files ?? [];
    if (file) start(() => onFile(file));
    // Otherwise choosing the same file again would do nothing.
    input.value = '';
  }
  return (
    <label class="button grow" aria-busy={pending}>
      {children}
      <input type="file" class="unseen" onChange={({ currentTarget }) => choose(currentTarget)} />
    </label>
  );
}

export function MessagePage({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <main class="sheet-page">
      <h1>Limbo</h1>
      <p role="alert">{children}</p>
    </main>
  );
}

export function Swatch({ of, underfoot }: { of: Ground; underfoot?: boolean }): JSX.Element {
  if (of === 'none') return <span class="swatch none" />;
  return <img class="swatch" alt="" src={swatchOf(underfoot && of === 'earth' ? 'soil' : of)} />;
}

interface ChoiceProps<T extends Ground> {
  label: string;
  options: readonly T[];
  chosen: T | undefined;
  underfoot?: boolean;
  onChoose: (option: T) => void;
}

export function SubstanceChoice<T extends Ground>({
  label,
  options,
  chosen,
  underfoot,
  onChoose,
}: ChoiceProps<T>): JSX.Element {
  return (
    <fieldset class="choices">
      <legend>{label}</legend>
      {options.map((option) => (
        <button key={option} type="button" aria-pressed={option === chosen} onClick={() => onChoose(option)}>
          <Swatch of={option} underfoot={underfoot} />
          {capital(option)}
        </button>
      ))}
    </fieldset>
  );
}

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

export function Modal({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    // A dialog that is taken out of the page, rather than closed, does not give the focus back by itself.
    return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus());
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <h2>{title}</h2>
      {children}
      <button type="button" class="close" aria-label="Close" onClick={onClose}>
        ×
      </button>
    </dialog>
  );
}

/** Those that are null are left out. */
export function Stats({ values }: { values: Record<string, string | number | null> }): JSX.Element {
  return (
    <dl class="stats">
      {Object.entries(values).map(
        ([label, value]) =>
          value !== null && (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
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
