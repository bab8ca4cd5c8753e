// Encounter tables, and the row that waits for the GM's word.
import type { JSX } from 'preact';
import { amount, wholeNumber } from '../../../shared/core/fields.ts';
import { LIMITS } from '../../../shared/core/limits.ts';
import { formatDuration } from '../../../shared/core/time.ts';
import { capital } from '../../../shared/core/words.ts';
import type { View } from '../../../shared/protocol/view.ts';
import { SUBSTANCES } from '../../../shared/rules/limbo/substances.ts';
import { useSession } from '../../session/context.ts';
import type { Dialog } from '../../session/session.ts';
import { Button, DialogButton, Send } from '../../ui/buttons.tsx';
import { Form } from '../../ui/form.tsx';
import {
  bindFields,
  byName,
  Check,
  optionsIn,
  optionsOf,
  Select,
  TextInput,
  type Binding,
  type Options,
} from '../../ui/inputs.tsx';
import { Banner } from '../../ui/messages.tsx';
import { NumberField } from '../../ui/number-field.tsx';
import { noteDialog } from '../lazy.ts';

type Table = View['encounterTables'][string];
type Row = Table['rows'][number];

const DURING = { road: 'On the road', camp: 'In camp', both: 'On the road and in camp', always: 'At any time' };
const INTERVALS = [60, 300, 600, 1200, 1800, 3600, 2 * 3600, 4 * 3600];
const BLANK_ROW: Row = { label: '', weight: 1, once: false, storm: false };
const BLANK: Table = {
  name: 'On the road',
  during: 'road',
  seconds: 600,
  chance: 2,
  byItself: false,
  rows: [BLANK_ROW],
};

function RowFields({ index, value: row, onChange }: Binding<Row | null> & { index: number; value: Row }): JSX.Element {
  const { notes, bench, landmarks } = useSession().view;
  const field = bindFields(row, (change) => onChange({ ...row, ...change }));
  const groups = new Set([
    ...Object.values(bench).flatMap(({ group, player }) => (group && !player ? group : [])),
    ...(row.group ? [row.group] : []),
  ]);
  const part = (key: 'note' | 'group' | 'pocket' | 'place', options: Options<string>): JSX.Element => (
    <Select
      label={capital(key)}
      none={`No ${key}`}
      options={options}
      value={row[key] ?? null}
      onChange={(chosen) => onChange({ ...row, [key]: chosen ?? undefined })}
    />
  );
  return (
    <fieldset class="row wrap entry" aria-label={`Row ${index + 1}`}>
      <label class="grow">
        What happens
        <TextInput name={`rows.${index}.label`} required maxLength={LIMITS.nameLength} {...field('label')} />
      </label>
      <NumberField
        label="Weight"
        schema={wholeNumber(1, 100)}
        value={row.weight}
        onChange={(weight = 1) => onChange({ ...row, weight })}
      />
      <NumberField label="Yards ahead" usual="Near" schema={amount(3, 500).optional()} {...field('yards')} />
      <Button aria-label={`Remove row ${index + 1}`} run={() => onChange(null)}>
        ×
      </Button>
      <div class="fields grow">
        {part(
          'note',
          optionsIn(notes, ({ title }) => title),
        )}
        {part('group', optionsOf([...groups]))}
        {part(
          'pocket',
          optionsOf(SUBSTANCES, (each) => `A pocket of ${each}`),
        )}
        {part('place', byName(landmarks))}
        <Check {...field('storm')}>A chaos storm</Check>
        <Check {...field('once')}>Only once</Check>
      </div>
    </fieldset>
  );
}

