// M7: what a wound does to someone who is using magic.
import { z } from 'zod';
import { REACH_SLACK_YD } from '../../gurps/combat/approach.ts';
import { creatureCommand, refuse } from '../../gurps/command.ts';
import { canBecome, setCondition } from '../../gurps/body/conditions.ts';
import { is, type Creature } from '../../gurps/creature.ts';
import { checkStanding } from '../../gurps/combat/maneuvers.ts';
import { creatureById, yardsBetween, type Iron } from '../../gurps/context.ts';
import { line, record } from '../../gurps/record.ts';
import { attributeTest, succeeded } from '../../gurps/dice/roll.ts';
import { anywayField, takeManeuver } from '../../gurps/combat/seconds.ts';
import { hasTrait } from '../../gurps/sheet/traits.ts';
import { attempt, routine, trial } from '../../gurps/dice/deferred-rolls.ts';
import { STEP_YD } from '../../gurps/movement/walking.ts';
import { id } from '../../core/fields.ts';
import { abandon, KEEPING_A_SPELL } from './casting.ts';
import { isRitual } from './casting-cost.ts';
import { enrol, mageOf, maintainedBy, type LornPlay, type LornWorld } from './state.ts';
import { fumble } from './tally.ts';
import { endWorkings, isWhole, refreshBoons } from './active-spells.ts';

const LEAST_PAIN = 3;

const DISRUPTION = trial<LornWorld, { iron: boolean }>({
  id: KEEPING_A_SPELL,
  resolve(play, { iron }, roll) {
    const { world } = play;
    const mage = roll.by;
    const [wasCasting, maintained] = [mageOf(world, mage).casting !== null, maintainedBy(world, mage)];
    record(play, 'M7', line`${mage} ${succeeded(roll) ? 'keeps' : 'loses'} hold of the magic.`, [roll]);
    if (succeeded(roll)) return;
    abandon(play, mage, 'M7', 'is ruined');
    for (const working of maintained) working.upkeep = null;
    if (roll.test.margin > -5) return;
    endWorkings(play, 'M7', (each) => maintained.includes(each));
    if (wasCasting) fumble(play, mage);
    if (!iron || !canBecome(mage, 'stunned')) return;
    record(play, 'M7', line`The iron stuns ${mage}.`);
    setCondition(play, mage, 'stunned');
  },
});

export function disrupt(play: LornPlay, creature: Creature, amount: number, iron: Iron | null): void {
  const { world } = play;
  const { casting } = mageOf(world, creature);
  if (!casting && maintainedBy(world, creature).length === 0) return;
  if (casting) casting.injury += amount;
  // Iron is the bane of Acarian magic, not of rituals.
  const bane = iron !== null && (maintainedBy(world, creature).length > 0 || (casting !== null && !isRitual(casting)));
  const pierced = bane && iron !== 'struck';
  if (pierced) {
    const pain = Math.max(LEAST_PAIN, amount);
    creature.pain += pain;
    enrol(world, creature).ironInside ||= iron === 'lodged';
    record(play, 'M7', line`Iron racks ${creature} with ${pain} points of pain.`);
  }
  const modifiers = [
    { reason: 'High Pain Threshold', amount: hasTrait(creature.sheet, 'high pain threshold') ? 3 : 0 },
    { reason: 'iron', amount: pierced ? -amount : 0 },
  ];
  attempt(play, DISRUPTION, { iron: bane }, [attributeTest(creature, 'HT', ...modifiers)]);
}

const EASING = trial<LornWorld>({
  id: 'easing the pain',
  resolve(play, _, roll) {
    if (succeeded(roll)) roll.by.pain = Math.max(0, roll.by.pain - 1);
    record(play, 'M7', line`The pain of ${roll.by} ${succeeded(roll) ? 'eases' : 'goes on'}.`, [roll]);
  },
});

/** Called as each second ends. */
export function easePain(play: LornPlay, creature: Creature): void {
  if (creature.pain > 0 && !mageOf(play.world, creature).ironInside && !is(creature, 'dead'))
    routine(play, EASING, null, attributeTest(creature, 'HT'));
}

/** A maneuver that takes the iron out of oneself, or out of someone within reach. */
export const pullIron = creatureCommand({
  parse: z.strictObject({ target: id.optional(), ...anywayField }),
  check(world: LornWorld, { target, anyway }, by, ask) {
    const patient = world.creatures[target ?? by.id];
    const near = patient && ask.sees(by, patient) && yardsBetween(world, by, patient) <= STEP_YD + 1 + REACH_SLACK_YD;
    return near && mageOf(world, patient).ironInside
      ? checkStanding(ask, by, anyway)
      : refuse('Nobody within reach has iron in a wound.');
  },
  run(play, { target }, by) {
    const patient = creatureById(play.world, target ?? by.id);
    if (!takeManeuver(play, by)) return;
    enrol(play.world, patient).ironInside = false;
    record(
      play,
      'M7',
      patient === by ? line`${by} pulls the iron out.` : line`${by} pulls the iron out of ${patient}.`,
    );
  },
});

/** M10. */
export function wearRobes(play: LornPlay, wearer: Creature, amount: number): void {
  const robe = mageOf(play.world, wearer)
    .items.filter((item) => item.kind === 'robe')
    .findLast((each) => isWhole(wearer, each));
  if (!robe || robe.silk) return;
  robe.wear += amount;
  if (isWhole(wearer, robe)) return;
  record(play, 'M10', line`The ${robe.name} of ${wearer} is torn, and loses its enchantment.`);
  refreshBoons(play.world, wearer);
}
