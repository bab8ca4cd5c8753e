// B5: the maneuvers that need no target.
import { oneOf } from '../../core/fields.ts';
import { clearCondition, setCondition } from '../body/conditions.ts';
import { creatureCommand } from '../command.ts';
import type { RuleContext } from '../context.ts';
import { isLame, postureOf, type Creature, type Stance } from '../creature.ts';
import { halt } from '../movement/walking.ts';
import { line, record } from '../record.ts';
import { refuse } from '../refusal.ts';
import type { BaseWorld } from '../world.ts';
import { attack } from './attack.ts';
import { damageCommand } from './blow.ts';
import { closeCombatCommands } from './close-combat.ts';
import { feint } from './feint.ts';
import { ready } from './reloading.ts';
import { anywayField, checkManeuver, checkStanding, checkStep, takeManeuver } from './seconds.ts';
import { studyCommands } from './study.ts';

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
    if (to === 'standing' && isLame(creature)) return refuse(`${name} cannot stand on a crippled leg.`);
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

export const maneuverCommands = {
  attack,
  feint,
  ...studyCommands,
  ready,
  damage: damageCommand,
  ...closeCombatCommands,
  doubleDefense,
  concentrate,
  posture,
};
