// M4, M9, B15: a casting, from its first second to its roll.
import { TICKS_PER_SECOND } from '../../core/time.ts';
import { spendFp } from '../../gurps/body/fatigue.ts';
import { provoke, REACH_SLACK_YD } from '../../gurps/combat/approach.ts';
import type { PromptDefinition } from '../../gurps/context.ts';
import { senseless, type Creature } from '../../gurps/creature.ts';
import { defineSuccessRoll, rollSuccess } from '../../gurps/dice/deferred-rolls.ts';
import { attributeTest, checkTarget, succeeded } from '../../gurps/dice/roll.ts';
import { cue, line, markImportant, record } from '../../gurps/record.ts';
import { levelNamed, traitLevel } from '../../gurps/sheet/traits.ts';
import { inFrameNow, positionOf } from '../../gurps/world.ts';
import { distance } from '../../space/vector.ts';
import { applyMagic, type Magic } from './active-spells.ts';
import {
  castingCostOf,
  DIAGNOSIS_SECONDS,
  dueTickOf,
  isRitual,
  stoneOf,
  stoneShare,
  type CastingCost,
} from './casting-cost.ts';
import { does, effectsOf } from './effects.ts';
import { DISTRACTION } from './ordinary-casting.ts';
import { isHostile } from './spells.ts';
import { ensureMage, mageOf, type Casting, type LornContext, type LornWorld } from './state.ts';
import { addToTally, fumble } from './tally.ts';

const DIAGNOSIS_DEFAULT = -6;

const RESISTANCE = defineSuccessRoll<LornWorld, Magic>({
  id: 'resistingMagic',
  label: 'resisting magic',
  resolve(context, magic, roll) {
    record(context, 'M4', line`${roll.by} ${succeeded(roll) ? 'resists' : 'fails to resist'} ${magic.name}.`, [roll]);
    if (!succeeded(roll)) applyMagic(context, magic);
  },
});

export const isInRange = (
  world: LornWorld,
  caster: Creature,
  { spell, spot, subject }: Pick<Casting, 'spell' | 'spot' | 'subject'>,
): boolean => {
  const other = world.creatures[subject];
  const at = spot ? inFrameNow(world, spot, null) : other && positionOf(world, other);
  const adrift = spot?.frame && !world.frames[spot.frame];
  return at !== undefined && !adrift && distance(positionOf(world, caster), at) <= spell.range + REACH_SLACK_YD;
};

function pay(context: LornContext, caster: Creature, casting: Casting, energy: number): void {
  if (!context.world.rulings.lorn) return spendFp(context, caster, casting.spell.name, energy);
  if (isRitual(casting)) return spendFp(context, caster, 'the ritual', energy);
  const mage = ensureMage(context.world, caster);
  const stone = stoneOf(mage, casting);
  const share = stoneShare(mage, casting, energy);
  if (stone) stone.spent += share;
  addToTally(context, caster, energy - share, false);
}

function takeEffect(context: LornContext, caster: Creature, casting: Casting, maintain: number | null): void {
  const { spell, spot, keep, level: skill } = casting;
  const subject = context.world.creatures[casting.subject];
  if (!subject || !isInRange(context.world, caster, casting))
    return record(context, 'M4', line`The ${spell.name} of ${caster} falls short: its subject is out of range.`);
  const seconds = spell.duration ?? 1;
  const upkeep = maintain === null || senseless(caster) ? null : { cost: maintain, seconds, keep };
  const magic = {
    name: spell.name,
    effect: spell.effect,
    caster: caster.id,
    subject: subject.id,
    spot,
    seconds,
    skill,
    upkeep,
  };
  if (isHostile(spell) && subject !== caster) provoke(context, caster, subject);
  // A missile is met with a defence instead.
  if (subject === caster || !isHostile(spell) || does(spell, 'missile')) applyMagic(context, magic);
  else rollSuccess(context, RESISTANCE, magic, [attributeTest(subject, 'Will')]);
}

