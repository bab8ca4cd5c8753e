// B5: the maneuvers that need no target.
import { z } from 'zod';
import { given } from '../../core/world.ts';
import { oneOf } from '../../core/fields.ts';
import { attack } from './attack.ts';
import { closeCombatCommands } from './close-combat.ts';
import { creatureCommand, refuse, type Refusal } from '../command.ts';
import { clearCondition, setCondition } from '../body/conditions.ts';
import { postureOf, type Creature, type Stance } from '../creature.ts';
import { orderFields } from '../standing-orders.ts';
import type { Ask, Play, Scene } from '../context.ts';
import { line, record } from '../record.ts';
import { anywayField, checkDistraction, checkManeuver, takeManeuver } from './seconds.ts';
import { takesTurns } from './turns.ts';
import { halt, SLACK_YD, STEP_YD } from '../movement/walking.ts';

/** On the clock a maneuver slows the walker instead. */
export const checkStep = (world: Scene, creature: Creature): Refusal | undefined =>
  takesTurns(world, creature) && creature.movedYd > STEP_YD + SLACK_YD
    ? { reason: `${creature.sheet.name} has moved more than a step in this second.`, tooSoon: true }
    : undefined;

/** A maneuver that allows a step, and ends a hold. */
export const checkStanding = (ask: Ask, creature: Creature, anyway: boolean): Refusal | undefined =>
  checkManeuver(creature) ?? checkStep(ask.world, creature) ?? checkDistraction(ask, creature, anyway);

export function defendAllOut(play: Play, creature: Creature, stance: Stance, rule: string, how: string): void {
  if (!takeManeuver(play, creature)) return;
  creature.stance = stance;
  record(play, rule, line`${creature} takes All-Out Defense: ${how}.`);
}

const doubleDefense = creatureCommand({
  parse: z.strictObject(anywayField),
  check: (_world: Scene, { anyway }, creature, ask) => checkStanding(ask, creature, anyway),
  run: (play, _, creature) => defendAllOut(play, creature, 'double defense', 'B9', 'two defences against each attack'),
});

const concentrate = creatureCommand({
  parse: z.strictObject({}),
  check: (world: Scene, _, creature) => checkManeuver(creature) ?? checkStep(world, creature),
  run(play, _, creature) {
    if (takeManeuver(play, creature, 'concentrate')) record(play, 'B5', line`${creature} concentrates.`);
  },
});

export const POSTURES = ['standing', 'kneeling', 'prone'] as const;

const posture = creatureCommand({
  parse: z.strictObject({ to: oneOf(POSTURES), ...anywayField }),
  check(_world: Scene, { to, anyway }, creature, ask) {
    const [now, { name }] = [postureOf(creature), creature.sheet];
    if (to === now) return refuse(`${name} is ${now} already.`);
    if (now === 'prone' && to === 'standing')
      return refuse(`${name} must kneel first, and can stand in the next second.`);
    return checkStanding(ask, creature, anyway);
  },
  run(play, { to }, creature) {
    halt(play.world, creature);
    if (!takeManeuver(play, creature)) return;
    record(play, 'B5', line`${creature} ${{ standing: 'stands up', kneeling: 'kneels', prone: 'lies down' }[to]}.`);
    if (to === 'standing') clearCondition(play, creature, 'kneeling');
    else setCondition(play, creature, to);
  },
});

/** G2. */
const orders = creatureCommand({
  free: true,
  parse: orderFields.partial(),
  check(world: Scene, { follow, foe }, creature, ask) {
    // For a player, an unseen creature must read like one that does not exist.
    const known = (other: Creature | undefined): boolean =>
      other !== undefined && other !== creature && (!creature.player || ask.sees(creature, other));
    return [follow, foe].every((each) => !each || known(world.creatures[each]))
      ? undefined
      : refuse('Name someone else in sight.');
  },
  run: (_play, changes, creature) =>
    void Object.assign(creature.orders, changes.fights === 'never' && { foe: null }, given(changes)),
});

export const maneuverCommands = { attack, ...closeCombatCommands, doubleDefense, concentrate, posture, orders };
