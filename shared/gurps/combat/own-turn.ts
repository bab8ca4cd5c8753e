// B5: a creature's own turn, by which shock, stun, stances and defences are counted.
import { removeWhere } from '../../core/collections.ts';
import { clearCondition } from '../body/conditions.ts';
import { exert, isFailing } from '../body/fatigue.ts';
import type { RuleContext } from '../context.ts';
import { is, senseless, SPENT_IN_A_TURN, totalInjury, type Creature } from '../creature.ts';
import { defineSuccessRoll, promptsAbout, rollRoutinely } from '../dice/deferred-rolls.ts';
import { attributeTest, rollTest, succeeded } from '../dice/roll.ts';
import { SLACK_YD, STEP_YD } from '../movement/walking.ts';
import { settlePrompt } from '../prompts.ts';
import { line, record } from '../record.ts';

export const isSpentInATurn = (spending: string): spending is (typeof SPENT_IN_A_TURN)[number] =>
  SPENT_IN_A_TURN.some((each) => each === spending);

/** The turn answers for the wounds and the stun that had come by that tick. */
export function beginTurn(creature: Creature, tick: number): void {
  const wounds = removeWhere(creature.shock, (wound) => wound.tick <= tick);
  const { stance, swung, spent } = creature;
  const ended = { stance, swung, spent: spent.filter(isSpentInATurn) };
  creature.turn = { injury: totalInjury(wounds), lost: is(creature, 'stunned') && creature.stunTick <= tick, ended };
  creature.stance = creature.swung = null;
  creature.spent = [...creature.spent.filter((each) => !isSpentInATurn(each)), 'turn'];
}

/** Takes back the beginning of a turn in which nothing has been done, so that it begins afresh later. */
export function putTurnBack(creature: Creature, tick: number): void {
  const { injury = 0, ended: { spent = [], ...guard } = {} } = creature.turn ?? {};
  if (injury > 0) creature.shock.push({ tick, injury });
  Object.assign(creature, guard, {
    turn: null,
    spent: [...creature.spent.filter((each) => each !== 'turn'), ...spent],
  });
}

export const STUN = defineSuccessRoll({
  id: 'shakingOffStun',
  label: 'shaking off a stun',
  resolve(context, _: null, roll) {
    if (!is(roll.by, 'stunned')) return;
    record(context, 'B6', line`${roll.by} ${succeeded(roll) ? 'shakes off the stun' : 'is still stunned'}.`, [roll]);
    if (succeeded(roll)) clearCondition(context, roll.by, 'stunned');
  },
});

/** An offer of Luck on an earlier roll does not keep the next from being made. */
function rollAgainstStun(context: RuleContext, creature: Creature): void {
  const test = attributeTest(creature, 'HT');
  const offers = promptsAbout(context.world, creature, STUN).filter(({ kind }) => kind === 'luck');
  if (offers.length === 0) return rollRoutinely(context, STUN, null, test);
  STUN.resolve(context, null, rollTest(context, test));
  if (!is(creature, 'stunned')) for (const offer of offers) settlePrompt(context, offer);
}

export function finishOwnTurn(context: RuleContext, creature: Creature): void {
  const { turn } = creature;
  creature.turn = null;
  if (turn && creature.feint) creature.feint = creature.feint.fresh ? { ...creature.feint, fresh: false } : null;
  // A turn that is spent on running is not spent on watching.
  if (turn && creature.movedYd > STEP_YD + SLACK_YD && !creature.spent.includes('maneuver')) creature.study = null;
  if (!turn || senseless(creature)) return;
  if (is(creature, 'stunned')) {
    if (turn.lost) rollAgainstStun(context, creature);
  } else if (isFailing(creature) && (creature.movedYd > 0 || context.concentrationOf(creature))) {
    exert(context, creature);
  }
}
