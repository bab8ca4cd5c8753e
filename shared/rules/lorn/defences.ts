import { signed } from '../../core/log.ts';
import { startOfSecond, TICKS_PER_SECOND } from '../../core/time.ts';
import { grapplerOf } from '../../gurps/body/conditions.ts';
import { isContest, withBonus } from '../../gurps/combat/defence.ts';
import { defendAllOut } from '../../gurps/combat/maneuvers.ts';
import { anywayField, checkStanding } from '../../gurps/combat/seconds.ts';
import type { Defence, Threat } from '../../gurps/combat/threat.ts';
import { creatureCommand } from '../../gurps/command.ts';
import type { Intent } from '../../gurps/context.ts';
import { is, type Creature } from '../../gurps/creature.ts';
import { refuse, type Refusal } from '../../gurps/refusal.ts';
import { checkLornOn, type LornWorld } from './state.ts';

const RETREAT = 3;
const DROP = 3;
const ALL_OUT = 2;

export function amendDefences(world: LornWorld, defender: Creature, threat: Threat, base: Defence[]): Defence[] {
  if (!world.rulings.lorn) return base;
  const mayDrop = !is(defender, 'prone') && !grapplerOf(world, defender);
  return base
    .flatMap((defence): Defence[] =>
      defence.kind === 'Dodge' && !defence.move && mayDrop
        ? [defence, withBonus({ ...defence, move: 'drop' }, 'dropping', DROP)]
        : [defence],
    )
    .map((defence) =>
      threat.stance === 'increased defense' && !isContest(threat)
        ? withBonus(defence, 'All-Out Defense', ALL_OUT)
        : defence,
    );
}

export const increasedDefense = creatureCommand({
  about: 'Takes All-Out Defense, with +2 to one defence against each attack.',
  label: 'Defend',
  fields: anywayField,
  check: (world: LornWorld, { anyway }, creature, queries) =>
    checkLornOn(world) ?? checkStanding(queries, creature, anyway),
  run: (context, _, creature) =>
    defendAllOut(context, creature, 'increased defense', 'M2', `${signed(ALL_OUT)} to one defence against each attack`),
});

export const isOffBalance = ({ lorn, tick }: LornWorld, { id }: Creature): boolean => tick < (lorn.offBalance[id] ?? 0);

export function loseBalance(world: LornWorld, { id }: Creature): void {
  if (world.rulings.lorn) world.lorn.offBalance[id] = startOfSecond(world.tick) + 2 * TICKS_PER_SECOND;
}

export const forbidsLunge = (world: LornWorld, creature: Creature, intent: Intent): Refusal | undefined =>
  intent.kind === 'attack' && intent.stepsIn && !intent.wild && isOffBalance(world, creature)
    ? refuse(`${creature.sheet.name} is off balance, and can step in only with a Wild Swing.`)
    : undefined;

export const retreatBonus = ({ rulings }: LornWorld): number | undefined => (rulings.lorn ? RETREAT : undefined);
