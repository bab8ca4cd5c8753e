// Lorn's list of spells and its two tables, which the GM can rewrite.
import type { JSX } from 'preact';
import { LIMITS } from '../../shared/core/limits.ts';
import { formatDuration, parseDuration } from '../../shared/core/time.ts';
import { capital } from '../../shared/core/words.ts';
import { BANDS, formatBands, type TableName } from '../../shared/rules/lorn/bands.ts';
import { describeEffects, EFFECT_HELP } from '../../shared/rules/lorn/effects.ts';
import { CLASSES, describeSpell, type Spell } from '../../shared/rules/lorn/spells.ts';
import type { Session, TableProps } from '../session/session.ts';
import { Send } from '../ui/buttons.tsx';
import { Form, type FormValues } from '../ui/form.tsx';
import { spellList } from '../ui/words.ts';

const NEW_SPELL: Spell = {
  name: '',
  class: 'common',
  college: 'None',
  cost: 2,
  maintain: null,
  time: 1,
  duration: 60,
  range: 1,
  effect: 'armour 1',
};

function SpellForm({ session, spell }: { session: Session; spell: Spell }): JSX.Element {
  async function save(fields: FormValues): Promise<void> {
    const time = parseDuration(fields.text('time'));
    const duration = parseDuration(fields.text('duration'));
    if (!time || (fields.text('duration') && !duration))
      return session.notify('Give times such as 3s, 10m or 1h.', 'listSpell');
    const typed = {
      name: fields.text('name') || spell.name,
      class: fields.text('class'),
      college: fields.text('college'),
      effect: fields.text('effect'),
    };
    await session.send({
      do: 'listSpell',
      changing: spell.name !== '',
      spell: {
        ...typed,
        time,
        duration,
        cost: fields.number('cost') ?? 0,
        maintain: fields.number('maintain') ?? null,
        range: fields.number('range'),
      },
    });
  }
  return (
    <Form key={JSON.stringify(spell)} class="fields" onSubmit={save}>
      {!spell.name && (
        <label class="wide">
          Name
          <input name="name" required maxLength={LIMITS.nameLength} />
        </label>
      )}
      <label>
        Class
        <select name="class">
          {CLASSES.map((each) => (
            <option key={each} selected={each === spell.class}>
              {each}
            </option>
          ))}
        </select>
      </label>
      <label>
        College
        <input name="college" required defaultValue={spell.college} />
      </label>
      <label>
        Cost
        <input name="cost" type="number" required min={0} defaultValue={spell.cost} />
      </label>
      <label>
        To maintain
        <input name="maintain" type="number" min={0} defaultValue={spell.maintain ?? ''} />
      </label>
      <label>
        Time to cast
        <input name="time" required defaultValue={formatDuration(spell.time)} />
      </label>
      <label>
        Duration
        <input name="duration" defaultValue={spell.duration === null ? '' : formatDuration(spell.duration)} />
      </label>
      <label>
        Range, yd
        <input name="range" type="number" required min={0} defaultValue={spell.range} />
      </label>
      <label>
        Effect
        <input name="effect" defaultValue={spell.effect} />
      </label>
      <button type="submit">Save the spell</button>
      {spell.name && (
        <Send session={session} command={{ do: 'unlistSpell', spell: spell.name }}>
          Take it off the list
        </Send>
      )}
    </Form>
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
            {rows !== usual && (
              <Send session={session} command={{ do: 'magicTable', table, rows: usual }}>
                Reset it
              </Send>
            )}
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
  const { session, screen } = props;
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
              <SpellForm session={session} spell={spell} />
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
            <SpellForm session={session} spell={NEW_SPELL} />
          </details>
        )}
      </details>
      <BandTable {...props} table="calamity" title="Calamities" />
      <BandTable {...props} table="fumble" title="Critical failures" />
    </div>
  );
}
