// B9, B13: choosing an attack, and what it is rolled against.
import { z } from 'zod';
import { withoutUndefined } from '../../core/collections.ts';
import { creatureId } from '../../core/fields.ts';
import { counts } from '../../core/log.ts';
import { distance } from '../../space/vector.ts';
import { damageOf, describeDamage, type Damage } from '../body/damage.ts';
import { locationNamed } from '../body/locations.ts';
import { creatureCommand } from '../command.ts';
import type { RuleContext, RuleQueries } from '../context.ts';
import type { Creature } from '../creature.ts';
import { freeModifier, modifierAmount, modifierFields, type ModifierFields } from '../dice/free-modifier.ts';
import { asRolled, checkTarget, forecastOf, targetOf, withoutRoller, type Test } from '../dice/roll.ts';
import { SLACK_YD } from '../movement/walking.ts';
import { accepted, refusalIn, refuse, type Forecast, type Refusal } from '../refusal.ts';
import { attacksNamed, describeHarm, type Attack } from '../sheet/weapons.ts';
import { creatureById, positionOf, type BaseWorld } from '../world.ts';
import { approaches, engage, evaluation, firstPlan, provoke, reachOf, sizeOf, type Approach } from './approach.ts';
import { checkLocation, ironOf } from './blow.ts';
import { feintTest, rollFeint } from './feint.ts';
import { checkLoaded, spendShot } from './reloading.ts';
import { anywayField, checkAble, checkDistraction } from './seconds.ts';
import { strike, type PlannedStrike } from './strike.ts';
import { bonusFrom, turnsSpentOn } from './study.ts';
import { STYLE_RULES, tacticFields, type Style, type Tactics } from './styles.ts';

/** The most that an attack made at a run is rolled against. */
const RUNNING_SKILL = 9;
const LEAST_DECEPTIVE_SKILL = 10;

const commandFields = z.strictObject({
  target: creatureId,
  ...tacticFields.shape,
  second: creatureId.optional().describe('the target of the second of two attacks, if another'),
  extraDamage: modifierAmount.optional(),
  ...modifierFields,
  ...anywayField,
});

type AttackTerms = Tactics & ModifierFields & { target: string; second?: string; extraDamage?: number };

interface Swing extends Approach {
  weapon: Attack;
  style: Style;
  strike: PlannedStrike;
  /** With which an All-Out Attack opens. */
  feint?: Test;
}

const aimBonus = (by: Creature, { name: weapon }: Attack, { id: target }: Creature): number =>
  by.study && turnsSpentOn(by, { kind: 'aim', target, weapon }) > 0 ? bonusFrom(by, by.study) : 0;

/** `test` is what it would be rolled against in the plain style. */
function styleBonus(style: Style, weapon: Attack, test: Test): number {
  const { bonus = 0, moves } = STYLE_RULES[style];
  if (weapon.range !== null && style === 'all-out') return 1;
  if (weapon.range !== null && style === 'move and attack') return Math.min(-2, weapon.bulk ?? 0);
  return moves === 'all' ? Math.min(bonus, RUNNING_SKILL - targetOf(asRolled(test))) : bonus;
}

function damageDealt(weapon: Attack, { style, extraDamage = 0 }: AttackTerms): Damage | null {
  if (weapon.damage === null) return null;
  const damage = damageOf(weapon.damage);
  const strong = style === 'all-out strong' ? Math.max(2, damage.dice) : 0;
  return { ...damage, adds: damage.adds + strong + extraDamage };
}

/** One blow or shot. `studied` says that Aim or Evaluate counts toward it. */
function strikeWith(
  queries: RuleQueries,
  by: Creature,
  weapon: Attack,
  terms: AttackTerms,
  { target, from, modifiers }: Approach,
  studied: boolean,
): PlannedStrike | Refusal {
  const { world } = queries;
  const { style = 'normal', location, deceptive = 0 } = terms;
  const { label, meleeOnly, moves } = STYLE_RULES[style];
  const ranged = weapon.range !== null;
  const damage = damageDealt(weapon, terms);
  if (ranged && (meleeOnly || deceptive > 0))
    return refuse(`${meleeOnly ? label : 'Deceptive Attack'} is for melee only.`);
  const fault =
    checkLocation(world, target, location, damage?.type) ??
    checkLoaded(by, weapon) ??
    (ranged ? queries.forbids(by, { kind: 'shoot', weapon }) : undefined);
  if (fault) return fault;

  const part = locationNamed(target.sheet, location ?? '');
  const aim = { reason: 'Aim', amount: moves === 'all' ? 0 : aimBonus(by, weapon, target) };
  const test: Test = {
    by,
    label: weapon.name,
    base: weapon.level,
    modifiers: [
      ...modifiers,
      sizeOf(target),
      ...(studied ? [ranged ? aim : evaluation(by, target)] : []),
      { reason: part?.name ?? '', amount: part?.penalty ?? 0 },
      { reason: 'Deceptive Attack', amount: -2 * deceptive },
      freeModifier(terms),
    ].filter(counts),
  };
  test.modifiers.push({ reason: label, amount: styleBonus(style, weapon, test) });
  const skill = targetOf(asRolled(test));
  if (deceptive > 0 && skill < LEAST_DECEPTIVE_SKILL)
    return refuse(
      `A Deceptive Attack needs a skill of ${LEAST_DECEPTIVE_SKILL} or more, and this would be at ${skill}.`,
    );

  const awayYd = distance(from, positionOf(world, target));
  return (
    checkTarget(test) ??
    withoutUndefined({
      test: withoutRoller(test),
      target: target.id,
      kind: ranged ? 'ranged' : 'melee',
      what: weapon.name,
      damage,
      note: weapon.note,
      location: part?.name ?? location,
      halved: awayYd > (weapon.halfDamage ?? Infinity) - SLACK_YD,
      deceptive,
      iron: weapon.iron && damage ? ironOf(damage, ranged) : null,
      withinYd: ranged ? undefined : reachOf(weapon) + 2 * SLACK_YD,
    })
  );
}

