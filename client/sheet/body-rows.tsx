// The body on a sheet that is being built: its locations, their DR, and its Injury Tolerance.
import type { JSX } from 'preact';
import { useSignal } from '@preact/signals';
import { isSame, withoutUndefined } from '../../shared/core/collections.ts';
import { wholeNumber } from '../../shared/core/fields.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { capital } from '../../shared/core/words.ts';
import { DAMAGE_TYPES, type DamageType } from '../../shared/gurps/body/damage.ts';
import { bodyOf, HUMANOID, PARTS, type HitLocation } from '../../shared/gurps/body/locations.ts';
import { modifierAmount } from '../../shared/gurps/dice/free-modifier.ts';
import { armourFields, drOf } from '../../shared/gurps/sheet/armour.ts';
import {
  TOLERANCES,
  tolerancesOf,
  tolerancesOfTrait,
  toleranceTrait,
  type Tolerance,
} from '../../shared/gurps/sheet/tolerance.ts';
import { Button } from '../ui/buttons.tsx';
import { bind, Check, optionsOf, Select, TextInput, type Binding } from '../ui/inputs.tsx';
import { NumberField } from '../ui/number-field.tsx';
import type { ListProps } from './sheet-lists.tsx';

const DR = armourFields.shape.dr.optional();
const DIFFERENCE = wholeNumber(-LIMITS.points, LIMITS.points).optional();
const ROLL = wholeNumber(3, 18).optional();
const KINDS = [...PARTS, 'wing', 'tail', 'fin', 'other'];

/** The same entries, with one of them changed or gone. */
const setting = <T,>(entries: Record<string, T>, key: string, value: T | undefined): Record<string, T> =>
  withoutUndefined({ ...entries, [key]: value }) as Record<string, T>;

function Tolerances({ sheet: { traits }, change }: ListProps): JSX.Element {
  const has = tolerancesOf(traits);
  function set(kind: Tolerance, on: boolean): void {
    // One trait may name several kinds, and the others stay.
    const named = Object.keys(traits).filter((trait) => tolerancesOfTrait(trait).includes(kind));
    const kinds = on ? [kind] : named.flatMap(tolerancesOfTrait).filter((each) => each !== kind);
    const others = Object.entries(traits).filter(([trait]) => !named.includes(trait));
    change({ traits: Object.fromEntries([...others, ...kinds.map((each) => [toleranceTrait(each), 1])]) });
  }
  return (
    <fieldset class="row wrap">
      <legend>Injury Tolerance</legend>
      {TOLERANCES.map((kind) => (
        <Check key={kind} value={has.has(kind)} onChange={(on) => set(kind, on)}>
          {kind}
        </Check>
      ))}
    </fieldset>
  );
}

function ArmourByType({ sheet, change }: ListProps): JSX.Element {
  const { drAgainst, drAgainstAt } = sheet;
  const location = useSignal<string | null>(null);
  const where = location.value;
  const types = (where === null ? undefined : drAgainstAt[where]) ?? drAgainst;
  function set(type: DamageType, difference: number | undefined): void {
    const next = setting(types, type, difference);
    if (where === null) change({ drAgainst: next });
    else change({ drAgainstAt: setting(drAgainstAt, where, isSame(next, drAgainst) ? undefined : next) });
  }
  return (
    <fieldset class="stack snug">
      <legend>Added to DR against a type of damage</legend>
      <Select
        label="Where it counts"
        none="All over"
        options={optionsOf(
          bodyOf(sheet).map(({ name }) => name),
          (name) => `On the ${name}${Object.hasOwn(drAgainstAt, name) ? ', which differs' : ''}`,
        )}
        {...bind(location)}
      />
      <div key={where} class="numbers">
        {DAMAGE_TYPES.map((type) => (
          <NumberField
            key={type}
            label={capital(type)}
            schema={DIFFERENCE}
            keys="text"
            usual="±0"
            value={types[type]}
            onChange={(value) => set(type, value)}
          />
        ))}
      </div>
    </fieldset>
  );
}

function Locations({ value: body, onChange }: Binding<HitLocation[]>): JSX.Element {
  return (
    <>
      {body.map((location, index) => {
        const { name, id, penalty, rolls } = location;
        const change = (fields: Partial<HitLocation>): unknown =>
          onChange(body.with(index, { ...location, ...fields }));
        return (
          <div key={`${index} of ${body.length}`} class="row wrap entry">
            <label class="grow">
              Location
              <TextInput
                required
                maxLength={LIMITS.nameLength}
                value={name}
                onChange={(text) => change({ name: text.toLowerCase() })}
              />
            </label>
            <Select
              label={`The ${name} is wounded as`}
              options={optionsOf([...new Set([...KINDS, id])], (kind) => `As ${kind}`)}
              value={id}
              onChange={(kind) => change({ id: kind })}
            />
            <NumberField
              label="To hit"
              schema={modifierAmount}
              keys="text"
              value={penalty}
              onChange={(value = 0) => change({ penalty: value })}
            />
            <NumberField
              label="Roll from"
              schema={ROLL}
              value={rolls?.[0]}
              onChange={(least) => change({ rolls: least ? [least, Math.max(least, rolls?.[1] ?? 0)] : null })}
            />
            {rolls && (
              <NumberField
                label="To"
                schema={wholeNumber(rolls[0], 18)}
                value={rolls[1]}
                onChange={(most = 18) => change({ rolls: [rolls[0], most] })}
              />
            )}
            <Button
              aria-label={`Remove the ${name}`}
              disabled={body.length === 1}
              run={() => onChange(body.toSpliced(index, 1))}
            >
              ×
            </Button>
          </div>
        );
      })}
      <Button
        disabled={body.length >= LIMITS.locations}
        run={() =>
          onChange([
            ...body,
            { name: body.some(({ name }) => name === 'tail') ? '' : 'tail', id: 'tail', penalty: -3, rolls: null },
          ])
        }
      >
        Add a location
      </Button>
    </>
  );
}

export function BodyRows(props: ListProps): JSX.Element {
  const { sheet, change } = props;
  const { body, drAt } = sheet;
  return (
    <details>
      <summary>Body, armour and Injury Tolerance</summary>
      <div class="stack">
        <fieldset>
          <legend>DR by location</legend>
          <div class="numbers">
            {bodyOf(sheet).map((location) => (
              <NumberField
                key={location.name}
                label={capital(location.name)}
                schema={DR}
                usual={drOf({ ...sheet, drAt: setting(drAt, location.name, undefined) }, location)}
                value={Object.hasOwn(drAt, location.name) ? drAt[location.name] : undefined}
                onChange={(dr) => change({ drAt: setting(drAt, location.name, dr) })}
              />
            ))}
          </div>
        </fieldset>
        <ArmourByType {...props} />
        <Tolerances {...props} />
        <Check value={body !== null} onChange={(own) => change({ body: own ? HUMANOID : null })}>
          A body that is not a human’s
        </Check>
        {body && <Locations value={body} onChange={(next) => change({ body: next })} />}
      </div>
    </details>
  );
}
