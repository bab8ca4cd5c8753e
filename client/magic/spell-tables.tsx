// Lorn's list of spells and its two tables, which the GM can rewrite.
import type { JSX } from 'preact';
import { capital } from '../../shared/core/words.ts';
import { BANDS, formatBands, type TableName } from '../../shared/rules/lorn/bands.ts';
import { describeEffects, EFFECT_HELP } from '../../shared/rules/lorn/effects.ts';
import { CLASSES, describeSpell, type Spell } from '../../shared/rules/lorn/spells.ts';
import { CommandForm } from '../gm/command-form.tsx';
import { EditableRow, TableText } from '../gm/rule-editors.tsx';
import { useSession } from '../session/context.ts';
import { optionsOf, Send } from '../ui/controls.ts';
import { spellList } from '../ui/words.ts';

const NEW_SPELL = { college: 'None', cost: 2, time: 1, duration: 60, range: 1, effect: 'armour 1' };

function SpellForm({ spell }: { spell?: Spell }): JSX.Element {
  return (
    <CommandForm
      key={JSON.stringify(spell)}
      verb="listSpell"
      fields={{
        name: !spell && 'Name',
        class: 'Class',
        college: 'College',
        cost: 'Cost',
        maintain: 'To maintain',
        time: 'Time to cast',
        duration: 'Duration',
        range: 'Range, yd',
        effect: 'Effect',
      }}
      given={spell && { name: spell.name, changing: true }}
      initial={spell ?? NEW_SPELL}
      options={{ class: optionsOf(CLASSES) }}
      submit="Save the spell"
    >
      {spell && <Send command={{ do: 'unlistSpell', spell: spell.name }}>Take it off the list</Send>}
    </CommandForm>
  );
}

function BandTable({ table, title }: { table: TableName; title: string }): JSX.Element {
  const { view } = useSession();
  const bands = view.lore?.tables[table] ?? BANDS[table];

  return (
    <details>
      <summary>{title}</summary>
      {view.gm ? (
        <TableText
          label="Lowest total | what happens | effect | duration"
          rows={formatBands(bands)}
          usual={formatBands(BANDS[table])}
          command={(rows) => ({ do: 'magicTable', table, rows })}
          save="Save the table"
        />
      ) : (
        <ul>
          {bands.map((band) => (
            <li key={band.from}>
              From {band.from}: {band.text}
              {band.effect && ` (${describeEffects(band)})`}
            </li>
          ))}
        </ul>
      )}
    </details>
  );
}

export function SpellTables(): JSX.Element {
  const { view } = useSession();

  return (
    <div>
      <details>
        <summary>The spells and rituals</summary>
        {view.gm && <p class="faint">{EFFECT_HELP}</p>}
        {spellList(view).map((spell) => (
          <EditableRow key={spell.name} form={view.gm && <SpellForm spell={spell} />}>
            <strong>{spell.name}</strong>{' '}
            <span class="faint">
              {capital(spell.class)}, {spell.college}. {describeSpell(spell)}
            </span>
          </EditableRow>
        ))}
        {view.gm && <EditableRow form={<SpellForm />}>A new spell</EditableRow>}
      </details>
      <BandTable table="calamity" title="Calamities" />
      <BandTable table="fumble" title="Critical failures" />
    </div>
  );
}
