import type { ComponentProps, JSX } from 'preact';
import { usePending } from './pending.ts';

/** A form's values by name. An empty number is undefined. */
export interface FormValues {
  text(name: string): string;
  number(name: string): number | undefined;
  /** Those of several checkboxes of one name that are ticked. */
  list(name: string): string[];
  /** Whether nothing has been typed in the form since. */
  areUnchanged(): boolean;
}

function valuesOf(form: HTMLFormElement, submitter: HTMLElement | null): FormValues {
  const data = new FormData(form, submitter);
  const contents = (): string => JSON.stringify([...new FormData(form)]);
  const submitted = contents();
  const list = (name: string): string[] => data.getAll(name).filter((value) => typeof value === 'string');
  const text = (name: string): string => list(name).join('').trim();
  return {
    text,
    list,
    number: (name) => (text(name) === '' ? undefined : Number(text(name))),
    areUnchanged: () => contents() === submitted,
  };
}

interface FormProps extends Omit<ComponentProps<'form'>, 'onSubmit'> {
  /** The form is busy, and takes no other submission, until the promise that this returns has settled. */
  onSubmit: (fields: FormValues, form: HTMLFormElement) => unknown;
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
        start(() => onSubmit(valuesOf(form, event.submitter), form));
      }}
    />
  );
}
