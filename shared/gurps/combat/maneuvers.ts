// B5: the maneuvers that need no target.
import { oneOf } from '../../core/fields.ts';
import { clearCondition, setCondition } from '../body/conditions.ts';
import { creatureCommand } from '../command.ts';
import type { RuleContext, RuleQueries } from '../context.ts';
import { postureOf, type Creature, type Stance } from '../creature.ts';
import { halt, SLACK_YD, STEP_YD } from '../movement/walking.ts';
import { line, record } from '../record.ts';
import { refuse, type Refusal } from '../refusal.ts';
import type { BaseWorld } from '../world.ts';
import { attack } from './attack.ts';
import { closeCombatCommands } from './close-combat.ts';
import { anywayField, checkDistraction, checkManeuver, takeManeuver } from './seconds.ts';
import { takesTurns } from './turns.ts';

/** On the clock a maneuver slows the walker instead. */
export const checkStep = (world: BaseWorld, creature: Creature): Refusal | undefined =>
  takesTurns(world, creature) && creature.movedYd > STEP_YD + SLACK_YD
    ? { reason: `${creature.sheet.name} has moved more than a step in this second.`, tooSoon: true }
    : undefined;

/** A maneuver that allows a step, and ends a hold. */
export const checkStanding = (queries: RuleQueries, creature: Creature, anyway: boolean): Refusal | undefined =>
  checkManeuver(creature) ?? checkStep(queries.world, creature) ?? checkDistraction(queries, creature, anyway);

export function defendAllOut(
  context: RuleContext,
  creature: Creature,
  stance: Stance,
  rule: string,
  how: string,
): void {
  if (!takeManeuver(context, creature)) return;
  creature.stance = stance;
  record(context, rule, line`${creature} takes All-Out Defense: ${how}.`);
}

const doubleDefense = creatureCommand({
  about: 'Takes All-Out Defense, with two defences against each attack.',
  label: 'Defend',
  fields: anywayField,
  check: (_world: BaseWorld, { anyway }, creature, queries) => checkStanding(queries, creature, anyway),
  run: (context, _, creature) =>
    defendAllOut(context, creature, 'double defense', 'B9', 'two defences against each attack'),
});

const concentrate = creatureCommand({
  about: 'Spends the second on whatever is being concentrated on.',

  check: (world: BaseWorld, _, creature) => checkManeuver(creature) ?? checkStep(world, creature),
  run(context, _, creature) {
    if (takeManeuver(context, creature, 'concentrate')) record(context, 'B5', line.routine`${creature} concentrates.`);
  },
});

export const POSTURES = ['standing', 'kneeling', 'prone'] as const;

const posture = creatureCommand({
  about: 'Stands up, kneels or lies down.',

  fields: { to: oneOf(POSTURES), ...anywayField },
  check(_world: BaseWorld, { to, anyway }, creature, queries) {
    const now = postureOf(creature);
    const { name } = creature.sheet;
    if (to === now) return refuse(`${name} is ${now} already.`);
    if (now === 'prone' && to === 'standing')
      return refuse(`${name} must kneel first, and can stand in the next second.`);
    return checkStanding(queries, creature, anyway);
  },
  run(context, { to }, creature) {
    halt(context.world, creature);
    if (!takeManeuver(context, creature)) return;
    record(
      context,
      'B5',
      line.routine`${creature} ${{ standing: 'stands up', kneeling: 'kneels', prone: 'lies down' }[to]}.`,
    );
    if (to === 'standing') clearCondition(context, creature, 'kneeling');
    else setCondition(context, creature, to);
  },
});

export const maneuverCommands = { attack, ...closeCombatCommands, doubleDefense, concentrate, posture };
