import { withId } from '../../core/collections.ts';
import { flag } from '../../core/fields.ts';
import { TICKS_PER_SECOND } from '../../core/time.ts';
import { exert, isFailing } from '../body/fatigue.ts';
import { linger } from '../body/injury.ts';
import type { Purpose, RuleContext, RuleQueries } from '../context.ts';
import { helpless, is, senseless, type Condition, type Creature } from '../creature.ts';
import { SLACK_YD, steer, STEP_YD } from '../movement/walking.ts';
import { refuse, warn, type Refusal } from '../refusal.ts';
import type { BaseWorld } from '../world.ts';
import { beginTurn, finishOwnTurn, isSpentInATurn } from './own-turn.ts';
import { takesTurns } from './turns.ts';

const unable = (creature: Creature, condition: Condition | undefined): Refusal | undefined =>
  condition && refuse(`${creature.sheet.name} is ${condition}.`);

export const checkAble = (creature: Creature): Refusal | undefined => unable(creature, helpless(creature));
export const checkAwake = (creature: Creature): Refusal | undefined => unable(creature, senseless(creature));

export const tooSoon = (creature: Creature): Refusal => ({
  reason: `${creature.sheet.name} has already acted in this second.`,
  tooSoon: true,
});

export const checkManeuver = (creature: Creature): Refusal | undefined =>
  checkAble(creature) ??
  (creature.carrying
    ? refuse(`${creature.sheet.name} is carrying someone, and must put them down first.`)
    : undefined) ??
  (creature.spent.includes('maneuver') ? tooSoon(creature) : undefined);

/** For a maneuver other than Concentrate, which a holder takes only after a warning. */
export function checkDistraction(queries: RuleQueries, creature: Creature, anyway: boolean): Refusal | undefined {
  const refusal = checkManeuver(creature);
  const stake = !anyway && queries.concentrationOf(creature);
  if (refusal || !stake) return refusal;
  const text = `${creature.sheet.name} would stop concentrating, and the ${stake.on} would end.`;
  return warn([{ id: `${stake.on}/${creature.id}`, text }]);
}

/** On the clock a maneuver slows the walker instead. */
export const checkStep = (world: BaseWorld, creature: Creature): Refusal | undefined =>
  takesTurns(world, creature) && creature.movedYd > STEP_YD + SLACK_YD
    ? { reason: `${creature.sheet.name} has moved more than a step in this second.`, tooSoon: true }
    : undefined;

/** A maneuver that allows a step, and ends a hold. */
export const checkStanding = (queries: RuleQueries, creature: Creature, anyway: boolean): Refusal | undefined =>
  checkManeuver(creature) ?? checkStep(queries.world, creature) ?? checkDistraction(queries, creature, anyway);

export const anywayField = { anyway: flag };

/** Uses up the creature's second. False if the effort knocked it out, or may yet. */
export function takeManeuver(context: RuleContext, creature: Creature, purpose: Purpose = 'other'): boolean {
  if (!creature.turn) beginTurn(creature, context.world.tick);
  // If Luck mends that roll, the second is still there to be used.
  if (!exert(context, creature)) return false;
  context.emit({ kind: 'maneuver', creature, purpose });
  creature.spent.push('maneuver');
  // The maneuver either uses what Aim or Evaluate has earned, adds to it, or throws it away.
  creature.study = null;
  creature.steppingUntilTick = context.world.tick + TICKS_PER_SECOND;
  steer(context, creature);
  return true;
}

/** A turn would change nothing for it. Most seconds of a skip are like that. */
const isAtRest = (creature: Creature): boolean =>
  creature.spent.length + creature.shock.length === 0 &&
  !(creature.stance ?? creature.swung ?? creature.feint) &&
  (creature.conditions.length === 0 || !(is(creature, 'stunned') || is(creature, 'mortally wounded'))) &&
  !isFailing(creature);

/** What a body does by itself as a second ends, before the surroundings act. */
export function upkeep(context: RuleContext, creature: Creature): void {
  // A turn that is held is yet to come.
  if (isAtRest(creature) || withId(context.world.turns?.held ?? [], creature.id)) return;
  // A whole second without a maneuver is a turn, so only what had happened before it began counts in it.
  const sinceTick = context.world.tick - (takesTurns(context.world, creature) ? 1 : TICKS_PER_SECOND);
  if (!creature.spent.includes('turn')) beginTurn(creature, sinceTick);
  finishOwnTurn(context, creature);
  if (is(creature, 'mortally wounded')) linger(context, creature);
}

export function beginSecond(creature: Creature): void {
  creature.movedYd = creature.movedSeconds = 0;
  if (creature.spent.length > 0) creature.spent = creature.spent.filter(isSpentInATurn);
}
