import type { JSX } from 'preact';
import { LIMITS } from '../../shared/core/limits.ts';
import { budgetFlaws, flawsOf, pointsOf } from '../../shared/game/builder/points.ts';
import { rebuilt } from '../../shared/game/builder/skills.ts';
import {
  completeSheet,
  SCORE_NAMES,
  sheetFields,
  UNDEAD_TYPES,
  type Score,
  type SheetFields,
  type UndeadType,
} from '../../shared/gurps/sheet/sheet.ts';
import { usualBlock } from '../../shared/gurps/sheet/weapons.ts';
import { controlOf } from '../../shared/rules/limbo/holds/control.ts';
import { FEATURE_NAMES, FEATURES } from '../../shared/rules/limbo/terrain/features.ts';
import { isPriest } from '../../shared/rules/turning/state.ts';
import { useSession } from '../session/context.ts';
import { bindFields, Check, NumberField, optionsOf, Select, TextInput, type Binding } from '../ui/controls.ts';
import { describeControl, spellList } from '../ui/words.ts';
import { AttackRows } from './attack-rows.tsx';
import { BodyRows } from './body-rows.tsx';
import { Advantages, Languages, Skills, Spells } from './sheet-lists.tsx';

/** IQ is beside the name. */
const SCORES = (Object.keys(SCORE_NAMES) as Score[]).filter((key) => key !== 'iq');

interface Props {
  fields: SheetFields;
  onChange: (fields: SheetFields) => void;
}

/** What the character could hold and build in Limbo, what it costs, and what it still lacks. */
export function SheetSummary({ fields }: Omit<Props, 'onChange'>): JSX.Element {
  const { view } = useSession();
  const { limbo, pointBudget } = view.plane.rulings;
  const sheet = completeSheet(fields);
  const spells = spellList(view);
  const control = controlOf(sheet);
  const builds = FEATURE_NAMES.filter((name) => FEATURES[name].tier === control.tier);
  const budget = view.gm ? 0 : pointBudget;
  const whole = sheetFields.safeParse({ ...fields, name: 'Anyone' }).success;
  const flaws = budget > 0 && whole ? budgetFlaws(sheet, spells, budget, view.self?.sheet) : flawsOf(sheet, spells);
  return (
    <div class="summary" role="status">
      <strong>
        {pointsOf(sheet, spells)}
        {budget > 0 && ` of ${budget}`} points.
      </strong>{' '}
      {limbo && (
        <span class="good">
          {describeControl(control)}, and builds up to: {builds.slice(0, 3).join(', ')}.
        </span>
      )}{' '}
      <span class="warning">{flaws.join(' ')}</span>
    </div>
  );
}

export function UndeadChoice(binding: Binding<UndeadType | null>): JSX.Element {
  return (
    <Select
      label="Undead"
      none="Not undead"
      options={optionsOf(UNDEAD_TYPES, (type) => `Undead: ${type}`)}
      {...binding}
    />
  );
}

/** A name and an IQ, which open out into a whole sheet. */
export function SheetEditor({ fields, onChange, open }: Props & { open: boolean }): JSX.Element {
  const { view } = useSession();
  const { lorn, turning } = view.plane.rulings;
  const sheet = completeSheet(fields);
  const spells = spellList(view);
  const change = (changes: Partial<SheetFields>): void => onChange(rebuilt(fields, changes, spells));
  const field = bindFields({ ...sheet, name: fields.name }, change);
  const lists = { sheet, spells, change };
  const number = (key: Score): JSX.Element => (
    <NumberField
      key={key}
      label={SCORE_NAMES[key]}
      schema={sheetFields.shape[key]}
      keys={key === 'speed' ? 'decimal' : key === 'sm' ? 'text' : 'numeric'}
      value={fields[key] ?? undefined}
      usual={sheet[key] ?? 'none'}
      onChange={(value) => change({ [key]: value })}
    />
  );
  return (
    <>
      <div class="row">
        <label class="grow">
          Name
          <TextInput name="sheet.name" required maxLength={LIMITS.nameLength} {...field('name')} />
        </label>
        {number('iq')}
      </div>
      <details open={open}>
        <summary>The full sheet</summary>
        <div class="stack">
          <div class="numbers">{SCORES.map(number)}</div>
          <div class="row wrap">
            {lorn && (
              <Select
                label="Prices of attributes"
                options={{ standard: 'Standard prices', lorn: 'Lorn’s prices' }}
                {...field('costs')}
              />
            )}
            <Check value={sheet.fp === null} onChange={(tireless) => change({ fp: tireless ? null : undefined })}>
              Never tires
            </Check>
            {usualBlock(sheet) !== null && (
              <Check value={sheet.block === null} onChange={(none) => change({ block: none ? null : undefined })}>
                No shield to block with
              </Check>
            )}
          </div>
          <BodyRows {...lists} />
          <Advantages {...lists} />
          <Skills {...lists} />
          <Spells {...lists} />
          {lorn && <Languages {...lists} />}
          <AttackRows sheet={sheet} value={fields.attacks ?? []} onChange={(attacks) => change({ attacks })} />
          <div class="fields">
            {turning && isPriest({ sheet }) && (
              <label>
                God
                <TextInput
                  name="sheet.god"
                  maxLength={LIMITS.nameLength}
                  value={sheet.god ?? ''}
                  onChange={(text) => change({ god: text || null })}
                />
              </label>
            )}
            {view.gm && <UndeadChoice {...field('undead')} />}
          </div>
        </div>
      </details>
    </>
  );
}