function TableForm({ table }: { table?: string }): JSX.Element {
  const { view, send, closeDialog, choices } = useSession();
  const unsaved = choices.draft<Partial<Table>>(`encounters/${table}`, {});
  const draft = { ...(view.encounterTables[table ?? ''] ?? BLANK), ...unsaved.value };
  const field = bindFields(draft, (change) => (unsaved.value = { ...unsaved.value, ...change }));
  const { value: rows, onChange: setRows } = field('rows');

  async function save(): Promise<void> {
    // A row may name something that has since been removed.
    const kept = rows.map((row) => ({
      ...row,
      note: view.notes[row.note ?? '']?.id,
      place: view.landmarks[row.place ?? ''] && row.place,
    }));
    if (!(await send({ do: 'encounterTable', table, ...draft, rows: kept })).ok) return;
    unsaved.value = {};
    closeDialog();
  }

  return (
    <Form class="stack" onSubmit={save}>
      <label>
        Name
        <TextInput name="name" required maxLength={LIMITS.nameLength} {...field('name')} />
      </label>
      <div class="row wrap">
        <Select label="Where" options={DURING} {...field('during')} />
        <Select
          label="How often"
          options={optionsOf([...new Set([...INTERVALS, draft.seconds])], (each) => `Every ${formatDuration(each)}`)}
          {...field('seconds')}
        />
        <Select label="Chance" options={optionsOf([1, 2, 3, 4, 5, 6], (each) => `${each} in 6`)} {...field('chance')} />
        <Check {...field('byItself')}>Plays by itself</Check>
      </div>
      {rows.map((row, index) => (
        <RowFields
          key={`${index} of ${rows.length}`}
          index={index}
          value={row}
          onChange={(next) => setRows(next ? rows.with(index, next) : rows.toSpliced(index, 1))}
        />
      ))}
      <p class="faint">A group is one on the bench, of which copies come. Make it under Creatures, and press Bench.</p>
      <div class="row buttons">
        <Button run={() => setRows([...rows, BLANK_ROW])}>Add a row</Button>
        {table && (
          <Send command={{ do: 'removeEncounterTable', table }} closesDialog>
            Remove
          </Send>
        )}
        <button type="submit" class="primary">
          Save
        </button>
      </div>
    </Form>
  );
}

const tableDialog = (table?: string): Dialog => ({
  title: 'An encounter table',
  Content: () => <TableForm table={table} />,
});

export function Encounters(): JSX.Element {
  const { encounterTables } = useSession().view;
  return (
    <>
      {Object.entries(encounterTables).map(([table, { name, during, seconds, chance, rows }]) => (
        <div key={table} class="row">
          <DialogButton class="listed grow" dialog={tableDialog(table)}>
            <span class="grow">
              <strong>{name}</strong>
              <small>
                {DURING[during]}, {chance} in 6 every {formatDuration(seconds)}. Rows: {rows.length}
              </small>
            </span>
          </DialogButton>
          <Send command={{ do: 'rollEncounter', table }} aria-label={`Roll on ${name}`}>
            Roll
          </Send>
        </div>
      ))}
      <DialogButton dialog={tableDialog()}>New encounter table</DialogButton>
      <p class="faint">
        Tables are rolled while the party travels to a place, or is in camp. An encounter stops the clock.
      </p>
    </>
  );
}

export function EncounterBanner(): JSX.Element | null {
  const { story, notes, landmarks } = useSession().view;
  if (!story.encounter) return null;
  const { label, note = '', group, pocket, storm, place = '' } = story.encounter.row;
  const parts = [group, pocket && `a pocket of ${pocket}`, storm && 'a storm', landmarks[place]?.name].filter(Boolean);
  return (
    <Banner tone="warning" text={`Encounter: ${label}${parts.length > 0 ? ` (${parts.join(', ')})` : ''}.`}>
      {note in notes && <DialogButton dialog={noteDialog({ note })}>Read</DialogButton>}
      <Send command={{ do: 'encounter', choice: 'drop' }}>Discard</Send>
      <Send command={{ do: 'encounter', choice: 'reroll' }}>Reroll</Send>
      <Send command={{ do: 'encounter', choice: 'accept' }} class="primary">
        Accept
      </Send>
    </Banner>
  );
}
