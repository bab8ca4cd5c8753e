// M4, M9: a casting, from its first second to its roll.
import { z } from 'zod';
import { must, withId } from '../../core/collections.ts';
import { creatureId, duration, idOf, name, oneOf, onIsland, point, tagged, word } from '../../core/fields.ts';
import { formatDuration, startOfSecond, TICKS_PER_SECOND } from '../../core/time.ts';
import { tire } from '../../gurps/body/fatigue.ts';
import { provoke, REACH_SLACK_YD } from '../../gurps/combat/approach.ts';
import { checkStanding } from '../../gurps/combat/maneuvers.ts';
import { anywayField, checkAble, checkAwake, takeManeuver } from '../../gurps/combat/seconds.ts';
import { creatureCommand } from '../../gurps/command.ts';
import type { PromptDefinition, RuleQueries } from '../../gurps/context.ts';
import { is, senseless, type Creature } from '../../gurps/creature.ts';
import { defineSuccessRoll, rollSuccess } from '../../gurps/dice/deferred-rolls.ts';
import { attributeTest, checkTarget, succeeded } from '../../gurps/dice/roll.ts';
import { cue, line, markImportant, record } from '../../gurps/record.ts';
import { accepted, refusalIn, refuse, type Refusal } from '../../gurps/refusal.ts';
import { levelNamed, levelOf, traitLevel } from '../../gurps/sheet/traits.ts';
import { inFrameNow, positionOf } from '../../gurps/world.ts';
import { distance } from '../../space/vector.ts';
import { applyMagic, endSpells, type Magic } from './active-spells.ts';
import {
  castingCostOf,
  DIAGNOSIS_SECONDS,
  dueTickOf,
  forecastCasting,
  isRitual,
  stoneOf,
  stoneShare,
  type CastingCost,
} from './casting-cost.ts';
import { does } from './effects.ts';
import { localeOf } from './sites.ts';
import { isHostile, spellNamed, takesSpot, type Spell } from './spells.ts';
import {
  checkLornOn,
  ensureMage,
  KEEPS,
  mageOf,
  spellsOf,
  type Casting,
  type LornContext,
  type LornWorld,
} from './state.ts';
import { HINDRANCE_NAMES, timeModifier } from './tables.ts';
import { addToTally, fumble } from './tally.ts';

const DIAGNOSIS_DEFAULT = -6;
const COMMANDING_LEVEL = 3;

const RESISTANCE = defineSuccessRoll<LornWorld, Magic>({
  id: 'resistingMagic',
  label: 'resisting magic',
  resolve(context, magic, roll) {
    record(context, 'M4', line`${roll.by} ${succeeded(roll) ? 'resists' : 'fails to resist'} ${magic.name}.`, [roll]);
    if (!succeeded(roll)) applyMagic(context, magic);
  },
});

const isInRange = (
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
  if (isRitual(casting)) return tire(context, caster, 'the ritual', energy);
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
    const energy = { 'critical success': 0, success: cost, failure: 1, 'critical failure': cost }[result];
    const subject = context.world.creatures[casting.subject];
    const verb = succeeded(roll)
      ? isRitual(casting)
        ? 'performs'
        : 'casts'
      : result === 'failure'
        ? 'fails at'
        : 'botches';
    const price = isRitual(casting) ? '' : `, for ${energy} energy`;
    record(
      context,
      isRitual(casting) ? 'M9' : 'M4',
      [
        caster,
        ` ${verb} ${spell.name}`,
        ...(subject && subject !== caster ? [' on ', subject] : []),
        caster.player ? price : { gmOnly: price },
        '.',
      ],
      [roll],
    );
    cue(context, 'spell');
    if (isRitual(casting) || spell.time > 1) markImportant(context, caster);
    pay(context, caster, casting, energy);
    if (result === 'critical failure') fumble(context, caster);
    else if (succeeded(roll)) takeEffect(context, caster, casting, maintain);
  },
});

