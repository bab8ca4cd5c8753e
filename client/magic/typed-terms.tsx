// What a caster says of a spell that is only on the sheet.
import type { JSX } from 'preact';
import { wholeNumber } from '../../shared/core/fields.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { EFFECT_HELP } from '../../shared/rules/lorn/effects.ts';
import {
  effectOf,
  figuresOf,
  termsOf,
  typedSpellFields,
  type TypedSpell,
} from '../../shared/rules/lorn/sheet-spells.ts';
import { LONGEST_SPELL_SECONDS } from '../../shared/rules/lorn/spells.ts';
import { useSession } from '../session/context.ts';
import { bindFields, Select, TextInput, type Binding, type Options } from '../ui/inputs.tsx';
import { NumberField } from '../ui/number-field.tsx';

const EFFECTS: Options<string> = [
  ['', 'The GM judges it'],
  ['harm 1d burning', 'Damage, resisted by Will'],
  ['missile 1d burning', 'A missile'],
  ['heal 2', 'Healing'],
  ['refresh 2', 'Restores FP'],
  ['armour 1', 'A bonus to DR'],
  ['guard 1', 'A bonus to defences'],
  ['haste 1', 'A bonus to Move'],
  ['stun', 'Stuns'],
  ['sleep', 'Puts to sleep'],
  ['conjure fire 2', 'Fills an area'],
];

const verbOf = (effect: string): string => effect.trim().toLowerCase().split(/[\s;]/)[0] ?? '';

const SECONDS = wholeNumber(1, LONGEST_SPELL_SECONDS).optional();

export function TypedTerms({ spell, value: typed, onChange }: Binding<TypedSpell> & { spell: string }): JSX.Element {
  const { sheet } = useSession().self;
  const terms = termsOf(sheet, spell);
  const figures = figuresOf(terms, typed.cost);
  const field = bindFields(typed, (fields) => onChange({ ...typed, ...fields }));
  const { effect = effectOf(sheet, spell) } = typed;
  const setEffect = field('effect').onChange;
  const usual = EFFECTS.find(([example]) => verbOf(example) === verbOf(effect))?.[0];
  const lasts = figures.duration !== null || /armou?r|guard|haste|conjure/.test(effect) || usual === undefined;
  return (
    <>
      <div class="numbers">
        <NumberField label="Cost" schema={typedSpellFields.cost} usual={figures.cost ?? '?'} {...field('cost')} />
        {figures.time === undefined && <NumberField label="Time, s" schema={SECONDS} usual="?" {...field('seconds')} />}
        {lasts && (
          <NumberField
            label="Lasts, s"
            schema={typedSpellFields.duration}
            usual={figures.duration ?? '?'}
            {...field('duration')}
          />
        )}
        {lasts && figures.maintain !== null && (
          <NumberField
            label="To maintain"
            schema={typedSpellFields.maintain}
            usual={figures.maintain ?? '?'}
            {...field('maintain')}
          />
        )}
      </div>
      <div class="row">
        <Select
          label="Kind of effect"
          none={usual === undefined && 'Another effect'}
          options={EFFECTS}
          value={usual ?? null}
          onChange={(example) => setEffect(example ?? effect)}
        />
        {(effect !== '' || typed.effect !== undefined) && (
          <TextInput
            class="grow"
            aria-label="Effect"
            title={EFFECT_HELP}
            autocapitalize="off"
            maxLength={LIMITS.traitNameLength}
            value={effect}
            onChange={setEffect}
          />
        )}
      </div>
    </>
  );
}
