// M7: what a wound does to someone who is using magic.
import { creatureId } from '../../core/fields.ts';
import { canBecome, setCondition } from '../../gurps/body/conditions.ts';
import { REACH_SLACK_YD } from '../../gurps/combat/approach.ts';
import { anywayField, checkStanding, takeManeuver } from '../../gurps/combat/seconds.ts';
import { creatureCommand } from '../../gurps/command.ts';
import type { Iron, PromptDefinition } from '../../gurps/context.ts';
import { is, type Creature } from '../../gurps/creature.ts';
import { defineSuccessRoll, rollRoutinely, rollSuccess } from '../../gurps/dice/deferred-rolls.ts';
import { attributeTest, succeeded } from '../../gurps/dice/roll.ts';
import { STEP_YD } from '../../gurps/movement/walking.ts';
import { line, record } from '../../gurps/record.ts';
import { refuse } from '../../gurps/refusal.ts';
import { hasTrait } from '../../gurps/sheet/traits.ts';
import { creatureById, yardsBetween } from '../../gurps/world.ts';
import { endSpells, refreshStatModifiers, robeOf, setPain } from './active-spells.ts';
import { isRitual } from './casting-cost.ts';
import { abandon, KEEPING_A_SPELL } from './casting.ts';
import { ensureMage, mageOf, maintainedBy, type LornContext, type LornWorld } from './state.ts';
import { fumble } from './tally.ts';

const LEAST_PAIN = 3;

const DISRUPTION = defineSuccessRoll<LornWorld, { iron: boolean }>({
  id: KEEPING_A_SPELL,
  label: 'keeping a spell',
  resolve(context, { iron }, roll) {
    const { world } = context;
    const mage = roll.by;
    const wasCasting = mageOf(world, mage).casting !== null;
    const maintained = maintainedBy(world, mage);
    record(context, 'M7', line`${mage} ${succeeded(roll) ? 'keeps' : 'loses'} hold of the magic.`, [roll]);
    if (succeeded(roll)) return;
    abandon(context, mage, 'M7', 'is ruined');
    for (const active of maintained) active.upkeep = null;
    if (roll.test.margin > -5) return;
    endSpells(context, 'M7', (each) => maintained.includes(each));
    if (wasCasting) fumble(context, mage);
    if (!iron || !canBecome(mage, 'stunned')) return;
    record(context, 'M7', line`The iron stuns ${mage}.`);
    setCondition(context, mage, 'stunned');
  },
});

export function disrupt(context: LornContext, creature: Creature, amount: number, iron: Iron | null): void {
  const { world } = context;
  const { casting } = mageOf(world, creature);
  if (!casting && maintainedBy(world, creature).length === 0) return;
  if (casting) casting.injury += amount;
  // Iron is the bane of Acarian magic, not of rituals.
  const bane = iron !== null && (maintainedBy(world, creature).length > 0 || (casting !== null && !isRitual(casting)));
  const pierced = bane && iron !== 'struck';
  if (pierced) {
    const pain = Math.max(LEAST_PAIN, amount);
    setPain(world, creature, mageOf(world, creature).pain + pain);
    ensureMage(world, creature).ironInside ||= iron === 'lodged';
    record(context, 'M7', line`Iron racks ${creature} with ${pain} points of pain.`);
  }
  const modifiers = [
    { reason: 'High Pain Threshold', amount: hasTrait(creature.sheet, 'high pain threshold') ? 3 : 0 },
    { reason: 'iron', amount: pierced ? -amount : 0 },
  ];
  rollSuccess(context, DISRUPTION, { iron: bane }, [attributeTest(creature, 'HT', ...modifiers)]);
}

const EASING = defineSuccessRoll<LornWorld>({
  id: 'easingPain',
  label: 'easing the pain',
  resolve(context, _, roll) {
    if (succeeded(roll)) setPain(context.world, roll.by, mageOf(context.world, roll.by).pain - 1);
    record(context, 'M7', line`The pain of ${roll.by} ${succeeded(roll) ? 'eases' : 'goes on'}.`, [roll]);
  },
});

/** Called as each second ends. */
export function easePain(context: LornContext, creature: Creature): void {
  const { pain, ironInside } = mageOf(context.world, creature);
  if (pain > 0 && !ironInside && !is(creature, 'dead'))
    rollRoutinely(context, EASING, null, attributeTest(creature, 'HT'));
}

export const pullIron = creatureCommand({
  about: 'Takes the iron out of one’s own wound, or that of someone within reach.',
  fields: { target: creatureId.optional(), ...anywayField },
  check(world: LornWorld, { target, anyway }, by, queries) {
    const patient = world.creatures[target ?? by.id];
    const near =
      patient && queries.sees(by, patient) && yardsBetween(world, by, patient) <= STEP_YD + 1 + REACH_SLACK_YD;
    return near && mageOf(world, patient).ironInside
      ? checkStanding(queries, by, anyway)
      : refuse('Nobody within reach has iron in a wound.');
  },
  run(context, { target }, by) {
    const patient = creatureById(context.world, target ?? by.id);
    if (!takeManeuver(context, by)) return;
    ensureMage(context.world, patient).ironInside = false;
    record(
      context,
      'M7',
      patient === by ? line`${by} pulls the iron out.` : line`${by} pulls the iron out of ${patient}.`,
    );
  },
});

export function wearRobes(context: LornContext, wearer: Creature, amount: number): void {
  const robe = robeOf(context.world, wearer);
  if (!robe || robe.silk) return;
  robe.wear += amount;
  if (robe.wear < wearer.sheet.hp) return;
  record(context, 'M10', line`The ${robe.name} of ${wearer} is torn, and loses its enchantment.`);
  refreshStatModifiers(context.world, wearer);
}

export const woundsPrompts: PromptDefinition<LornWorld>[] = [DISRUPTION, EASING];
