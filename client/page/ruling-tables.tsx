import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { capital } from '../../shared/core/words.ts';
import { describeDamage } from '../../shared/gurps/body/damage.ts';
import { formatRawTable, RAW_TABLE } from '../../shared/rules/limbo/raw/table.ts';
import { MEDIA, SUBSTANCES, summaryOf, type Medium, type Substance } from '../../shared/rules/limbo/substances.ts';
import type { AnyCommand } from '../../shared/table/commands.ts';
import { CommandForm } from '../gm/command-form.tsx';
import type { TableProps } from '../session/session.ts';
import { Send } from '../ui/buttons.tsx';
import { Form } from '../ui/form.tsx';
import { optionsOf, Select } from '../ui/inputs.tsx';
import { Swatch } from '../ui/substances.tsx';

export function RawTable({ session, screen }: TableProps): JSX.Element {
  const { rawTable, rulings } = screen.plane;
  const gm = screen.table.role === 'gm';
  const rows = formatRawTable(rawTable);
  const usual = formatRawTable(RAW_TABLE);
  const trouble = useSignal<string | null>(null);
  async function save(text: string): Promise<void> {
    const reply = await session.attempt({ do: 'rawTable', rows: text });
    trouble.value = reply.ok ? null : reply.reason;
  }
  return (
    <Form class="stack" onSubmit={(fields) => save(fields.text('rows'))}>
      <label>
        First die, second die, result
        <textarea key={rows} name="rows" rows={10} readOnly={!gm} defaultValue={rows} />
      </label>
      {trouble.value && (
        <p class="danger" role="alert">
          {trouble.value} The table is unchanged.
        </p>
      )}
      <div class="row wrap">
        {gm && <button type="submit">Use this table from now on</button>}
        {gm && rows !== usual && (
          <button type="button" onClick={() => void save(usual)}>
            Reset the table
          </button>
        )}
        <Select
          label="The whole raw plane"
          disabled={!gm}
          none="The plane goes by the table"
          options={optionsOf(SUBSTANCES, (substance) => `The whole plane is ${substance}`)}
          value={rulings.raw}
          onChange={(raw) => void session.send({ do: 'rulings', raw })}
        />
      </div>
    </Form>
  );
}

type MediumCommand = Extract<AnyCommand, { do: 'medium' }>;

const commandFor = (substance: Substance, { harm, ...row }: Medium): MediumCommand => ({
  do: 'medium',
  substance,
  ...row,
  harm: harm === null ? 'none' : typeof harm.effect === 'string' ? harm.effect : describeDamage(harm.effect),
  everySeconds: harm?.everySeconds ?? 1,
});

const MEDIUM_FIELDS = {
  harm: 'Harm',
  everySeconds: 'Every',
  breath: 'Breathable by',
  hazeYd: 'Yards a -1 Vision, clear or blocked',
  move: 'Yards a second, full or swim',
};

export function MediaTable({ screen }: TableProps): JSX.Element {
  const { media } = screen.plane.rulings;
  return (
    <div>
      {screen.table.role === 'gm' && <p class="faint">Open a row to change it.</p>}
      {SUBSTANCES.map((substance) => {
        const row = (
          <>
            <Swatch of={substance} /> <strong>{capital(substance)}</strong> {summaryOf(media[substance])}
          </>
        );
        if (screen.table.role !== 'gm' || substance === 'air')
          return (
            <div key={substance} class="plain-row">
              {row}
            </div>
          );
        return (
          <details key={substance}>
            <summary>{row}</summary>
            <CommandForm
              key={JSON.stringify(media[substance])}
              verb="medium"
              fields={MEDIUM_FIELDS}
              given={{ substance }}
              initial={commandFor(substance, media[substance])}
            >
              <div class="row">
                <button type="submit">Save</button>
                <Send command={commandFor(substance, MEDIA[substance])}>Reset</Send>
              </div>
            </CommandForm>
          </details>
        );
      })}
    </div>
  );
}
