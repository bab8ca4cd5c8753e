import { listOf } from '../../core/words.ts';
import type { RuleContext } from '../context.ts';
import { CONDITIONS, is, isOutOfFp, soundBody, type Creature } from '../creature.ts';
import { defineSuccessRoll, rollRoutinely } from '../dice/deferred-rolls.ts';
import { attributeTest, succeeded } from '../dice/roll.ts';
import { cue, line, record } from '../record.ts';
import { clearCondition } from './conditions.ts';

export const NIGHT_SECONDS = 8 * 3600;

/** B10: one second of recovery. Only a safe second counts, and an unsafe one starts the long waits again. */
export function recover(context: RuleContext, creature: Creature, safe: boolean): void {
  const { seconds, sheet } = creature;
  const { rulings } = context.world;
  const active = creature.spent.includes('walk') || creature.spent.includes('maneuver');
  const tired = creature.fp !== null && sheet.fp !== null && creature.fp < sheet.fp;
  if (safe && tired && !active) seconds.resting += 1;
  seconds.asleep = safe && is(creature, 'asleep') ? seconds.asleep + 1 : 0;
  seconds.cleanAir = safe && is(creature, 'coughing') ? seconds.cleanAir + 1 : 0;
  seconds.senseless = safe && is(creature, 'unconscious') ? seconds.senseless + 1 : 0;

  if (seconds.resting >= rulings.restMinutesPerFp * 60 && creature.fp !== null) {
    seconds.resting = 0;
    creature.fp += 1;
  }
  if (seconds.asleep >= NIGHT_SECONDS) {
    seconds.asleep = 0;
    restOvernight(context, creature);
  }
  if (seconds.cleanAir >= rulings.coughSeconds) {
    record(context, 'B10', line.routine`${creature} stops coughing.`);
    clearCondition(context, creature, 'coughing');
  }
  const mayWake = creature.hp > 0 && !isOutOfFp(creature) && !is(creature, 'mortally wounded');
  if (seconds.senseless >= rulings.wakeMinutes * 60 && mayWake) {
    record(context, 'B10', line`${creature} comes round.`);
    clearCondition(context, creature, 'unconscious');
  }
}

export const HEALING = defineSuccessRoll({
  id: 'healing',
  label: 'healing',
  resolve(context, _: null, roll) {
    if (roll.by.hp >= roll.by.sheet.hp || is(roll.by, 'dead')) return;
    record(context, 'B10', line`${roll.by} ${succeeded(roll) ? 'heals 1 HP' : 'does not heal'} overnight.`, [roll]);
    if (succeeded(roll)) roll.by.hp += 1;
    mendLimbs(context, roll.by);
  },
});

export function restOvernight(context: RuleContext, creature: Creature, decreed = false): void {
  context.emit({ kind: 'rested', creature, decreed });
  if (creature.hp < creature.sheet.hp) rollRoutinely(context, HEALING, null, attributeTest(creature, 'HT'));
}

export function makeWhole(context: RuleContext, creature: Creature): void {
  for (const condition of CONDITIONS) clearCondition(context, creature, condition);
  Object.assign(creature, soundBody(creature.sheet));
  context.emit({ kind: 'made whole', creature });
}

export function heal(context: RuleContext, creature: Creature, amount: number, rule: string, remark = ''): void {
  const healed = Math.min(amount, creature.sheet.hp - creature.hp);
  creature.hp += healed;
  record(context, rule, line`${creature} regains ${healed} HP${remark}.`);
  cue(context, 'healing', { hp: healed });
  mendLimbs(context, creature);
}

/** B11: crippling lasts until the creature has all of its HP again. */
export function mendLimbs(context: RuleContext, creature: Creature): void {
  if (creature.hp < creature.sheet.hp || creature.crippled.length === 0) return;
  record(context, 'B11', line`${creature} has the use of the ${listOf(creature.crippled)} again.`);
  creature.crippled = [];
}

export function refresh(context: RuleContext, creature: Creature, amount: number, rule: string, remark = ''): void {
  if (creature.fp === null) return;
  const regained = Math.min(amount, (creature.sheet.fp ?? 0) - creature.fp);
  creature.fp += regained;
  record(context, rule, (remark ? line : line.routine)`${creature} regains ${regained} FP${remark}.`);
}
