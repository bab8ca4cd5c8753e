import { z } from 'zod';
import { TICKS_PER_SECOND } from '../core/time.ts';
import { refuse, type Refusal } from './command.ts';
import { clearCondition } from './conditions.ts';
import { feltHp, helpless, is, senseless, type Condition, type Creature, type Stance } from './creature.ts';
import { exert } from './injury.ts';
import { luckOffers } from './luck.ts';
import type { Ask, Play, Purpose } from './play.ts';
import { line, record } from './record.ts';
import { attributeTest, succeeded } from './roll.ts';
import { routine, trial } from './trial.ts';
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

/** For a maneuver other than Concentrate, which a holder takes only after a warning. */
export function checkDistraction(ask: Ask, creature: Creature, anyway: boolean): Refusal | undefined {
  const stake = !anyway && ask.concentrationOf(creature);
  return (
    checkManeuver(creature) ??
    (stake
      ? { reason: `${creature.sheet.name} would stop concentrating, and ${stake.on} would end.`, onlyAWarning: true }
      : undefined)
  );
}

export const anywayField = { anyway: z.boolean().default(false) };

/** Uses up the creature's second. False if the effort knocked it out, or may yet. */
export function takeManeuver(play: Play, creature: Creature, purpose: Purpose = 'other'): boolean {
  const offers = luckOffers(play.world, creature).length;
  exert(play, creature);
  // If Luck mends that roll, the second is still there to be used.
  if (helpless(creature) || luckOffers(play.world, creature).length > offers) return false;
  play.tell({ kind: 'maneuver', creature, purpose });
  creature.stance = null;
  creature.spent.push('maneuver');
  creature.steppingUntilTick = play.world.tick + TICKS_PER_SECOND;
  steer(play, creature);
  return true;
}

const STUN = trial({
  id: 'shaking off a stun',
  resolve(play, _: null, roll) {
    record(play, 'B6', line`${roll.by} ${succeeded(roll) ? 'shakes off the stun' : 'is still stunned'}.`, [roll]);
    if (succeeded(roll)) clearCondition(play, roll.by, 'stunned');
  },
});

/** What a body does by itself as a second ends, before the surroundings act. */
export function upkeep(play: Play, creature: Creature): void {
  if (senseless(creature)) return;
  if (is(creature, 'stunned')) {
    routine(play, STUN, null, attributeTest(creature, 'HT'));
  } else if (feltHp(creature) <= 0 && (creature.spent.includes('walk') || play.concentrationOf(creature))) {
    exert(play, creature);
  }
}

export function beginSecond(creature: Creature): void {
  creature.shock.lingering = creature.shock.fresh;
  creature.shock.fresh = 0;
  creature.movedYd = 0;
  if (creature.spent.length > 0) creature.spent = [];
}

export function takeStance({ world }: Play, creature: Creature, kind: Stance): void {
  creature.stance = { kind, untilTick: world.tick + TICKS_PER_SECOND };
}