function finish(context: LornContext, caster: Creature, casting: Casting): void {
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
  prompts.some(({ who, resume }) => who === id && resume.rule === KEEPING_A_SPELL);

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
  finish(context, caster, casting);
}

export function abandon(context: LornContext, caster: Creature, rule: string, how: string): void {
  const mage = context.world.lorn.mages[caster.id];
  if (!mage?.casting) return;
  record(context, rule, line`The ${mage.casting.spell.name} of ${caster} ${how}.`);
  markImportant(context, caster);
  mage.casting = null;
}

const castFields = z.strictObject({
  spell: tagged('spell', name),
  /** Left out, it is the spell's listed time. */
  seconds: duration(1, 1000 * 3600).optional(),
  hindrances: z.array(word(HINDRANCE_NAMES)).max(HINDRANCE_NAMES.length).default([]),
  /** Left out, it is the caster. */
  target: creatureId.optional(),
  at: point.optional(),
  on: onIsland,
  stone: tagged('item', name).optional(),
  keep: oneOf(KEEPS).default('safely'),
  ...anywayField,
});

function checkGift(by: Creature, spell: Spell): Refusal | undefined {
  const { name: who, traits } = by.sheet;
  if (spell.class === 'ritual')
    return does(spell, 'command') && traitLevel(by.sheet, 'initiation') < COMMANDING_LEVEL
      ? refuse(`Commanding spirits needs Initiation ${COMMANDING_LEVEL}.`)
      : undefined;
  if (levelOf(traits, 'magery') === undefined) return refuse(`${who} lacks Magery.`);
  return by.statModifiers.drained ? refuse(`The magic of ${who} is drained for now.`) : undefined;
}

function checkTime({ rulings }: LornWorld, spell: Spell, seconds: number): Refusal | undefined {
  if (spell.class === 'ritual')
    return seconds === spell.time
      ? undefined
      : refuse(`A ritual takes its listed time: ${formatDuration(spell.time)}.`);
  return timeModifier(rulings, seconds, spell.time) === undefined
    ? refuse(`${spell.name} takes at least ${formatDuration(Math.ceil(spell.time / 4))}.`)
    : undefined;
}

function checkSubject(queries: RuleQueries<LornWorld>, by: Creature, casting: Casting): Refusal | undefined {
  const { spell, spot } = casting;
  const subject = queries.world.creatures[casting.subject];
  if (!subject || !queries.sees(by, subject) || is(subject, 'dead'))
    return refuse(`${by.sheet.name} cannot see any such living subject.`);
  if (spot ? !takesSpot(spell) : does(spell, 'blink'))
    return refuse(`${spell.name} is cast ${spot ? 'on a creature' : 'at a spot'}.`);
  if (subject === by && does(spell, 'missile', 'command')) return refuse(`${spell.name} needs a target.`);
  if (does(spell, 'command') && !subject.sheet.undead)
    return refuse('Only the undead are spirits that can be commanded.');
  return isInRange(queries.world, by, casting) ? undefined : refuse(`${spell.name} reaches ${spell.range} yd.`);
}

function planCasting(
  queries: RuleQueries<LornWorld>,
  by: Creature,
  fields: z.output<typeof castFields>,
): Casting | Refusal {
  const { world } = queries;
  const spell = spellNamed(spellsOf(world.lorn), fields.spell);
  const level =
    levelNamed(by.sheet.spells, fields.spell) ??
    (spell?.class === 'ritual' ? levelNamed(by.sheet.skills, fields.spell) : undefined);
  if (!spell) return refuse(`${fields.spell} is not on this table’s list of spells.`);
  if (level === undefined) return refuse(`${by.sheet.name} does not know ${spell.name}.`);
  const { seconds = spell.time, hindrances, keep, at, on = null, stone = null, target = by.id } = fields;
  const casting: Casting = {
    spell,
    level,
    seconds,
    hindrances,
    keep,
    stone,
    subject: target,
    spot: at ? { frame: on, at } : null,
    sinceTick: startOfSecond(world.tick),
    locale: localeOf(world, by),
    injury: 0,
    diagnosis: does(spell, 'heal') ? 'due' : null,
  };
  if (stone !== null && isRitual(casting)) return refuse('An emmilstone cannot pay for a ritual.');
  if (stone !== null && !stoneOf(mageOf(world, by), casting))
    return refuse(`${by.sheet.name} has no emmilstone of that name.`);
  return (
    checkGift(by, spell) ??
    checkTime(world, spell, seconds) ??
    checkSubject(queries, by, casting) ??
    checkTarget(castingCostOf(queries, by, casting).test) ??
    casting
  );
}

