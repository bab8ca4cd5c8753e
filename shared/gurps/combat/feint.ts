// B13: a feint, as a Quick Contest whose margin comes off the foe's defences.
import { creatureId } from '../../core/fields.ts';
import { creatureCommand } from '../command.ts';
import type { PromptDefinition, RuleContext, RuleQueries } from '../context.ts';
import { attributeModifiers, senseless, type Creature } from '../creature.ts';
import { defineSuccessRoll, rollSuccess } from '../dice/deferred-rolls.ts';
import { freeModifier, modifierFields, type ModifierFields } from '../dice/free-modifier.ts';
import { checkTarget, forecastOf, succeeded, type SuccessRoll, type Test } from '../dice/roll.ts';
import { cue, line, markImportant, record } from '../record.ts';
import { accepted, refusalIn, refuse, type Refusal } from '../refusal.ts';
import { attackName, attacksNamed, shieldSkill, type Attack } from '../sheet/weapons.ts';
import type { BaseWorld } from '../world.ts';
import { approaches, engage, evaluation, firstPlan, type Approach } from './approach.ts';
import { anywayField, checkAble, checkDistraction } from './seconds.ts';
import { strikeIfAble, type PlannedStrike } from './strike.ts';

export const feintTest = (
  by: Creature,
  weapon: Attack,
  { target, modifiers }: Approach,
  free: ModifierFields,
): Test => ({
  by,
  label: weapon.name,
  base: weapon.level,
  modifiers: [...modifiers, evaluation(by, target), freeModifier(free)],
});

/** The best of its melee skills, its Shield and its DX. */
function readingTest(by: Creature): Test {
  const { sheet } = by;
  const skills = [
    { label: 'DX', base: sheet.dx },
    { label: 'Shield', base: shieldSkill(sheet) ?? 0 },
    ...sheet.attacks.filter(({ range }) => range === null).map(({ name, level }) => ({ label: name, base: level })),
  ];
  const best = skills.reduce((most, each) => (each.base > most.base ? each : most));
  return { by, ...best, modifiers: attributeModifiers(by, 'DX', true) };
}

const penaltyFrom = (feinting: SuccessRoll, reading: SuccessRoll): number =>
  succeeded(feinting) ? Math.max(0, feinting.test.margin - (succeeded(reading) ? reading.test.margin : 0)) : 0;

const FEINT = defineSuccessRoll({
  id: 'feint',
  label: 'a feint',
  isPoor: ([feinting, reading], index) =>
    Boolean(feinting && reading && penaltyFrom(feinting, reading) > 0) === (index === 1),
  resolve(context, { next }: { next?: PlannedStrike }, roll, reading: SuccessRoll) {
    const { by } = roll;
    const foe = reading.by;
    const penalty = penaltyFrom(roll, reading);
    // With a roll of their own to go by, players could work the skill of the GM's creature out from it.
    const amount = by.player && foe.player ? `: -${penalty} to defend` : { gmOnly: `: -${penalty} to defend` };
    const outcome =
      penalty > 0
        ? line`${by} feints, and ${foe} falls for it${amount}.`
        : line`${by} feints, but ${foe} is not fooled.`;
    record(context, 'B13', outcome, [roll, reading]);
    cue(context, 'attack');
    markImportant(context, foe);
    // One that an attack follows at once is spent on that.
    if (penalty > 0) by.feint = { target: foe.id, penalty, fresh: !next && by.turn !== null };
    if (next) strikeIfAble(context, by, next);
  },
});

export const rollFeint = (context: RuleContext, test: Test, foe: Creature, next?: PlannedStrike): void =>
  rollSuccess(context, FEINT, next ? { next } : {}, [test, readingTest(foe)]);

type FeintTerms = ModifierFields & { target: string; with?: string };

function planFeint(queries: RuleQueries, by: Creature, terms: FeintTerms): (Approach & { test: Test }) | Refusal {
  const approach = approaches(queries, by, { target: terms.target, style: 'normal' });
  const weapons = attacksNamed(by.sheet, terms.with).filter(({ range }) => range === null);
  function planFor(weapon: Attack): (Approach & { test: Test }) | Refusal {
    const way = approach(weapon);
    if ('reason' in way) return way;
    const test = feintTest(by, weapon, way, terms);
    const unmoved = senseless(way.target);
    if (unmoved) return refuse(`${way.target.sheet.name} is ${unmoved}, and cannot be fooled.`);
    return checkTarget(test) ?? { ...way, test };
  }
  return firstPlan(by, weapons, planFor, 'no such melee attack to feint with');
}

export const feint = creatureCommand({
  about: 'Feints at a target, to lower its defences against the next turn’s attacks.',
  fields: { target: creatureId, with: attackName.optional(), ...modifierFields, ...anywayField },
  check: (_world: BaseWorld, terms, by, queries) =>
    checkAble(by) ?? refusalIn(planFeint(queries, by, terms)) ?? checkDistraction(queries, by, terms.anyway),
  forecast(queries, terms, by) {
    const plan = planFeint(queries, by, terms);
    // The odds would tell the other's skill.
    return 'reason' in plan ? undefined : { ...forecastOf(plan.test), odds: undefined };
  },
  run(context, terms, by) {
    const plan = accepted(planFeint(context, by, terms));
    if (engage(context, by, plan)) rollFeint(context, plan.test, plan.target);
  },
});

export const feintPrompts: PromptDefinition[] = [FEINT];
