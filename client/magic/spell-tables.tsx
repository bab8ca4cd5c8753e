// Lorn's list of spells and its two tables, which the GM can rewrite.
import type { JSX } from 'preact';
import { capital } from '../../shared/core/words.ts';
import { BANDS, formatBands, type TableName } from '../../shared/rules/lorn/bands.ts';
import { describeEffects, EFFECT_HELP } from '../../shared/rules/lorn/effects.ts';
import { CLASSES, describeSpell, type Spell } from '../../shared/rules/lorn/spells.ts';
import { CommandForm } from '../gm/command-form.tsx';
import type { TableProps } from '../session/session.ts';
import { Send } from '../ui/buttons.tsx';
import { Form } from '../ui/form.tsx';
import { optionsOf } from '../ui/inputs.tsx';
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
    >
      <button type="submit">Save the spell</button>
      {spell && <Send command={{ do: 'unlistSpell', spell: spell.name }}>Take it off the list</Send>}
    </CommandForm>
  );
}

function BandTable({ session, screen, table, title }: TableProps & { table: TableName; title: string }): JSX.Element {
  const bands = screen.lore?.tables[table] ?? BANDS[table];
  const rows = formatBands(bands);
  const usual = formatBands(BANDS[table]);
  return (
    <details>
      <summary>{title}</summary>
      {screen.gm ? (
        <Form class="stack" onSubmit={(fields) => session.send({ do: 'magicTable', table, rows: fields.text('rows') })}>
          <label>
            Lowest total | what happens | effect | duration
            <textarea key={rows} name="rows" rows={bands.length + 2} defaultValue={rows} />
          </label>
          <div class="row">
            <button type="submit">Save the table</button>
            {rows !== usual && <Send command={{ do: 'magicTable', table, rows: usual }}>Reset it</Send>}
          </div>
        </Form>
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

export function SpellTables(props: TableProps): JSX.Element {
  const { screen } = props;
  return (
    <div>
      <details>
        <summary>The spells and rituals</summary>
        {screen.gm && <p class="faint">{EFFECT_HELP}</p>}
        {spellList(screen).map((spell) => {
          const row = (
            <>
              <strong>{spell.name}</strong>{' '}
              <span class="faint">
                {capital(spell.class)}, {spell.college}. {describeSpell(spell)}
              </span>
            </>
          );
          return screen.gm ? (
            <details key={spell.name}>
              <summary>{row}</summary>
              <SpellForm spell={spell} />
            </details>
          ) : (
            <div key={spell.name} class="plain-row">
              {row}
            </div>
          );
        })}
        {screen.gm && (
          <details>
            <summary>A new spell</summary>
            <SpellForm />
          </details>
        )}
      </details>
      <BandTable {...props} table="calamity" title="Calamities" />
      <BandTable {...props} table="fumble" title="Critical failures" />
    </div>
  );
}
