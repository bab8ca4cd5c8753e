import type { JSX } from 'preact';
import type { SheetFields } from '../../shared/gurps/sheet.ts';
import { LIMITS } from '../../shared/protocol/limits.ts';
import { NumberField } from './number-field.tsx';
import { Check } from './parts.tsx';

export type TypedAttack = NonNullable<SheetFields['attacks']>[number];

/** A sheet's attacks, to add to and change. */
export function AttackRows({
  attacks,
  onChange,
}: {
  attacks: TypedAttack[];
  onChange: (attacks: TypedAttack[]) => void;
}): JSX.Element {
  const change = (index: number, fields: Partial<TypedAttack>): void =>
    onChange(attacks.map((each, at) => (at === index ? { ...each, ...fields } : each)));
  return (
    <fieldset class="stack snug">
      <legend>Attacks</legend>
      {attacks.map(({ name, level, damage, reach, range, iron }, index) => (
        <div key={index} class="row wrap entry">
          <label class="grow">
            Attack
            <input
              required
              maxLength={LIMITS.traitNameLength}
              value={name}
              onInput={({ currentTarget }) => change(index, { name: currentTarget.value })}
            />
          </label>
          <NumberField
            label="Skill"
            value={level}
            onInput={(value) => change(index, { level: value ?? 0, parry: undefined })}
          />
          <label class="grow">
            Damage
            <input
              required
              value={damage}
              placeholder="1d+2 cutting"
              onInput={({ currentTarget }) => change(index, { damage: currentTarget.value })}
            />
          </label>
          <NumberField
            label={range === null || range === undefined ? 'Reach' : 'Range'}
            value={range ?? reach ?? undefined}
            usual={1}
            onInput={(value) =>
              change(index, range === null || range === undefined ? { reach: value } : { range: value ?? 0 })
            }
          />
          <Check
            checked={range !== null && range !== undefined}
            onChange={(ranged) => change(index, { range: ranged ? 100 : null, parry: undefined })}
          >
            Ranged
          </Check>
          <Check checked={iron ?? false} onChange={(checked) => change(index, { iron: checked })}>
            Iron
          </Check>
          <button type="button" aria-label={`Remove ${name}`} onClick={() => onChange(attacks.toSpliced(index, 1))}>
            ×
          </button>
        </div>
      ))}
      <button
        type="button"
        onClick={() => onChange([...attacks, { name: 'Sword', level: 12, damage: '1d+1 cutting', iron: true }])}
      >
        Add an attack
      </button>
    </fieldset>
  );
}
