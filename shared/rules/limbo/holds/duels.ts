// L19: effort and help in a contest for ground.
import { creatureId } from '../../../core/fields.ts';
import { counts } from '../../../core/log.ts';
import { spendFp } from '../../../gurps/body/fatigue.ts';
import { anywayField, checkStanding, takeManeuver } from '../../../gurps/combat/seconds.ts';
import { creatureCommand } from '../../../gurps/command.ts';
import { attributeModifiers, type Creature } from '../../../gurps/creature.ts';
import { defineSuccessRoll, rollSuccess } from '../../../gurps/dice/deferred-rolls.ts';
import { checkTarget, forecastOf, succeeded, type Test } from '../../../gurps/dice/roll.ts';
import { line, record } from '../../../gurps/record.ts';
import { refuse, type Refusal } from '../../../gurps/refusal.ts';
import { positionOf } from '../../../gurps/world.ts';
import { covers } from '../../../space/disc.ts';
import { holdOf, MOST_DUEL_FP, visitorOf, type Hold, type LimboContext, type LimboWorld } from '../state.ts';
import { holdDisc } from '../terrain/terrain.ts';

export const checkDuelsOn = (world: LimboWorld): Refusal | undefined =>
  world.rulings.duels ? undefined : refuse('At this table, contests for ground take no FP and no help.');

/** Nobody spends the FP that would make them collapse. */
export const spareFp = ({ fp }: Creature): number => Math.max(0, Math.min(MOST_DUEL_FP, (fp ?? 0) - 1));

export const usualFp = (world: LimboWorld, creature: Creature): number =>
  world.rulings.duels ? Math.min(spareFp(creature), visitorOf(world, creature).standingOrders.duelFp) : 0;

/** The same test, with what friends and that many FP add to it. */
export function strengthened(world: LimboWorld, test: Test, fp: number): Test {
  const help = visitorOf(world, test.by).helpers?.length ?? 0;
  return {
    ...test,
    modifiers: [
      ...test.modifiers,
      ...[
        { reason: 'effort', amount: fp },
        { reason: 'help', amount: help },
      ].filter(counts),
    ],
  };
}

/** The same, and uses them up. */
export function committed(context: LimboContext, test: Test, fp: number): Test {
  const whole = strengthened(context.world, test, fp);
  delete visitorOf(context.world, test.by).helpers;
  if (fp > 0) spendFp(context, test.by, 'a contest', fp);
  return whole;
}

const helpTest = (by: Creature): Test => ({
  by,
  label: 'IQ',
  base: by.sheet.iq,
  modifiers: attributeModifiers(by, 'IQ'),
});

export function helpersOf(world: LimboWorld, hold: Pick<Hold, 'holder'> | null | undefined): string[] {
  const holder = world.creatures[hold?.holder ?? ''];
  return (holder && visitorOf(world, holder).helpers) ?? [];
}

export const HELPING = defineSuccessRoll<LimboWorld, string>({
  id: 'helpingAHolder',
  label: 'helping',
  resolve(context, target, roll) {
    const holder = context.world.creatures[target];
    if (!holder || !succeeded(roll)) return record(context, 'L19', line.routine`${roll.by} is of no help.`, [roll]);
    const visitor = visitorOf(context.world, holder);
    visitor.helpers = [...new Set([...(visitor.helpers ?? []), roll.by.id])];
    record(context, 'L19', line`${roll.by} lends ${holder} a mind: +1 to the next contest.`, [roll]);
  },
});

export const help = creatureCommand({
  about: 'Takes a maneuver and an IQ roll to give +1 to a friend’s next contest, from within that friend’s hold.',
  fields: { target: creatureId, ...anywayField },
  check(world: LimboWorld, { target, anyway }, by, queries) {
    const holder = world.creatures[target];
    const hold = holder && holder !== by && queries.knowsOf(by, holder) && holdOf(world, holder);
    if (!hold || !covers(holdDisc(world, hold), positionOf(world, by)))
      return checkDuelsOn(world) ?? refuse(`Name someone whose hold ${by.sheet.name} is in.`);
    return (
      checkDuelsOn(world) ??
      (helpersOf(world, hold).includes(by.id) ? refuse(`${by.sheet.name} is helping already.`) : undefined) ??
      checkTarget(helpTest(by)) ??
      checkStanding(queries, by, anyway)
    );
  },
  forecast: (_queries, _, by) => forecastOf(helpTest(by)),
  run(context, { target }, by) {
    if (takeManeuver(context, by)) rollSuccess(context, HELPING, target, [helpTest(by)]);
  },
});
