// How the rulebook's page lets the GM change a table of the rules.
import { useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import type { AnyCommand } from '../../shared/table/commands.ts';
import { useSession } from '../session/context.ts';
import { Button, Form } from '../ui/controls.ts';

/** A row that opens into its form, if it has one. */
export function EditableRow({ form, children }: { form: ComponentChildren; children: ComponentChildren }): JSX.Element {
  if (!form) return <div class="plain-row">{children}</div>;
  return (
    <details>
      <summary>{children}</summary>
      {form}
    </details>
  );
}

interface TableTextProps {
  /** What its columns are. */
  label: string;
  rows: string;
  usual: string;
  command: (rows: string) => AnyCommand;
  save: string;
  children?: ComponentChildren;
}

/** A table as text, which only the GM can change. A mistake is explained beside it. */
export function TableText({ label, rows, usual, command, save, children }: TableTextProps): JSX.Element {
  const { view, sender } = useSession();
  const { gm } = view;
  const trouble = useSignal('');
  async function send(text: string): Promise<void> {
    const reply = await sender.send(command(text));
    trouble.value = reply.ok ? '' : reply.reason;
  }
  return (
    <Form class="stack" onSubmit={(fields) => send(fields.text('rows'))}>
      <label>
        {label}
        <textarea key={rows} name="rows" rows={10} readOnly={!gm} defaultValue={rows} />
      </label>
      {trouble.value && (
        <p class="danger" role="alert">
          {trouble.value} The table is unchanged.
        </p>
      )}
      <div class="row wrap">
        {gm && <button type="submit">{save}</button>}
        {gm && rows !== usual && <Button run={() => send(usual)}>Reset the table</Button>}
        {children}
      </div>
    </Form>
  );
}
