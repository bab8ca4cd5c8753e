// B9: attack roll, defence roll, damage.
import { z } from 'zod';
import { creatureId, oneOf, tagged } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import { damageOf, describeDamage, pierces, type Damage } from '../body/damage.ts';
import { absorb } from '../body/injury.ts';
import { creatureCommand } from '../command.ts';
import type { Iron, PromptDefinition, RuleContext, RuleQueries } from '../context.ts';
import { is, senseless, type Creature } from '../creature.ts';
import { defineDiceRoll, defineSuccessRoll, rollSuccess } from '../dice/deferred-rolls.ts';
import { checkTarget, forecastOf, succeeded, targetOf, type Test } from '../dice/roll.ts';
import { cue, line, markImportant, record, type Roll } from '../record.ts';
import { accepted, refusalIn, refuse, type Refusal } from '../refusal.ts';
import { foldName } from '../sheet/traits.ts';
import { attacksOf, type Attack } from '../sheet/weapons.ts';
import { creatureById, type BaseWorld } from '../world.ts';
import { approaches, engage, STYLES, type Approach, type Style } from './approach.ts';
import { defenceTest } from './defence.ts';
import { defineDefence } from './defending.ts';
import { anywayField, checkAble, checkDistraction } from './seconds.ts';
import type { Defence, Threat } from './threat.ts';

const WILD_SKILL = 9;

/** An attack on its way. */
interface PendingAttack {
  threat: Threat;
  target: string;
  damage: Damage;
  iron: Iron | null;
}

function wound(context: RuleContext, { target: id, threat, damage, iron }: PendingAttack, rolls: Roll[]): void {
  const target = context.world.creatures[id];
  if (!target || is(target, 'dead')) return;
  const attacker = creatureById(context.world, threat.attacker);
  const injury = absorb(context, target, damage, threat.what, rolls, iron);
  if (injury === 0) record(context, 'B9', line`The blow of ${attacker} does ${target} no harm.`, rolls);
}

const DAMAGE_ROLL = defineDiceRoll<BaseWorld, PendingAttack>('damage', (context, blow, roll) =>
  wound(context, blow, [roll]),
);

function land(context: RuleContext, blow: PendingAttack): void {
  const { damage, threat } = blow;
  const by = creatureById(context.world, threat.attacker);
  if (damage.dice === 0) wound(context, blow, []);
  else DAMAGE_ROLL.roll(context, blow, { by, count: damage.dice, sides: damage.sides, label: describeDamage(damage) });
}

const VERBS = { Dodge: 'dodge', Parry: 'parry', Block: 'block', Resist: 'resist' };
const MOVES = { retreat: ' gives ground, and', drop: ' drops flat, and' };

const DEFENCE = defineSuccessRoll<BaseWorld, { blow: PendingAttack } & Pick<Defence, 'kind' | 'move'>>({
  id: 'defence',
  label: 'a defence',
  concerns: ({ blow }) => blow.threat.attacker,
  resolve(context, { blow, kind, move }, roll) {
    const defender = roll.by;
    if (!context.world.creatures[blow.threat.attacker] || is(defender, 'dead')) return;
    const outcome = succeeded(roll) ? (kind === 'Parry' ? 'parries' : `${VERBS[kind]}s`) : `fails to ${VERBS[kind]}`;
    record(context, 'B9', line`${defender}${move ? MOVES[move] : ''} ${outcome}.`, [roll]);
    context.emit({ kind: 'defended', creature: defender });
    if (succeeded(roll)) return;
    if (blow.threat.stance === 'double defense' && !blow.threat.tried)
      threaten(context, defender, { ...blow, threat: { ...blow.threat, tried: kind } });
    else land(context, blow);
  },
});

const { threaten, prompts } = defineDefence<PendingAttack>(
  'attackToDefendAgainst',
  { id: 'stayingConsciousToDefend', label: 'staying conscious to defend' },
  (context, defender, blow, defence): void => {
    if (!defence) return land(context, blow);
    const { kind, move } = defence;
    rollSuccess(context, DEFENCE, { blow, kind, ...(move && { move }) }, [defenceTest(defender, defence)]);
  },
);

