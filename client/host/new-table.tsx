import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { LIMITS } from '../../shared/core/limits.ts';
import { PRESET_NAMES, type PresetName } from '../../shared/protocol/messages.ts';
import { FileButton } from '../ui/buttons.tsx';
import { Form, type FormValues } from '../ui/form.tsx';
import type { Hosting } from './hosting.ts';

const PRESET_LABELS: Record<PresetName, string> = {
  raw: 'Empty raw Limbo',
  haven: 'A haven, with four characters and a slaad',
  journey: 'A journey: from the soup to a monastery',
  fight: 'A fight: slaadi, a wight and four zombies, all hidden',
  ambush: 'An ambush: hidden slaadi on the party’s island',
};

export function NewTable({ hosting }: { hosting: Hosting }): JSX.Element {
  const typed = useSignal('');

  async function make(fields: FormValues): Promise<void> {
    const sent = typed.value;
    const name = fields.text('name');
    const made = await hosting.perform(
      () => hosting.post('tables', { name, scene: fields.text('scene') }),
      `Made “${name}”.`,
    );
    // The next name may have been begun while this one was on its way.
    if (made && typed.value === sent) typed.value = '';
  }

  function importTable(file: File): unknown {
    return file.size > LIMITS.exportBytes
      ? hosting.tell(`The file is over the limit of ${LIMITS.exportBytes / 1024 / 1024} MB.`, true)
      : hosting.perform(() => hosting.post('import', file), `Imported ${file.name}.`);
  }

  return (
    <Form class="card" onSubmit={make}>
      <h2>A new table</h2>
      <select name="scene" aria-label="Scene">
        {PRESET_NAMES.map((preset) => (
          <option key={preset} value={preset}>
            {PRESET_LABELS[preset]}
          </option>
        ))}
      </select>
      <div class="row wrap">
        <input
          name="name"
          class="grow"
          aria-label="Table name"
          placeholder="Name"
          required
          maxLength={LIMITS.nameLength}
          value={typed.value}
          onInput={({ currentTarget }) => (typed.value = currentTarget.value)}
        />
        <button type="submit">Make table</button>
        <FileButton onFile={importTable}>Import a table</FileButton>
      </div>
    </Form>
  );
}
