import { TICKS_PER_SECOND } from '../core/time.ts';
import { refuse, type Refusal } from './command.ts';
import { clearCondition } from './conditions.ts';
import { helpless, is, senseless, type Condition, type Creature } from './creature.ts';
import { exert } from './injury.ts';
import type { Play } from './play.ts';
import { line, record } from './record.ts';
import { rollAttribute, succeeded } from './roll.ts';
import { steer } from './walking.ts';

export const unable = (creature: Creature, condition: Condition | undefined): Refusal | undefined =>
  condition && refuse(`${creature.sheet.name} is ${condition}.`);

export const tooSoon = (creature: Creature): Refusal => ({
  reason: `${creature.sheet.name} has already acted in this second.`,
  tooSoon: true,
});

/** B5. */
export const checkManeuver = (creature: Creature): Refusal | undefined =>
  unable(creature, helpless(creature)) ?? (creature.spent.includes('maneuver') ? tooSoon(creature) : undefined);

/** Uses up the creature's second. False if the effort knocked it out. */
export function takeManeuver(play: Play, creature: Creature): boolean {
  creature.spent.push('maneuver');
  creature.steppingUntilTick = play.world.tick + TICKS_PER_SECOND;
  exert(play, creature);
  steer(play, creature);
  return !helpless(creature);
}

/** What a body does by itself as a second ends, before the surroundings act. */
export function upkeep(play: Play, creature: Creature): void {
  if (senseless(creature)) return;
  if (is(creature, 'stunned')) {
    const roll = rollAttribute(play, creature, 'HT');
    record(play, 'B6', line`${creature} ${succeeded(roll) ? 'shakes off the stun' : 'is still stunned'}.`, [roll]);
    if (succeeded(roll)) clearCondition(play, creature, 'stunned');
  } else if (creature.hp <= 0 && (creature.spent.includes('walk') || play.isConcentrating(creature))) {
    exert(play, creature);
  }
}

export function beginSecond(creature: Creature): void {
  creature.shock.lingering = creature.shock.fresh;
  creature.shock.fresh = 0;
  if (creature.spent.length > 0) creature.spent = [];
}