const cast = creatureCommand({
  about: 'Casts a spell or performs a ritual, by default on the caster and in its listed time.',

  fields: castFields.shape,
  check: (world: LornWorld, fields, by, queries) =>
    checkLornOn(world) ??
    checkAble(by) ??
    refusalIn(planCasting(queries, by, fields)) ??
    checkStanding(queries, by, fields.anyway),
  forecast: (queries, fields, by) => forecastCasting(queries, by, accepted(planCasting(queries, by, fields))),
  run(context, fields, by) {
    const casting = accepted(planCasting(context, by, fields));
    if (!takeManeuver(context, by)) return;
    if (dueTickOf(casting) - casting.sinceTick === TICKS_PER_SECOND) return finish(context, by, casting);
    ensureMage(context.world, by).casting = casting;
    record(context, 'M4', line`${by} begins ${casting.spell.name}.`);
  },
});

const checkCasting = (world: LornWorld, by: Creature): Refusal | undefined =>
  mageOf(world, by).casting ? undefined : refuse(`${by.sheet.name} is not casting.`);

const lengthen = creatureCommand({
  about: 'Draws the casting out to a longer time.',

  free: true,
  fields: { seconds: duration(1, 1000 * 3600) },
  check(world: LornWorld, { seconds }, by) {
    const { casting } = mageOf(world, by);
    if (!casting) return checkCasting(world, by);
    return seconds > casting.seconds
      ? checkTime(world, casting.spell, seconds)
      : refuse(`The casting takes ${formatDuration(casting.seconds)} already.`);
  },
  forecast: (queries, { seconds }, by) =>
    forecastCasting(queries, by, { ...must(mageOf(queries.world, by).casting, 'a casting'), seconds }),
  run(context, { seconds }, by) {
    const casting = must(mageOf(context.world, by).casting, 'a casting');
    casting.seconds = seconds;
    record(context, 'M5', line`${by} draws ${casting.spell.name} out to ${formatDuration(seconds)}.`);
  },
});

const cancelCasting = creatureCommand({
  about: 'Gives up the casting.',
  purpose: () => 'casting',
  free: true,
  check: (world: LornWorld, _, by) => checkCasting(world, by),
  run: (context, _, by) => abandon(context, by, 'M4', 'is given up'),
});

const maintain = creatureCommand({
  about: 'Says how long a spell is kept up, or ends it now.',
  purpose: () => 'magic',
  free: true,
  fields: { working: idOf('activeSpell'), keep: oneOf([...KEEPS, 'end']) },
  check(world: LornWorld, { working, keep }, by) {
    const own = world.lorn.activeSpells.find((each) => each.id === working && each.caster === by.id);
    return own?.upkeep
      ? checkAwake(by)
      : refuse(`That is not a spell that ${by.sheet.name} can ${keep === 'end' ? 'end' : 'maintain'}.`);
  },
  run(context, { working, keep }) {
    if (keep === 'end') return endSpells(context, 'M4', (each) => each.id === working);
    const own = must(withId(context.world.lorn.activeSpells, working), 'a spell');
    own.upkeep &&= { ...own.upkeep, keep };
  },
});

export const castingCommands = { cast, lengthen, cancelCasting, maintain };

export const castingPrompts: PromptDefinition<LornWorld>[] = [RESISTANCE, CASTING, DIAGNOSIS];
