import type { JSX } from 'preact';
import { capital } from '../../shared/core/words.ts';
import { formatRawTable, RAW_TABLE } from '../../shared/rules/limbo/raw/table.ts';
import { MEDIA, mediumCommand, SUBSTANCES, summaryOf } from '../../shared/rules/limbo/substances.ts';
import { CommandForm } from '../gm/command-form.tsx';
import { EditableRow, TableText } from '../gm/rule-editors.tsx';
import { useSession } from '../session/context.ts';
import { optionsOf, Select, Send, Swatch } from '../ui/controls.ts';

export function RawTable(): JSX.Element {
  const { view, send } = useSession();
  const { rawTable, rulings } = view.plane;
  return (
    <TableText
      label="First die, second die, result"
      rows={formatRawTable(rawTable)}
      usual={formatRawTable(RAW_TABLE)}
      command={(rows) => ({ do: 'rawTable', rows })}
      save="Use this table from now on"
    >
      <Select
        label="The whole raw plane"
        disabled={!view.gm}
        none="The plane goes by the table"
        options={optionsOf(SUBSTANCES, (substance) => `The whole plane is ${substance}`)}
        value={rulings.raw}
        onChange={(raw) => send({ do: 'rulings', raw })}
      />
    </TableText>
  );
}

const MEDIUM_FIELDS = {
  harm: 'Harm',
  everySeconds: 'Every',
  breath: 'Breathable by',
  hazeYd: 'Yards a -1 Vision, clear or blocked',
  move: 'Yards a second, full or swim',
};

export function MediaTable(): JSX.Element {
  const { view } = useSession();
  const { media } = view.plane.rulings;
  return (
    <div>
      {view.gm && <p class="faint">Open a row to change it.</p>}
      {SUBSTANCES.map((substance) => (
        <EditableRow
          key={substance}
          form={
            view.gm &&
            substance !== 'air' && (
              <CommandForm
                key={JSON.stringify(media[substance])}
                verb="medium"
                fields={MEDIUM_FIELDS}
                given={{ substance }}
                initial={mediumCommand(substance, media[substance])}
                submit="Save"
              >
                <Send command={mediumCommand(substance, MEDIA[substance])}>Reset</Send>
              </CommandForm>
            )
          }
        >
          <Swatch of={substance} /> <strong>{capital(substance)}</strong> {summaryOf(media[substance])}
        </EditableRow>
      ))}
    </div>
  );
}
