import type { ComponentChildren, JSX } from 'preact';
import { usePending } from './pending.ts';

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
