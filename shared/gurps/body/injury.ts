import type { Impact, Iron, PromptDefinition, RuleContext } from '../context.ts';
import { currentDr, is, isOutCold, senseless, type Creature } from '../creature.ts';
import { defineSuccessRoll, rollRoutinely, rollSuccess } from '../dice/deferred-rolls.ts';
import { attributeTest, rollDice, succeeded } from '../dice/roll.ts';
import { cue, line, markImportant, record, type Line, type Roll } from '../record.ts';
import { hasTrait } from '../sheet/traits.ts';
import { clearCondition, setCondition } from './conditions.ts';
import { describeDamage, injuryFrom, woundingOf, type Damage } from './damage.ts';
import { settleMarks } from './pools.ts';

export const takeDamage = (context: RuleContext, creature: Creature, damage: Damage, cause: string): void =>
  void absorb(
    context,
    creature,
    damage,
    cause,
    damage.dice > 0 ? [rollDice(context, creature, damage.dice, describeDamage(damage), damage.sides)] : [],
  );

/** Damage whose dice have been thrown. Returns the injury that got through DR. */
export function absorb(
  context: RuleContext,
  creature: Creature,
  damage: Damage,
  cause: string,
  rolls: Roll[],
  iron: Iron | null = null,
): number {
  const basic = Math.max(damage.type === 'crushing' ? 0 : 1, (rolls[0]?.total ?? 0) + damage.adds);
  const dr = currentDr(creature);
  if (damage.type === 'corrosion')
    creature.corrosion += context.world.rulings.corrosionAddsUp ? basic : basic - (basic % 5);
  const wounding = woundingOf(damage.type) === 1 ? '' : `, ×${woundingOf(damage.type)}`;
  const sum = dr > 0 || wounding ? ` (${basic}${dr > 0 ? ` less DR ${dr}` : ''}${wounding})` : '';
  // The DR of the GM's creatures is not for players to read.
  const through = [cause, creature.player ? sum : { gmOnly: sum }];
  const injury = damage.type === 'burning' && creature.statModifiers.fireproof ? 0 : injuryFrom(basic, damage.type, dr);
  injure(context, creature, injury, through, rolls, { iron });
  if (currentDr(creature) < dr) record(context, 'B8', line`Corrosion eats into the DR of ${creature}.`);
  return injury;
}

/** B6. The rolls come in the rule's order: whatever the rule sets ask for, then the major wound, then death. */
export function injure(
  context: RuleContext,
  creature: Creature,
  amount: number,
  cause: string | Line,
  rolls: Roll[] = [],
  blow: Impact | null = null,
): void {
  if (amount === 0 || is(creature, 'dead')) return;
  const { sheet, hp: before } = creature;
  const tough = hasTrait(sheet, 'high pain threshold');
  settleMarks(creature);
  creature.hp -= amount;
  if (!tough) creature.shock.push({ tick: context.world.tick, injury: amount });
  record(context, 'B6', [creature, ` loses ${amount} HP to `, ...[cause].flat(), '.'], rolls);
  markImportant(context, creature);
  cue(context, 'hit', { hp: amount });
  if (creature.hp <= -5 * sheet.hp) return die(context, creature, 'B6', 'dies of wounds');

  context.emit({ kind: 'injured', creature, amount, blow });
  clearCondition(context, creature, 'asleep');
  if (amount > sheet.hp / 2 && !senseless(creature)) {
    const bonus = { reason: 'High Pain Threshold', amount: tough ? 3 : 0 };
    rollSuccess(context, MAJOR_WOUND, null, [attributeTest(creature, 'HT', bonus)]);
  }
  for (let multiple = 1; multiple <= 4 && !is(creature, 'dead'); multiple++) {
    const threshold = -multiple * sheet.hp;
    if (before > threshold && creature.hp <= threshold)
      rollSuccess(context, DEATH, null, [attributeTest(creature, 'HT')]);
  }
}

const MAJOR_WOUND = defineSuccessRoll({
  id: 'majorWound',
  label: 'a major wound',
  vital: true,
  resolve(context, _: null, roll) {
    const creature = roll.by;
    if (isOutCold(creature)) return;
    if (succeeded(roll)) return record(context, 'B6', line`${creature} withstands a major wound.`, [roll]);
    const condition = roll.test.margin <= -5 || roll.test.result === 'critical failure' ? 'unconscious' : 'stunned';
    record(context, 'B6', line.danger`A major wound knocks ${creature} down, ${condition}.`, [roll]);
    setCondition(context, creature, 'prone');
    setCondition(context, creature, condition);
  },
});

const DEATH = defineSuccessRoll({
  id: 'stayingAlive',
  label: 'staying alive',
  vital: true,
  resolve(context, _: null, roll) {
    const creature = roll.by;
    if (is(creature, 'dead')) return;
    if (succeeded(roll)) return record(context, 'B6', line`${creature} clings to life.`, [roll]);
    if (roll.test.margin < -2 || is(creature, 'mortally wounded'))
      return die(context, creature, 'B6', 'dies of wounds', [roll]);
    record(context, 'B6', line.danger`${creature} is mortally wounded, and passes out.`, [roll]);
    markImportant(context, creature);
    setCondition(context, creature, 'mortally wounded');
  },
});

export const MORTAL_WOUND_SECONDS = 30 * 60;

const MORTAL_WOUND = defineSuccessRoll({
  id: 'survivingMortalWound',
  label: 'surviving a mortal wound',
  vital: true,
  resolve(context, _: null, roll) {
    const creature = roll.by;
    if (!is(creature, 'mortally wounded')) return;
    if (!succeeded(roll)) return die(context, creature, 'B6', 'dies of a mortal wound', [roll]);
    const saved = roll.test.result === 'critical success';
    record(context, 'B6', line`${creature} ${saved ? 'is out of danger' : 'lives for another half hour'}.`, [roll]);
    if (saved) clearCondition(context, creature, 'mortally wounded');
  },
});

/** B6: one second with a mortal wound. */
export function linger(context: RuleContext, creature: Creature): void {
  if (++creature.seconds.dying % MORTAL_WOUND_SECONDS === 0)
    rollRoutinely(context, MORTAL_WOUND, null, attributeTest(creature, 'HT'));
}

export function die(context: RuleContext, creature: Creature, rule: string, how: string, rolls: Roll[] = []): void {
  record(context, rule, line.death`${creature} ${how}.`, rolls);
  markImportant(context, creature);
  setCondition(context, creature, 'dead');
}

export const injuryPrompts: PromptDefinition[] = [MAJOR_WOUND, DEATH, MORTAL_WOUND];
