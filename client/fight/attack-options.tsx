import type { JSX } from 'preact';
import { useSignal } from '@preact/signals';
import { isSame, withoutUndefined } from '../../shared/core/collections.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { damageOf, type DamageType } from '../../shared/gurps/body/damage.ts';
import { canStrike, locationNamed, RANDOM, type HasBody } from '../../shared/gurps/body/locations.ts';
import { STYLE_RULES, STYLES, tacticFields, type Style, type Tactics } from '../../shared/gurps/combat/styles.ts';
import { modifierAmount } from '../../shared/gurps/dice/free-modifier.ts';
import type { Attack } from '../../shared/gurps/sheet/weapons.ts';
import type { PageView } from '../../shared/protocol/messages.ts';
import { useSession } from '../session/context.ts';
import { usePreviews } from '../session/previews.ts';
import { amountOf, ModifierChoice, modifierOf, withPressed } from '../sheet/modifier-choice.tsx';
import { Button } from '../ui/buttons.tsx';
import { describeOdds, ForecastNotes, refusalOf } from '../ui/forecast.tsx';
import { Form } from '../ui/form.tsx';
import { bind, bindFields, Check, optionsOf, Select, TextInput } from '../ui/inputs.tsx';
import { NumberField } from '../ui/number-field.tsx';
import { BodyFigure } from './body-figure.tsx';
import { PLAIN, rememberedOptions, type AttackChoices } from './remembered-options.ts';
import { TargetAndWeapon } from './target-and-weapon.tsx';
import { aimOf, targetOptions, weaponInHand } from './targets.ts';

const STYLE_LABELS: Record<Style, string> = {
  normal: 'Plain attack',
  'all-out': 'All-Out: Determined',
  'all-out strong': 'All-Out: Strong',
  'all-out double': 'All-Out: Double',
  'all-out feint': 'All-Out: Feint',
  'rapid strike': 'Rapid Strike',
  'move and attack': 'Move and Attack',
  wild: 'Wild Swing',
};

const DECEPTIONS = [1, 2, 3];

/** Those of the choices that this weapon, this target and this table allow. The rest are kept for another time. */
function tacticsFor(
  { plane }: PageView,
  chosen: AttackChoices,
  weapon: Attack,
  body: HasBody,
  type?: DamageType,
): Tactics {
  const { style = 'normal', location = '', deceptive } = chosen;
  const melee = weapon.range === null;
  const part = locationNamed(body, location);
  const isOpen = plane.rulings.hitLocations && (location === RANDOM || (part && (!type || canStrike(part, type))));
  return {
    with: weapon.name,
    style: melee || !STYLE_RULES[style].meleeOnly ? style : 'normal',
    location: isOpen ? (part?.name ?? RANDOM) : undefined,
    deceptive: melee ? deceptive : undefined,
  };
}

function Options({ weapon }: { weapon: Attack }): JSX.Element {
  const session = useSession();
  const { view, viewAt, self, choices, send, closeDialog } = session;
  const [chosen, remember] = rememberedOptions(session);
  const change = (fields: Partial<AttackChoices>): void => remember({ ...chosen, ...fields });
  const field = bindFields(chosen, change);
  const modifier = useSignal(modifierOf(chosen.modifier));
  const second = useSignal<string | null>(null);
  const { targets, target } = aimOf(choices, viewAt);
  const body = { body: view.creatures[target?.id ?? '']?.body ?? null };
  const type = weapon.damage === null ? undefined : damageOf(weapon.damage).type;
  const tactics = tacticsFor(view, chosen, weapon, body, type);
  const { style = 'normal' } = tactics;
  const { twice } = STYLE_RULES[style];
  const melee = weapon.range === null;
  const command = {
    do: 'attack',
    target: target?.id ?? self.id,
    ...tactics,
    second: (twice && second.value) || undefined,
    modifier: chosen.modifier,
    reason: chosen.reason?.trim() || undefined,
    extraDamage: chosen.extraDamage,
  } as const;
  const [preview] = usePreviews(command);

  async function attack(): Promise<void> {
    // The defence that it may call for is asked where the dialog lies.
    closeDialog();
    await send(command);
  }

  function reset(): void {
    remember(PLAIN);
    modifier.value = withPressed(modifier.value, 0);
  }

  return (
    <Form class="attack-options" onSubmit={attack}>
      <div class="choices-of-attack">
        <div class="aiming">
          {view.plane.rulings.hitLocations && (
            <BodyFigure target={body} type={type} {...field('location')} value={tactics.location} />
          )}
          <div class="stack snug">
            <TargetAndWeapon />
            <Select
              label="Maneuver"
              options={optionsOf(
                STYLES.filter((each) => melee || !STYLE_RULES[each].meleeOnly),
                (each) => STYLE_LABELS[each],
              )}
              value={style}
              onChange={(next) => change({ style: next })}
            />
            {twice && (
              <Select
                label="Second blow"
                none="Both at this target"
                options={targetOptions(
                  targets.filter((each) => each !== target),
                  'Then ',
                )}
                {...bind(second)}
              />
            )}
            {melee && (
              <div class="deceptions" role="group" aria-label="Deceptive Attack">
                <small class="faint">Deceptive: off the defence</small>
                {DECEPTIONS.map((level) => (
                  <Button
                    key={level}
                    aria-label={`Deceptive −${level}`}
                    aria-pressed={level === chosen.deceptive}
                    run={() => change({ deceptive: level === chosen.deceptive ? undefined : level })}
                  >
                    −{level}
                  </Button>
                ))}
              </div>
            )}
          </div>
        </div>
        <ModifierChoice
          value={modifier.value}
          onChange={(next) => {
            modifier.value = next;
            change({ modifier: amountOf(next) });
          }}
        />
        <details>
          <summary>A reason, extra damage, standing orders</summary>
          <div class="row wrap entry">
            <label class="grow">
              Reason for the modifier
              <TextInput
                maxLength={LIMITS.nameLength}
                value={chosen.reason ?? ''}
                onChange={(reason) => change({ reason: reason || undefined })}
              />
            </label>
            <NumberField
              label="Extra damage"
              schema={modifierAmount.optional()}
              keys="text"
              usual={0}
              {...field('extraDamage')}
            />
            {melee && (
              <NumberField label="Deceptive" schema={tacticFields.shape.deceptive} usual={0} {...field('deceptive')} />
            )}
          </div>
          <Check
            value={isSame(self.orders.tactics, withoutUndefined(tactics))}
            onChange={(uses) => send({ do: 'orders', tactics: uses ? tactics : null })}
          >
            Attack this way by standing orders
          </Check>
        </details>
      </div>
      <div class="verdict" role="status">
        <ForecastNotes preview={preview} />
      </div>
      <div class="row stretch">
        <Button run={reset}>Reset</Button>
        <button type="submit" class="primary grow" disabled={refusalOf(view, preview) !== undefined}>
          Attack {describeOdds(preview)}
        </button>
      </div>
    </Form>
  );
}

export function AttackOptions(): JSX.Element | null {
  const session = useSession();
  const weapon = session.view.self && weaponInHand(session);
  return weapon ? <Options weapon={weapon} /> : null;
}
