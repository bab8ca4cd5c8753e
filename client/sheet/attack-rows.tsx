import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { LIMITS } from '../../shared/core/limits.ts';
import { relevelled } from '../../shared/game/builder/skills.ts';
import { parseDamage } from '../../shared/gurps/body/damage.ts';
import type { Sheet } from '../../shared/gurps/sheet/sheet.ts';
import { attackFields, completeAttack, defenceFrom, type AttackFields } from '../../shared/gurps/sheet/weapons.ts';
import { bindFields, Button, Check, NumberField, TextInput, type Binding } from '../ui/controls.ts';

const RANGE = attackFields.shape.range.unwrap().unwrap();

interface RowProps {
  sheet: Sheet;
  index: number;
  attack: AttackFields;
  /** Null removes it. */
  onChange: (attack: AttackFields | null) => void;
}

function AttackRow({ sheet, index, attack, onChange }: RowProps): JSX.Element {
  const whole = completeAttack(attack, sheet);
  const { name, level, damage, range, parry } = whole;
  const change = (fields: Partial<AttackFields>): void => onChange({ ...attack, ...fields });
  const field = bindFields(whole, change);
  const parsed = damage === null ? null : parseDamage(damage);
  const mistake = typeof parsed === 'string' ? parsed : '';
  const figure = (
    key: 'halfDamage' | 'accuracy' | 'shots' | 'reload' | 'bulk',
    label: string,
    usual: number | string,
  ): JSX.Element => (
    <NumberField
      label={label}
      schema={attackFields.shape[key]}
      keys={key === 'bulk' ? 'text' : 'numeric'}
      usual={usual}
      {...bindFields(attack, change)(key)}
    />
  );
  // A weapon's own bonus to Parry comes back when the box is ticked again.
  const bonus = useRef(0);
  function setParries(parries: boolean): void {
    const usual = defenceFrom(level, sheet);
    if (parry !== null) bonus.current = parry - usual;
    change({ parry: parries ? usual + bonus.current : null });
  }
  return (
    <div class="row wrap entry">
      <label class="grow">
        Attack
        <TextInput
          name={`sheet.attacks.${index}.name`}
          required
          maxLength={LIMITS.traitNameLength}
          {...field('name')}
        />
      </label>
      <NumberField
        label="Skill"
        schema={attackFields.shape.level}
        value={level}
        onChange={(value = level) => onChange(relevelled(attack, value, sheet))}
      />
      <label class="grow">
        Damage
        <TextInput
          mistake={mistake}
          aria-invalid={mistake !== ''}
          placeholder="The GM judges it"
          value={damage ?? ''}
          onChange={(text) => change({ damage: text || null })}
        />
      </label>
      {range === null ? (
        <NumberField
          key="reach"
          label="Reach"
          schema={attackFields.shape.reach}
          value={attack.reach ?? undefined}
          usual={1}
          onChange={(reach) => change({ reach })}
        />
      ) : (
        <NumberField
          key="range"
          label="Range"
          schema={RANGE}
          value={range}
          onChange={(value) => change({ range: value })}
        />
      )}
      {range !== null && (
        <>
          {figure('halfDamage', '½ damage', 'none')}
          {figure('accuracy', 'Acc', 0)}
          {figure('shots', 'Shots', 1)}
          {figure('reload', 'Reload, s', 0)}
          {figure('bulk', 'Bulk', 0)}
          <label class="grow">
            Ammunition
            <TextInput
              name={`sheet.attacks.${index}.ammunition`}
              maxLength={LIMITS.nameLength}
              placeholder="None"
              value={attack.ammunition ?? ''}
              onChange={(text) => change({ ammunition: text || undefined })}
            />
          </label>
        </>
      )}
      <label class="grow">
        Note for the GM
        <TextInput
          name={`sheet.attacks.${index}.note`}
          maxLength={LIMITS.traitNameLength}
          value={attack.note ?? ''}
          onChange={(text) => change({ note: text || undefined })}
        />
      </label>
      <Check value={range !== null} onChange={(ranged) => change({ range: ranged ? 100 : null })}>
        Ranged
      </Check>
      {range === null && (
        <Check value={parry !== null} onChange={setParries}>
          Parry {parry}
        </Check>
      )}
      {parry !== null && <Check {...field('fencing')}>Fencing</Check>}
      {parry !== null && (
        <Check value={attack.unbalanced ?? false} onChange={(unbalanced) => change({ unbalanced })}>
          Unbalanced
        </Check>
      )}
      <Check {...field('iron')}>Iron</Check>
      <Button aria-label={`Remove ${name}`} run={() => onChange(null)}>
        ×
      </Button>
    </div>
  );
}

/** A sheet's attacks, to add to and change. */
export function AttackRows({
  sheet,
  value: attacks,
  onChange,
}: Binding<AttackFields[]> & { sheet: Sheet }): JSX.Element {
  return (
    <fieldset class="stack snug">
      <legend>Attacks</legend>
      {attacks.map((attack, index) => (
        <AttackRow
          // A row that moves up must not inherit what was being typed in the one that it replaces.
          key={`${index} of ${attacks.length}`}
          sheet={sheet}
          index={index}
          attack={attack}
          onChange={(next) => onChange(next ? attacks.with(index, next) : attacks.toSpliced(index, 1))}
        />
      ))}
      <Button run={() => onChange([...attacks, { name: 'Sword', level: 12, damage: '1d+1 cutting', iron: true }])}>
        Add an attack
      </Button>
    </fieldset>
  );
}