/** The second of two blows, from where the first is struck. */
function secondStrike(
  queries: RuleQueries,
  by: Creature,
  weapon: Attack,
  terms: AttackTerms,
  first: Approach,
): PlannedStrike | Refusal {
  const { second = terms.target, style = 'normal' } = terms;
  if (second === terms.target) return strikeWith(queries, by, weapon, terms, first, false);
  const way = approaches(queries, by, { target: second, style })(weapon);
  if ('reason' in way) return way;
  return distance(first.from, positionOf(queries.world, way.target)) > reachOf(weapon) + SLACK_YD
    ? refuse(`${way.target.sheet.name} is out of reach from where the first blow is struck.`)
    : strikeWith(queries, by, weapon, terms, way, false);
}

function swingWith(
  queries: RuleQueries,
  by: Creature,
  weapon: Attack,
  terms: AttackTerms,
  way: Approach | Refusal,
): Swing | Refusal {
  if ('reason' in way) return way;
  const { style = 'normal' } = terms;
  const feint = style === 'all-out feint' ? feintTest(by, weapon, way, terms) : undefined;
  const first = strikeWith(queries, by, weapon, terms, way, !feint);
  if ('reason' in first) return first;
  const next = STYLE_RULES[style].twice && secondStrike(queries, by, weapon, terms, way);
  if (next && 'reason' in next) return next;
  return { ...way, weapon, style, feint, strike: next ? { ...first, next } : first };
}

export function planAttack(queries: RuleQueries, by: Creature, terms: AttackTerms): Swing | Refusal {
  const { style = 'normal', second } = terms;
  if (second && !STYLE_RULES[style].twice) return refuse('Only a Double attack or a Rapid Strike has a second target.');
  const approach = approaches(queries, by, { target: terms.target, style });
  const isAimed = ({ name }: Attack): boolean => name === by.study?.weapon;
  // One that the GM would have to judge is made only on purpose.
  const weapons = attacksNamed(by.sheet, terms.with)
    .filter((weapon) => weapon.damage !== null || terms.with !== undefined || isAimed(weapon))
    .toSorted((a, b) => Number(isAimed(b)) - Number(isAimed(a)));
  return firstPlan(by, weapons, (weapon) => swingWith(queries, by, weapon, terms, approach(weapon)));
}

export function runAttack(context: RuleContext, by: Creature, swing: Swing): void {
  const { weapon, style, feint } = swing;
  if (!engage(context, by, swing)) return;
  if (swing.strike.next) provoke(context, by, creatureById(context.world, swing.strike.next.target));
  by.stance = STYLE_RULES[style].stance ?? by.stance;
  if (weapon.unbalanced) by.swung = weapon.name;
  spendShot(by, weapon);
  if (weapon.range !== null) context.emit({ kind: 'shot', creature: by, weapon });
  if (feint) rollFeint(context, feint, swing.target, swing.strike);
  else strike(context, by, swing.strike);
}

function forecastSwing(by: Creature, { weapon, strike: { test, damage, halved, deceptive, next } }: Swing): Forecast {
  const notes = [
    describeHarm({ ...weapon, damage: damage && describeDamage(damage) }),
    halved && 'halved at this range',
    next && 'twice',
    deceptive && `-${deceptive} to the defence`,
  ];
  return forecastOf({ ...test, by }, ...notes.filter((note) => typeof note === 'string'));
}

export const attack = creatureCommand({
  about: 'Attacks a target, by default with the first attack that can be made.',
  fields: commandFields.shape,
  check: (_world: BaseWorld, terms, by, queries) =>
    checkAble(by) ?? refusalIn(planAttack(queries, by, terms)) ?? checkDistraction(queries, by, terms.anyway),
  forecast(queries, terms, by) {
    const swing = planAttack(queries, by, terms);
    return 'reason' in swing ? undefined : forecastSwing(by, swing);
  },
  run: (context, terms, by) => runAttack(context, by, accepted(planAttack(context, by, terms))),
});
