import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { capital } from '../../shared/core/words.ts';
import { describeDamage } from '../../shared/gurps/body/damage.ts';
import { formatRawTable, RAW_TABLE } from '../../shared/rules/limbo/raw/table.ts';
import {
  BREATHS,
  MEDIA,
  SUBSTANCES,
  summaryOf,
  type Medium,
  type Substance,
} from '../../shared/rules/limbo/substances.ts';
import type { AnyCommand } from '../../shared/table/commands.ts';
import type { TableProps } from '../session/session.ts';
import { Send } from '../ui/buttons.tsx';
import { Form, type FormValues } from '../ui/form.tsx';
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
        <select
          aria-label="The whole raw plane"
          disabled={!gm}
          value={rulings.raw ?? ''}
          onChange={({ currentTarget }) =>
            void session.send({ do: 'rulings', raw: SUBSTANCES.find((each) => each === currentTarget.value) ?? null })
          }
        >
          <option value="">The plane goes by the table</option>
          {SUBSTANCES.map((substance) => (
            <option key={substance} value={substance}>
              The whole plane is {substance}
            </option>
          ))}
        </select>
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

function MediumForm({
  session,
  substance,
  medium,
}: Pick<TableProps, 'session'> & { substance: Substance; medium: Medium }): JSX.Element {
  const current = commandFor(substance, medium);
  const usual = commandFor(substance, MEDIA[substance]);
  async function save(fields: FormValues): Promise<void> {
    // The server says what is wrong with anything that is neither a number nor one of the words.
    const numberOrWord = (name: string): unknown => Number(fields.text(name)) || fields.text(name).toLowerCase();
    const typed = {
      breath: fields.text('breath'),
      harm: fields.text('harm'),
      everySeconds: fields.number('every'),
      hazeYd: numberOrWord('haze'),
      move: numberOrWord('move'),
    };
    await session.send({ ...current, ...typed } as MediumCommand);
  }
  return (
    <Form key={JSON.stringify(current)} class="fields" onSubmit={save}>
      <label>
        Harm
        <input name="harm" defaultValue={current.harm} />
      </label>
      <label>
        Every, s<input name="every" type="number" min={1} required defaultValue={current.everySeconds} />
      </label>
      <label>
        Breathable by
        <select name="breath">
          {BREATHS.map((breath) => (
            <option key={breath} selected={breath === current.breath}>
              {breath}
            </option>
          ))}
        </select>
      </label>
      <label>
        Yards a -1 Vision, clear or blocked
        <input name="haze" required defaultValue={current.hazeYd} />
      </label>
      <label>
        Yards a second, full or swim
        <input name="move" required defaultValue={current.move} />
      </label>
      <div class="row">
        <button type="submit">Save</button>
        <Send session={session} command={usual}>
          Reset
        </Send>
      </div>
    </Form>
  );
}

export function MediaTable({ session, screen }: TableProps): JSX.Element {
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
            <MediumForm session={session} substance={substance} medium={media[substance]} />
          </details>
        );
      })}
    </div>
  );
}
