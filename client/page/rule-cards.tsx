import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { RULEBOOK } from '../../shared/game/rulebook/index.ts';
import { DEFAULT_RULINGS, type Rule, type Setting } from '../../shared/game/rulebook/rule.ts';
import { foldName } from '../../shared/gurps/sheet/traits.ts';
import { SpellTables } from '../magic/spell-tables.tsx';
import { useSession } from '../session/context.ts';
import { Check, Send } from '../ui/controls.ts';
import { bind, TextInput } from '../ui/inputs.tsx';
import { MediaTable, RawTable } from './ruling-tables.tsx';

function SettingRow({ setting: { key, label, range } }: { setting: Setting }): JSX.Element {
  const { view, send } = useSession();
  const value = view.plane.rulings[key];
  const usual = DEFAULT_RULINGS[key];
  const { gm } = view;

  return (
    <div class="row setting">
      {range ? (
        <label class="row grow">
          <input
            key={String(value)}
            type="number"
            required
            disabled={!gm}
            min={range[0]}
            max={range[1]}
            defaultValue={Number(value)}
            // preact/compat makes `onChange` answer to every key, which would send a number that is half typed.
            onChangeCapture={({ currentTarget: input }) =>
              input.reportValidity() && void send({ do: 'rulings', [key]: input.valueAsNumber })
            }
          />
          {label}
        </label>
      ) : (
        <Check value={Boolean(value)} disabled={!gm} onChange={(checked) => send({ do: 'rulings', [key]: checked })}>
          {label}
        </Check>
      )}
      {gm && value !== usual && (
        <Send command={{ do: 'rulings', [key]: usual }} aria-label={`Reset: ${label}`}>
          Reset
        </Send>
      )}
    </div>
  );
}

function RuleCard({ rule: { id, title, source, ruling, settings = [], rows = [] } }: { rule: Rule }): JSX.Element {
  return (
    <section class="rule" aria-label={title}>
      <h4>
        <span class="faint">{id}</span> {title}
      </h4>
      {source && (
        <p>
          <span class="badge source">Source</span> {source}
        </p>
      )}
      {ruling && (
        <p>
          <span class="badge">Ruling</span> {ruling}
        </p>
      )}
      {rows.length > 0 && (
        <ul>
          {rows.map((row) => (
            <li key={row}>{row}</li>
          ))}
        </ul>
      )}
      {settings.map((setting) => (
        <SettingRow key={setting.key} setting={setting} />
      ))}
      {id === 'L1' && <RawTable />}
      {id === 'L3' && <MediaTable />}
      {id === 'M6' && <SpellTables />}
    </section>
  );
}

export function Rulings(): JSX.Element {
  const { view } = useSession();
  const wanted = useSignal('');
  const has = (words: unknown): boolean => foldName(JSON.stringify(words)).includes(foldName(wanted.value));
  const isNamed = ({ id, title, settings }: Rule): boolean => has([id, title, settings]);
  // The text of the rules is looked through only if no title or setting has the words.
  const fits = RULEBOOK.some(({ rules }) => rules.some(isNamed)) ? isNamed : has;
  return (
    <>
      <p class="faint">
        A <strong>source</strong> rule comes from GURPS or the house rules. A <strong>ruling</strong> fills a gap in
        them, and the GM can change the settings under it for this table.
      </p>
      {RULEBOOK.map(({ switch: inUse }) => inUse && <SettingRow key={inUse.key} setting={inUse} />)}
      <TextInput aria-label="Find a rule" placeholder="Find a rule or a setting, such as real dice" {...bind(wanted)} />
      {RULEBOOK.map(({ title, switch: inUse, rules }) => {
        const found = !inUse || view.plane.rulings[inUse.key] ? rules.filter(fits) : [];
        return (
          found.length > 0 && (
            <div key={title} class="stack">
              <h3 class="part">{title}</h3>
              {found.map((rule) => (
                <RuleCard key={rule.id} rule={rule} />
              ))}
            </div>
          )
        );
      })}
      {view.gm && <Send command={{ do: 'resetRulings' }}>Reset every ruling</Send>}
    </>
  );
}

/** One rule by its id. Those of a rule set that is switched off are shown too, since the log may name them. */
export function OneRule({ id }: { id: string }): JSX.Element {
  const rule = RULEBOOK.flatMap(({ rules }) => rules).find((each) => each.id === id);
  return rule ? <RuleCard rule={rule} /> : <p>There is no longer a rule of that number.</p>;
}
