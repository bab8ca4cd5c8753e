import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import type { SheetFields } from '../../shared/gurps/sheet.ts';
import { LIMITS } from '../../shared/protocol/limits.ts';
import type { ImportedCharacter } from '../../shared/protocol/messages.ts';
import { FEATURE_NAMES, FEATURES } from '../../shared/rules/limbo/features.ts';
import { controlOf } from '../../shared/rules/limbo/score.ts';
import { describeControl } from '../words.ts';
import { Check, Form, NumberField, type TableProps } from './parts.tsx';

const ATTRIBUTES = { iq: 'IQ', will: 'Will', st: 'ST', dx: 'DX', ht: 'HT', dr: 'DR' } as const;
const TRAITS = ['Anarch', 'Doesn’t Breathe', 'Gills', 'Amphibious', 'High Pain Threshold'];

interface FieldsProps {
  sheet: SheetFields;
  change: (fields: Partial<SheetFields>) => void;
}

function TypedFields({ sheet, change }: FieldsProps): JSX.Element {
  const traits = sheet.traits ?? {};
  const setTrait = (trait: string, has: boolean): void =>
    change({
      traits: Object.fromEntries(
        TRAITS.filter((each) => (each === trait ? has : each in traits)).map((each) => [each, 1]),
      ),
    });
  return (
    <>
      <div class="numbers">
        {(Object.keys(ATTRIBUTES) as (keyof typeof ATTRIBUTES)[]).map((key) => (
          <NumberField
            key={key}
            label={ATTRIBUTES[key]}
            value={sheet[key]}
            usual={key === 'dr' ? 0 : key === 'will' ? (sheet.iq ?? 10) : 10}
            onInput={(value) => change({ [key]: value })}
          />
        ))}
      </div>
      <div class="row wrap">
        {TRAITS.map((trait) => (
          <Check key={trait} checked={trait in traits} onChange={(has) => setTrait(trait, has)}>
            {trait}
          </Check>
        ))}
      </div>
      {'Anarch' in traits && (
        <NumberField
          label="Chaos Shaping, if learned"
          value={sheet.skills?.['Chaos Shaping']}
          onInput={(level) => change({ skills: level === undefined ? {} : { 'Chaos Shaping': level } })}
        />
      )}
    </>
  );
}

function Preview({ imported: { sheet, hp, notes } }: { imported: ImportedCharacter }): JSX.Element {
  const { st, dx, iq, ht, will, per, fp, dr, move } = sheet;
  const values = {
    ST: st,
    DX: dx,
    IQ: iq,
    HT: ht,
    Will: will,
    Per: per,
    HP: hp === sheet.hp ? hp : `${hp}/${sheet.hp}`,
    FP: fp,
    DR: dr,
    Move: move,
  };
  return (
    <>
      <dl class="stats">
        {Object.entries(values).map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value ?? '–'}</dd>
          </div>
        ))}
      </dl>
      {(['traits', 'skills', 'spells'] as const).map((list) => {
        const entries = Object.entries(sheet[list] ?? {});
        const names = entries.map(([name, level]) => (list === 'traits' && level === 1 ? name : `${name} ${level}`));
        return (
          entries.length > 0 && (
            <details key={list}>
              <summary>
                {entries.length} {list}
              </summary>
              {names.join('; ')}
            </details>
          )
        );
      })}
      {notes.length > 0 && <p class="caution">{notes.join(' ')}</p>}
    </>
  );
}

export function CharacterForm({
  session,
  screen,
  imported,
}: TableProps & { imported?: ImportedCharacter }): JSX.Element {
  const gm = screen.table.role === 'gm';
  const sheet = useSignal<SheetFields>(imported?.sheet ?? { name: '', iq: 12 });
  const forPlayers = useSignal(true);
  const trouble = useSignal<string | null>(null);
  const sending = useSignal(false);
  const change: FieldsProps['change'] = (fields) => (sheet.value = { ...sheet.value, ...fields });
  const { iq = 10, will = iq, traits = {}, skills = {} } = sheet.value;
  const control = controlOf({ iq: Math.round(iq), will: Math.round(will), traits, skills });
  const builds = FEATURE_NAMES.filter((name) => FEATURES[name].tier === control.tier);

  async function submit(): Promise<void> {
    const fields = { sheet: sheet.value, hp: imported?.hp };
    if (gm && !forPlayers.value) {
      session.tool.value = {
        kind: 'place',
        what: sheet.value.name,
        order: (where) => ({ do: 'spawn', hidden: session.hidden.value, ...fields, ...where }),
      };
    } else {
      sending.value = true;
      const reply = await session.connection.request(
        gm ? { do: 'spawn', player: true, ...fields } : { do: 'create', ...fields },
      );
      sending.value = false;
      trouble.value = reply.ok ? null : reply.reason;
      if (!reply.ok) return;
    }
    session.dialog.value = null;
  }

  return (
    <Form class="stack" onSubmit={() => void submit()}>
      <label>
        Name
        <input
          required
          maxLength={LIMITS.nameLength}
          value={sheet.value.name}
          onInput={({ currentTarget }) => change({ name: currentTarget.value })}
        />
      </label>
      {imported ? <Preview imported={imported} /> : <TypedFields sheet={sheet.value} change={change} />}
      <p class="good">
        {describeControl(control)}, and builds up to: {builds.slice(0, 3).join(', ')}.
      </p>
      {gm && (
        <Check checked={forPlayers.value} onChange={(checked) => (forPlayers.value = checked)}>
          A character for a player to pick
        </Check>
      )}
      {gm && !forPlayers.value && (
        <Check checked={session.hidden.value} onChange={(checked) => (session.hidden.value = checked)}>
          Hidden
        </Check>
      )}
      {trouble.value && (
        <p role="alert" class="danger">
          {trouble.value}
        </p>
      )}
      <button type="submit" class="primary" disabled={sending.value}>
        {gm ? 'Add' : 'Enter Limbo'}
      </button>
    </Form>
  );
}
