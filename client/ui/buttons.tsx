import type { ComponentChildren, ComponentProps, JSX } from 'preact';
import type { AnyCommand } from '../../shared/table/commands.ts';
import { useSession } from '../session/context.ts';
import type { Dialog } from '../session/session.ts';
import { Icon } from './icon.tsx';
import { usePending } from './pending.ts';

interface ButtonProps extends Omit<ComponentProps<'button'>, 'command'> {
  /** Each press counts, even while the last is on its way. */
  'data-repeats'?: boolean;
  /** Shown before its words. */
  icon?: string;
}

/** If `run` returns a promise, the button is busy until that has settled. */
export function Button({ run, icon, children, ...rest }: ButtonProps & { run: () => unknown }): JSX.Element {
  const [pending, start] = usePending();
  return (
    <button
      type="button"
      {...rest}
      aria-busy={pending}
      onClick={() => (rest['data-repeats'] ? void run() : start(run))}
    >
      {icon && <Icon of={icon} />}
      {children}
    </button>
  );
}

interface SendProps extends ButtonProps {
  command: AnyCommand;
  /** Once the command is accepted. */
  closesDialog?: boolean;
}

/** A button that sends one command. */
export function Send({ command, closesDialog, ...rest }: SendProps): JSX.Element {
  const { send, closeDialog } = useSession();
  return <Button {...rest} run={() => send(command).then(({ ok }) => ok && closesDialog && closeDialog())} />;
}

export function FileButton({
  accept,
  multiple,
  onFile,
  children,
}: {
  accept?: string;
  multiple?: boolean;
  onFile: (file: File, ...others: File[]) => unknown;
  children: ComponentChildren;
}): JSX.Element {
  const [pending, start] = usePending();
  function choose(input: HTMLInputElement): void {
    const [file, ...others] = input.files ?? [];
    if (file) start(() => onFile(file, ...others));
    // Otherwise choosing the same file again would do nothing.
    input.value = '';
  }
  return (
    <label class="button grow" aria-busy={pending}>
      {children}
      <input
        type="file"
        class="unseen"
        accept={accept}
        multiple={multiple}
        onChange={({ currentTarget }) => choose(currentTarget)}
      />
    </label>
  );
}

export function DialogButton({ dialog, ...rest }: ButtonProps & { dialog: Dialog }): JSX.Element {
  const session = useSession();
  return <Button {...rest} aria-haspopup="dialog" run={() => (session.dialog.value = dialog)} />;
}
