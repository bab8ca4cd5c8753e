import { capital } from '../../core/words.ts';
import type { Impact, Iron, PromptDefinition, RuleContext } from '../context.ts';
import { currentDr, injuryPerShock, is, isOutCold, senseless, spoilAim, type Creature } from '../creature.ts';
import { defineSuccessRoll, rollRoutinely, rollSuccess } from '../dice/deferred-rolls.ts';
import { attributeTest, rollDice, succeeded } from '../dice/roll.ts';
import { halt } from '../movement/walking.ts';
import { cue, line, markImportant, record, type Line, type Roll } from '../record.ts';
import { hasTrait } from '../sheet/traits.ts';
import { clearCondition, setCondition } from './conditions.ts';
import { basicDamage, describeDamage, type Damage } from './damage.ts';
import { bearsWeight, mainLocation, type HitLocation } from './locations.ts';
import { settleMarks } from './pools.ts';
import { woundFrom, type Hit, type Wound } from './wounding.ts';

/** Harm that meets the torso's armour, and is no blow: a substance's, or a spell's. */
export function takeDamage(
  context: RuleContext,
  creature: Creature,
  damage: Damage,
  cause: string,
  engulfs = true,
): void {
  const rolls = damage.dice > 0 ? [rollDice(context, creature, damage.dice, describeDamage(damage), damage.sides)] : [];
  const hit = {
    basic: basicDamage(damage, rolls[0]?.total ?? 0),
    damage,
    location: mainLocation(creature.sheet),
    engulfs,
  };
  absorb(context, creature, hit, { rolls, tell: (injury) => injury > 0 && lossTo(creature, injury, cause) });
}

const lossTo = (creature: Creature, amount: number, cause: string): Line =>
  line`${creature} loses ${amount} HP to ${cause}.`;

interface Telling {
  /** Its line in the log, if that much injury is worth one. */
  tell: (injury: number) => Line | false;
  rolls: Roll[];
  /** How the basic damage came to be what it is. */
  remark?: string;
  iron?: Iron | null;
}

/** Returns the injury that got through DR. */
export function absorb(
  context: RuleContext,
  creature: Creature,
  hit: Hit,
  { tell, rolls, remark, iron = null }: Telling,
): number {
  const { basic, damage } = hit;
  const wound = woundFrom(creature, hit);
  const dr = currentDr(creature, hit.location);
  if (damage.type === 'corrosion')
    creature.corrosion += context.world.rulings.corrosionAddsUp ? basic : basic - (basic % 5);
  const steps = [`${basic} ${damage.type}${remark ? ` ${remark}` : ''}`, ...wound.sums];
  const told = tell(wound.injury);
  // The DR of the GM's creatures is not for players to read.
  if (told)
    record(context, 'B6', [...told, { sums: `${steps.join(', ')}: ${wound.injury} injury`, of: creature }], rolls);
  if (wound.injury > 0) suffer(context, creature, wound.injury, { iron }, wound);
  if (currentDr(creature, hit.location) < dr) record(context, 'B8', line`Corrosion eats into the DR of ${creature}.`);
  return wound.injury;
}

/** Injury that no armour stops. */
export function injure(
  context: RuleContext,
  creature: Creature,
  amount: number,
  cause: string,
  rolls: Roll[] = [],
  blow: Impact | null = null,
): void {
  if (amount === 0 || is(creature, 'dead')) return;
  record(context, 'B6', lossTo(creature, amount, cause), rolls);
  suffer(context, creature, amount, blow);
}

/** False if it was crippled already. */
function cripple(context: RuleContext, creature: Creature, location: HitLocation): boolean {
  if (creature.crippled.includes(location.name)) return false;
  const falls = bearsWeight(location) && !is(creature, 'prone');
  creature.crippled.push(location.name);
  record(context, 'B11', line.danger`${creature}’s ${location.name} is crippled${falls ? ', and gives way' : ''}.`);
  if (!falls) return true;
  halt(context.world, creature);
  setCondition(context, creature, 'prone');
  return true;
}

/**
 * B6: injury that has just been logged. The rolls come in the rule's order: whatever the rule sets ask for, then
 * knockdown, then death, then keeping an aim.
 */
function suffer(context: RuleContext, creature: Creature, amount: number, blow: Impact | null, wound?: Wound): void {
  const { sheet, hp: before } = creature;
  const tough = hasTrait(sheet, 'high pain threshold');
  settleMarks(creature);
  creature.hp -= amount;
  if (!tough) creature.shock.push({ tick: context.world.tick, injury: amount });
  markImportant(context, creature);
  cue(context, 'hit', { hp: amount, victim: creature });
  if (creature.hp <= -5 * sheet.hp) return die(context, creature, 'B6', 'dies of wounds');

  const crippled = wound?.cripples && cripple(context, creature, wound.cripples);
  context.emit({ kind: 'injured', creature, amount, blow });
  clearCondition(context, creature, 'asleep');
  const major = amount > sheet.hp / 2 || crippled;
  if ((major || (wound?.stuns && !tough && amount >= injuryPerShock(sheet))) && !senseless(creature)) {
    const bonus = { reason: 'High Pain Threshold', amount: tough ? 3 : 0 };
    const test = attributeTest(creature, 'HT', bonus, ...(major && wound ? [wound.knockdown] : []));
    rollSuccess(context, major ? MAJOR_WOUND : TELLING_BLOW, null, [test]);
  }
  for (let multiple = 1; multiple <= 4 && !is(creature, 'dead'); multiple++) {
    const threshold = -multiple * sheet.hp;
    if (before > threshold && creature.hp <= threshold)
      rollSuccess(context, DEATH, null, [attributeTest(creature, 'HT')]);
  }
  if (creature.study?.kind === 'aim') rollSuccess(context, KEEPING_AIM, null, [attributeTest(creature, 'Will')]);
}

const defineKnockdown = (id: string, label: string) =>
  defineSuccessRoll({
    id,
    label,
    vital: true,
    resolve(context, _: null, roll) {
      const creature = roll.by;
      if (isOutCold(creature)) return;
      if (succeeded(roll)) return record(context, 'B6', line`${creature} withstands ${label}.`, [roll]);
      const condition = roll.test.margin <= -5 || roll.test.result === 'critical failure' ? 'unconscious' : 'stunned';
      record(context, 'B6', line.danger`${capital(label)} knocks ${creature} down, ${condition}.`, [roll]);
      setCondition(context, creature, 'prone');
      setCondition(context, creature, condition);
    },
  });

const MAJOR_WOUND = defineKnockdown('majorWound', 'a major wound');
const TELLING_BLOW = defineKnockdown('tellingBlow', 'a telling blow');

const KEEPING_AIM = defineSuccessRoll({
  id: 'keepingAim',
  label: 'keeping an aim',
  resolve(context, _: null, roll) {
    if (roll.by.study?.kind !== 'aim') return;
    record(context, 'B13', line`${roll.by} ${succeeded(roll) ? 'keeps' : 'loses'} the aim.`, [roll]);
    if (!succeeded(roll)) spoilAim(roll.by);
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

export const injuryPrompts: PromptDefinition[] = [MAJOR_WOUND, TELLING_BLOW, KEEPING_AIM, DEATH, MORTAL_WOUND];
