import type { ComponentProps, JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { Refusal } from '../../shared/gurps/refusal.ts';
import { SessionContext } from '../session/context.ts';
import { showRefusal } from './mistakes.ts';
import { usePending } from './pending.ts';

/** A form's values by name. An empty number is undefined. */
export interface FormValues {
  text(name: string): string;
  number(name: string): number | undefined;
  /** Those of several checkboxes of one name that are ticked. */
  list(name: string): string[];
  /** Whether nothing has been typed in the form since. */
  areUnchanged(): boolean;
  /** Says beside a field what is wrong with it, in words that follow its label, such as `must be later than now`. */
  reject(name: string, problem: string): void;
  /** Shows a refusal in the form, and says whether it could. */
  refuse(this: void, refusal: Refusal): boolean;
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
    reject: (path, problem) => void showRefusal(form, { reason: problem, field: { path, problem } }),
    refuse: (refusal) => showRefusal(form, refusal),
  };
}

interface FormProps extends Omit<ComponentProps<'form'>, 'onSubmit'> {
  /** The form is busy, and takes no other submission, until the promise that this returns has settled. */
  onSubmit: (fields: FormValues, form: HTMLFormElement) => unknown;
}

/** If `onSubmit` sends a command at once, and the table refuses it, the reason is shown in the form. */
export function Form({ onSubmit, ...rest }: FormProps): JSX.Element {
  const [pending, start] = usePending();
  const notices = useContext(SessionContext)?.notices;

  function submit(fields: FormValues, form: HTMLFormElement): unknown {
    if (notices) notices.inForm = fields.refuse;
    try {
      return onSubmit(fields, form);
    } finally {
      if (notices) notices.inForm = undefined;
    }
  }
  return (
    <form
      {...rest}
      aria-busy={pending}
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        start(() => submit(valuesOf(form, event.submitter), form));
      }}
    />
  );
}
