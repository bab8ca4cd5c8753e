import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { UNDEAD_TYPES, type Levels } from '../../shared/gurps/sheet.ts';
import { LIMITS } from '../../shared/protocol/limits.ts';
import { capital } from '../words.ts';
import { AttackRows, type TypedAttack } from './attack-rows.tsx';
import { Form, type Fields, type SelfProps } from './parts.tsx';

const NUMBERS = {
  st: 'ST',
  dx: 'DX',
  iq: 'IQ',
  ht: 'HT',
  will: 'Will',
  per: 'Per',
  hp: 'Full HP',
  fp: 'Full FP',
  dr: 'DR',

  move: 'Move',
  dodge: 'Dodge',
} as const;
const LISTS = ['traits', 'skills', 'spells'] as const;

const writeLevels = (levels: Levels): string =>
  Object.entries(levels)
    .map(([name, level]) => `${name} ${level}`)
    .join('\n');

/** One a line, with its level after it. A line with no level has level 1. */
function readLevels(text: string): Levels {
  const lines = text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  return Object.fromEntries(
    lines.map((line) => {
      const [, name = line, level = '1'] = /^(.*?)[\s:]+(-?\d+(?:\.\d+)?)$/.exec(line) ?? [];
      return [name, Number(level)];
    }),
  );
}

/** Everything about the picked creature. */
export function EditForm({ session, screen, self }: SelfProps): JSX.Element {
  const { sheet } = self;
  const attacks = useSignal<TypedAttack[]>(sheet.attacks);
  async function save(fields: Fields): Promise<void> {
    const edited = {
      speed: fields.text('speed') || undefined,
      attacks: attacks.value,
      god: fields.text('god') || null,
      undead: fields.text('undead') || null,
      name: fields.text('name'),
      ...Object.fromEntries(Object.keys(NUMBERS).map((key) => [key, fields.number(key)])),
      fp: fields.number('fp') ?? null,
      ...Object.fromEntries(LISTS.map((list) => [list, readLevels(fields.text(list))])),
    };
    const order = {
      do: 'edit',
      who: self.id,
      sheet: edited,
      hp: fields.number('hpNow'),
      fp: fields.number('fpNow'),
      player: fields.text('player') === 'on',
    } as const;
    if ((await session.send(order)).ok) session.dialog.value = null;
  }
  return (
    <Form class="stack" onSubmit={(fields) => void save(fields)}>
      <label>
        Name
        <input name="name" required maxLength={LIMITS.nameLength} defaultValue={sheet.name} />
      </label>
      <div class="numbers">
        {(Object.keys(NUMBERS) as (keyof typeof NUMBERS)[]).map((key) => (
          <label key={key}>
            {NUMBERS[key]}
            <input name={key} type="number" min={0} defaultValue={sheet[key] ?? ''} />
          </label>
        ))}
        <label>
          Speed
          <input name="speed" inputMode="decimal" defaultValue={sheet.speed} />
        </label>
        <label>
          {' '}
          HP now
          <input name="hpNow" type="number" defaultValue={self.hp} />
        </label>
        <label>
          FP now
          <input name="fpNow" type="number" defaultValue={self.fp ?? ''} />
        </label>
      </div>
      <p class="faint">Empty a field to have it worked out. With no FP, it never tires.</p>
      {LISTS.map((list) => (
        <label key={list}>
          {capital(list)}, one a line, with the level after the name
          <textarea name={list} rows={3} defaultValue={writeLevels(sheet[list])} />
        </label>
      ))}
      <AttackRows attacks={attacks.value} onChange={(changed) => (attacks.value = changed)} />
      <div class="fields">
        <label>
          Undead
          <select name="undead">
            <option value="">No</option>
            {UNDEAD_TYPES.map((type) => (
              <option key={type} selected={type === sheet.undead}>
                {type}
              </option>
            ))}
          </select>
        </label>
        <label>
          God, for a priest
          <input name="god" maxLength={LIMITS.nameLength} defaultValue={sheet.god ?? ''} />
        </label>
      </div>
      <label class="check">
        <input name="player" type="checkbox" defaultChecked={screen.creatures[self.id]?.player} />A player’s character
      </label>
      <button type="submit" class="primary">
        Save
      </button>
    </Form>
  );
}