const CASTING = defineSuccessRoll<LornWorld, { casting: Casting } & Omit<CastingCost, 'test'>>({
  id: 'casting',
  label: 'a casting',
  resolve(context, { casting, cost, maintain }, roll) {
    const caster = roll.by;
    const { spell, diagnosis } = casting;
    const result = roll.test.result === 'failure' && diagnosis === 'failed' ? 'critical failure' : roll.test.result;
    const { lorn } = context.world.rulings;
    const failure = lorn ? 1 : Math.min(1, cost);
    const energy = { 'critical success': 0, success: cost, failure, 'critical failure': cost }[result];
    const subject = context.world.creatures[casting.subject];
    const verb = succeeded(roll)
      ? isRitual(casting)
        ? 'performs'
        : 'casts'
      : result === 'failure'
        ? 'fails at'
        : 'botches';
    const isJudged = succeeded(roll) ? effectsOf(spell).length === 0 : result === 'critical failure' && !lorn;
    const price = isRitual(casting) || !lorn ? '' : `, for ${energy} energy`;
    record(
      context,
      !lorn ? 'B15' : isRitual(casting) ? 'M9' : 'M4',
      [
        caster,
        ` ${verb} ${spell.name}`,
        ...(subject && subject !== caster ? [' on ', subject] : []),
        caster.player ? price : { gmOnly: price },
        isJudged ? '. The GM says what comes of it.' : '.',
      ],
      [roll],
    );
    cue(context, 'spell');
    if (isRitual(casting) || spell.time > 1) markImportant(context, caster);
    pay(context, caster, casting, energy);
    if (result === 'critical failure' && lorn) fumble(context, caster);
    else if (succeeded(roll)) takeEffect(context, caster, casting, maintain);
  },
});

export function finishCasting(context: LornContext, caster: Creature, casting: Casting): void {
  const { test, ...price } = castingCostOf(context, caster, casting);
  Object.assign(ensureMage(context.world, caster), { casting: null }, !isRitual(casting) && { drawn: 0 });
  if (checkTarget(test)) record(context, 'M4', line`The ${casting.spell.name} of ${caster} is past saving.`);
  else rollSuccess(context, CASTING, { casting, ...price }, [test]);
}

const DIAGNOSIS = defineSuccessRoll<LornWorld>({
  id: 'diagnosis',
  label: 'a diagnosis',
  resolve(context, _, roll) {
    const { casting } = mageOf(context.world, roll.by);
    record(context, 'M9', line`${roll.by} ${succeeded(roll) ? 'finds' : 'cannot find'} what is wrong.`, [roll]);
    if (casting?.diagnosis) casting.diagnosis = succeeded(roll) ? 'sound' : 'failed';
  },
});

export const KEEPING_A_SPELL = 'keepingSpell';
const isDisrupted = ({ prompts }: LornWorld, { id }: Creature): boolean =>
  prompts.some(({ who, resume }) => who === id && [KEEPING_A_SPELL, DISTRACTION.id].includes(resume.rule));

/** Called as each second ends. */
export function advanceCasting(context: LornContext, caster: Creature, casting: Casting): void {
  const { tick } = context.world;
  if (casting.diagnosis === 'due' && tick >= casting.sinceTick + DIAGNOSIS_SECONDS * TICKS_PER_SECOND) {
    const base =
      levelNamed(caster.sheet.skills, 'Diagnosis') ??
      caster.sheet.iq + DIAGNOSIS_DEFAULT + 2 * Math.min(2, traitLevel(caster.sheet, 'eidetic memory'));
    casting.diagnosis = 'failed';
    rollSuccess(context, DIAGNOSIS, null, [{ by: caster, label: 'Diagnosis', base, modifiers: [] }]);
  }
  // A wound that may have ruined it is settled first.
  if (tick < dueTickOf(casting) || isDisrupted(context.world, caster)) return;
  if (!caster.spent.includes('maneuver')) caster.spent.push('maneuver');
  finishCasting(context, caster, casting);
}

export function abandon(context: LornContext, caster: Creature, rule: string, how: string): void {
  const mage = context.world.lorn.mages[caster.id];
  if (!mage?.casting) return;
  record(context, rule, line`The ${mage.casting.spell.name} of ${caster} ${how}.`);
  markImportant(context, caster);
  mage.casting = null;
}

export const castingPrompts: PromptDefinition<LornWorld>[] = [RESISTANCE, CASTING, DIAGNOSIS, DISTRACTION];
