import check from '~icons/lucide/check';
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { messageOf } from '../../shared/core/failure.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import type { PresetName } from '../../shared/protocol/messages.ts';
import { Form, type FormValues } from '../ui/form.tsx';
import { Icon } from '../ui/icon.tsx';
import { bind, TextInput } from '../ui/inputs.tsx';
import { Picture } from './painter/picture.tsx';
import type { TableList } from './table-list.ts';

const SCENES: Record<PresetName, { title: string; note: string }> = {
  haven: { title: 'A haven', note: 'A safe village, four characters and a slaad' },
  bell: { title: 'The Silent Bell', note: 'A whole adventure, for one evening' },
  journey: { title: 'A journey', note: 'From the soup to a distant monastery' },
  ambush: { title: 'An ambush', note: 'Hidden slaadi on the party’s island' },
  fight: { title: 'A fight', note: 'Slaadi, a wight and four zombies, all hidden' },
  raw: { title: 'Raw Limbo', note: 'Nothing and nobody, until you say so' },
};

/** Makes a table from a scene, and opens it as its GM. */
export function NewTable({ list }: { list: TableList }): JSX.Element {
  const typed = useSignal('');
  const chosen = useSignal<PresetName>('haven');
  const usualName = (): string => SCENES[chosen.value].title;

  async function make(fields: FormValues): Promise<void> {
    try {
      location.hash = await list.create(fields.text('name') || usualName(), chosen.value);
      // The form stays busy until the table has taken its place.
      await new Promise((resolve) => addEventListener('pagehide', resolve));
    } catch (error) {
      // A request whose answer was lost may have been carried out.
      await list.refresh();
      list.tell(messageOf(error), true);
    }
  }

  return (
    <Form class="new-table" onSubmit={make}>
      <div class="scenes" role="radiogroup" aria-label="Scene">
        {(Object.keys(SCENES) as PresetName[]).map((scene) => (
          <label key={scene} class="scene">
            <Picture of={scene} />
            <input
              type="radio"
              name="scene"
              autofocus={chosen.value === scene}
              checked={chosen.value === scene}
              onChange={() => (chosen.value = scene)}
            />
            {chosen.value === scene && <Icon of={check} />}
            <strong>{SCENES[scene].title}</strong> <small>{SCENES[scene].note}</small>
          </label>
        ))}
      </div>
      <div class="row">
        <TextInput
          name="name"
          class="grow"
          aria-label="Table name"
          placeholder={`Name: ${usualName()}`}
          maxLength={LIMITS.nameLength}
          {...bind(typed)}
        />
        <button type="submit" class="primary">
          Make table
        </button>
      </div>
    </Form>
  );
}
