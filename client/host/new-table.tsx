import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { LIMITS, tooLarge } from '../../shared/core/limits.ts';
import type { PresetName } from '../../shared/protocol/messages.ts';
import { bind, FileButton, Form, Select, TextInput, type FormValues } from '../ui/controls.ts';
import type { TableList } from './table-list.ts';

const PRESET_LABELS: Record<PresetName, string> = {
  raw: 'Empty raw Limbo',
  haven: 'A haven, with four characters and a slaad',
  journey: 'A journey: from the soup to a monastery',
  ambush: 'An ambush: hidden slaadi on the party’s island',
  fight: 'A fight: slaadi, a wight and four zombies, all hidden',
};

export function NewTable({ list }: { list: TableList }): JSX.Element {
  const typed = useSignal('');
  const preset = useSignal<PresetName>('raw');

  async function make(fields: FormValues): Promise<void> {
    const sent = typed.value;
    const name = fields.text('name');
    const made = await list.change('tables', { name, scene: preset.value }, `Made “${name}”.`);
    // The next name may have been begun while this one was on its way.
    if (made && typed.value === sent) typed.value = '';
  }

  function importTable(file: File): unknown {
    return file.size > LIMITS.exportBytes
      ? list.tell(tooLarge(LIMITS.exportBytes), true)
      : list.change('import', file, `Imported ${file.name}.`);
  }

  return (
    <Form class="card" onSubmit={make}>
      <h2>A new table</h2>
      <Select label="Scene" options={PRESET_LABELS} {...bind(preset)} />
      <div class="row wrap">
        <TextInput
          name="name"
          class="grow"
          aria-label="Table name"
          placeholder="Name"
          required
          maxLength={LIMITS.nameLength}
          {...bind(typed)}
        />
        <button type="submit">Make table</button>
        <FileButton onFile={importTable}>Import a table</FileButton>
      </div>
    </Form>
  );
}