const ATTACK = defineSuccessRoll({
  id: 'attack',
  label: 'an attack',
  resolve(context, blow: PendingAttack, roll) {
    const target = context.world.creatures[blow.target];
    if (!target || senseless(roll.by)) return;
    const critical = roll.test.result === 'critical success';
    const outcome = critical ? 'a critical hit' : succeeded(roll) ? 'on target' : 'a miss';
    record(context, 'B9', line`${roll.by} attacks ${target} with ${blow.threat.what}: ${outcome}.`, [roll]);
    cue(context, 'attack');
    markImportant(context, target);
    if (critical) land(context, blow);
    else if (succeeded(roll)) threaten(context, target, blow);
  },
});

/** Rolls an attack that has been aimed and paid for. */
export function strike(
  context: RuleContext,
  test: Test,
  target: Creature,
  weapon: Pick<PendingAttack, 'damage' | 'iron'> & Pick<Threat, 'kind' | 'what'>,
): void {
  const { kind, what, ...harm } = weapon;
  context.emit({ kind: 'engaged', creature: test.by });
  const threat = { attacker: test.by.id, kind, what, stance: target.stance };
  rollSuccess(context, ATTACK, { threat, target: target.id, ...harm }, [test]);
}

interface Swing extends Approach {
  weapon: Attack;
  test: Test;
}

export interface AttackTerms {
  target: string;
  /** The name of one of the creature's attacks. Left out, it is the first that can be made. */
  with?: string;
  style: Style;
}

function swingWith(by: Creature, weapon: Attack, style: Style, plan: Approach | Refusal): Swing | Refusal {
  if ('reason' in plan) return plan;
  const ranged = weapon.range !== null;
  const test: Test = { by, label: weapon.name, base: weapon.level, modifiers: [...plan.modifiers] };
  if (style === 'all-out') test.modifiers.push({ reason: 'All-Out Attack', amount: ranged ? 1 : 4 });
  if (style === 'wild')
    test.modifiers.push({ reason: 'Wild Swing', amount: Math.min(-5, WILD_SKILL - targetOf(test)) });
  return checkTarget(test) ?? { ...plan, weapon, test };
}

export function planAttack(queries: RuleQueries, by: Creature, terms: AttackTerms): Swing | Refusal {
  const approach = approaches(queries, by, terms);
  const wanted = terms.with === undefined ? undefined : foldName(terms.with);
  let first: Refusal | undefined;
  for (const weapon of attacksOf(by.sheet)) {
    if (wanted !== undefined && foldName(weapon.name) !== wanted) continue;
    const swing = swingWith(by, weapon, terms.style, approach(weapon));
    if (!('reason' in swing)) return swing;
    first ??= swing;
  }
  return first ?? refuse(`${by.sheet.name} has no attack of that name.`);
}

export function runAttack(context: RuleContext, { weapon, test, ...plan }: Swing, style: Style): void {
  const { by } = test;
  if (!engage(context, by, plan)) return;
  if (style === 'all-out') by.stance = 'all-out attack';
  const damage = damageOf(weapon.damage);
  const ranged = weapon.range !== null;
  const wound = !pierces(damage) ? 'struck' : ranged ? 'lodged' : 'withdrawn';
  const iron = weapon.iron ? wound : null;
  strike(context, test, plan.target, { damage, iron, kind: ranged ? 'ranged' : 'melee', what: weapon.name });
}

export const attack = creatureCommand({
  about: 'Attacks a target, by default with the first attack that can be made.',

  fields: {
    target: creatureId,
    with: tagged('attack', z.string().max(LIMITS.traitNameLength)).optional(),
    style: oneOf(STYLES).default('normal'),
    ...anywayField,
  },
  check: (_world: BaseWorld, terms, by, queries) =>
    checkAble(by) ?? refusalIn(planAttack(queries, by, terms)) ?? checkDistraction(queries, by, terms.anyway),
  forecast(queries, terms, by) {
    const swing = planAttack(queries, by, terms);
    return 'reason' in swing ? undefined : forecastOf(swing.test, swing.weapon.damage);
  },
  run: (context, terms, by) => runAttack(context, accepted(planAttack(context, by, terms)), terms.style),
});

export const attackPrompts: PromptDefinition[] = [DAMAGE_ROLL, DEFENCE, ATTACK, ...prompts];
