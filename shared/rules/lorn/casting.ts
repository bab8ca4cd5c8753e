// M4, M9: a casting, from its first second to its roll.
import { z } from 'zod';
import { formatDuration, startOfSecond, TICKS_PER_SECOND } from '../../core/time.ts';
import { must } from '../../core/world.ts';
import { provoke, REACH_SLACK_YD } from '../../gurps/combat/approach.ts';
import { accepted, creatureCommand, refusalIn, refuse, type Refusal } from '../../gurps/command.ts';
import { helpless, is, senseless, type Creature } from '../../gurps/creature.ts';
import { tire } from '../../gurps/body/fatigue.ts';
import { checkStanding } from '../../gurps/combat/maneuvers.ts';
import { positionOf, type Ask } from '../../gurps/context.ts';
import { cue, flag, line, record } from '../../gurps/record.ts';
import { attributeTest, checkTarget, succeeded } from '../../gurps/dice/roll.ts';
import { anywayField, takeManeuver, unable } from '../../gurps/combat/seconds.ts';
import { levelNamed, levelOf } from '../../gurps/sheet/traits.ts';
import { attempt, trial } from '../../gurps/dice/deferred-rolls.ts';
import { id, name, oneOf, point, wholeNumber, word } from '../../core/fields.ts';
import { inFrame } from '../../space/leg.ts';
import { distance } from '../../space/vector.ts';
import { does } from './effects.ts';
import {
  DIAGNOSIS_SECONDS,
  dueTickOf,
  forecastCasting,
  isRitual,
  reckon,
  stoneOf,
  stoneShare,
  type Reckoning,
} from './casting-cost.ts';
import { localeOf } from './sites.ts';
import { isHostile, spellNamed, takesSpot, type Spell } from './spells.ts';
import {
  checkLornOn,
  enrol,
  KEEPS,
  mageOf,
  spellsOf,
  traitLevel,
  type Casting,
  type LornPlay,
  type LornWorld,
} from './state.ts';
import { HINDRANCE_NAMES, timeModifier } from './tables.ts';
import { addToTally, fumble } from './tally.ts';
import { endWorkings, work, type Magic } from './active-spells.ts';

const DIAGNOSIS_DEFAULT = -6;
const COMMANDING_LEVEL = 3;

const RESISTANCE = trial<LornWorld, Magic>({
  id: 'resisting magic',
  resolve(play, magic, roll) {
    record(play, 'M4', line`${roll.by} ${succeeded(roll) ? 'resists' : 'fails to resist'} ${magic.name}.`, [roll]);
    if (!succeeded(roll)) work(play, magic);
  },
});

const isInRange = (
  world: LornWorld,
  caster: Creature,
  { spell, spot, subject }: Pick<Casting, 'spell' | 'spot' | 'subject'>,
): boolean => {
  const other = world.creatures[subject];
  const at = spot ? inFrame(world.frames, spot, null, world.tick) : other && positionOf(world, other);
  const adrift = spot?.frame && !world.frames[spot.frame];
  return at !== undefined && !adrift && distance(positionOf(world, caster), at) <= spell.range + REACH_SLACK_YD;
};

function pay(play: LornPlay, caster: Creature, casting: Casting, energy: number): void {
  if (isRitual(casting)) return tire(play, caster, 'the ritual', energy);
  const mage = enrol(play.world, caster);
  const [stone, share] = [stoneOf(mage, casting), stoneShare(mage, casting, energy)];
  if (stone) stone.spent += share;
  addToTally(play, caster, energy - share, false);
}

function takeEffect(play: LornPlay, caster: Creature, casting: Casting, maintain: number | null): void {
  const { spell, spot, keep, level: skill } = casting;
  const subject = play.world.creatures[casting.subject];
  if (!subject || !isInRange(play.world, caster, casting))
    return record(play, 'M4', line`The ${spell.name} of ${caster} falls short: its subject is out of range.`);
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
  if (isHostile(spell) && subject !== caster) provoke(play, caster, subject);
  // A missile is met with a defence instead.
  if (subject === caster || !isHostile(spell) || does(spell, 'missile')) work(play, magic);
  else attempt(play, RESISTANCE, magic, [attributeTest(subject, 'Will')]);
}

const CASTING = trial<LornWorld, { casting: Casting } & Omit<Reckoning, 'test'>>({
  id: 'a casting',
  resolve(play, { casting, cost, maintain }, roll) {
    const caster = roll.by;
    const { spell, diagnosis } = casting;
    const result = roll.test.result === 'failure' && diagnosis === 'failed' ? 'critical failure' : roll.test.result;
    const energy = { 'critical success': 0, success: cost, failure: 1, 'critical failure': cost }[result];
    const subject = play.world.creatures[casting.subject];
    const verb = succeeded(roll)
      ? isRitual(casting)
        ? 'performs'
        : 'casts'
      : result === 'failure'
        ? 'fails at'
        : 'botches';
    const price = isRitual(casting) ? '' : `, for ${energy} energy`;
    record(
      play,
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
    cue(play, 'spell');
    if (isRitual(casting) || spell.time > 1) flag(play, caster);
    pay(play, caster, casting, energy);
    if (result === 'critical failure') fumble(play, caster);
    else if (succeeded(roll)) takeEffect(play, caster, casting, maintain);
  },
});

function finish(play: LornPlay, caster: Creature, casting: Casting): void {
  const { test, ...price } = reckon(play, caster, casting);
  Object.assign(enrol(play.world, caster), { casting: null }, !isRitual(casting) && { drawn: 0 });
  if (checkTarget(test)) record(play, 'M4', line`The ${casting.spell.name} of ${caster} is past saving.`);
  else attempt(play, CASTING, { casting, ...price }, [test]);
}

const DIAGNOSIS = trial<LornWorld>({
  id: 'a diagnosis',
  resolve(play, _, roll) {
    const { casting } = mageOf(play.world, roll.by);
    record(play, 'M9', line`${roll.by} ${succeeded(roll) ? 'finds' : 'cannot find'} what is wrong.`, [roll]);
    if (casting?.diagnosis) casting.diagnosis = succeeded(roll) ? 'sound' : 'failed';
  },
});

export const KEEPING_A_SPELL = 'keeping a spell';
const isDisrupted = ({ prompts }: LornWorld, { id }: Creature): boolean =>
  prompts.some(({ who, resume }) => who === id && resume.rule === KEEPING_A_SPELL);

/** Called as each second ends. */
export function advanceCasting(play: LornPlay, caster: Creature, casting: Casting): void {
  const { tick } = play.world;
  if (casting.diagnosis === 'due' && tick >= casting.sinceTick + DIAGNOSIS_SECONDS * TICKS_PER_SECOND) {
    const base =
      levelNamed(caster.sheet.skills, 'Diagnosis') ??
      caster.sheet.iq + DIAGNOSIS_DEFAULT + 2 * Math.min(2, traitLevel(caster, 'eidetic memory'));
    casting.diagnosis = 'failed';
    attempt(play, DIAGNOSIS, null, [{ by: caster, label: 'Diagnosis', base, modifiers: [] }]);
  }
  // A wound that may have ruined it is settled first.
  if (tick < dueTickOf(casting) || isDisrupted(play.world, caster)) return;
  if (!caster.spent.includes('maneuver')) caster.spent.push('maneuver');
  finish(play, caster, casting);
}

export function abandon(play: LornPlay, caster: Creature, rule: string, how: string): void {
  const mage = play.world.lorn.mages[caster.id];
  if (!mage?.casting) return;
  record(play, rule, line`The ${mage.casting.spell.name} of ${caster} ${how}.`);
  flag(play, caster);
  mage.casting = null;
}

const castFields = z.strictObject({
  spell: name,
  /** Left out, it is the spell's listed time. */
  seconds: wholeNumber(1, 1000 * 3600).optional(),
  hindrances: z.array(word(HINDRANCE_NAMES)).max(HINDRANCE_NAMES.length).default([]),
  /** Left out, it is the caster. */
  target: id.optional(),
  at: point.optional(),
  on: id.optional(),
  stone: name.optional(),
  keep: oneOf(KEEPS).default('safely'),
  ...anywayField,
});

function checkGift(by: Creature, spell: Spell): Refusal | undefined {
  const { name: who, traits } = by.sheet;
  if (spell.class === 'ritual')
    return does(spell, 'command') && traitLevel(by, 'initiation') < COMMANDING_LEVEL
      ? refuse(`Commanding spirits needs Initiation ${COMMANDING_LEVEL}.`)
      : undefined;
  if (levelOf(traits, 'magery') === undefined) return refuse(`${who} lacks Magery.`);
  return by.boons.drained ? refuse(`The magic of ${who} is drained for now.`) : undefined;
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

function checkSubject(ask: Ask<LornWorld>, by: Creature, casting: Casting): Refusal | undefined {
  const { spell, spot } = casting;
  const subject = ask.world.creatures[casting.subject];
  if (!subject || !ask.sees(by, subject) || is(subject, 'dead'))
    return refuse(`${by.sheet.name} cannot see any such living subject.`);
  if (spot ? !takesSpot(spell) : does(spell, 'blink'))
    return refuse(`${spell.name} is cast ${spot ? 'on a creature' : 'at a spot'}.`);
  if (subject === by && does(spell, 'missile', 'command')) return refuse(`${spell.name} needs a target.`);
  if (does(spell, 'command') && !subject.sheet.undead)
    return refuse('Only the undead are spirits that can be commanded.');
  return isInRange(ask.world, by, casting) ? undefined : refuse(`${spell.name} reaches ${spell.range} yd.`);
}

function planCasting(ask: Ask<LornWorld>, by: Creature, fields: z.output<typeof castFields>): Casting | Refusal {
  const { world } = ask;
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
    checkSubject(ask, by, casting) ??
    checkTarget(reckon(ask, by, casting).test) ??
    casting
  );
}

const cast = creatureCommand({
  parse: castFields,
  check: (world: LornWorld, fields, by, ask) =>
    checkLornOn(world) ??
    unable(by, helpless(by)) ??
    refusalIn(planCasting(ask, by, fields)) ??
    checkStanding(ask, by, fields.anyway),
  forecast: (ask, fields, by) => forecastCasting(ask, by, accepted(planCasting(ask, by, fields))),
  run(play, fields, by) {
    const casting = accepted(planCasting(play, by, fields));
    if (!takeManeuver(play, by)) return;
    if (dueTickOf(casting) - casting.sinceTick === TICKS_PER_SECOND) return finish(play, by, casting);
    enrol(play.world, by).casting = casting;
    record(play, 'M4', line`${by} begins ${casting.spell.name}.`);
  },
});

const checkCasting = (world: LornWorld, by: Creature): Refusal | undefined =>
  mageOf(world, by).casting ? undefined : refuse(`${by.sheet.name} is not casting.`);

const lengthen = creatureCommand({
  free: true,
  parse: z.strictObject({ seconds: wholeNumber(1, 1000 * 3600) }),
  check(world: LornWorld, { seconds }, by) {
    const { casting } = mageOf(world, by);
    if (!casting) return checkCasting(world, by);
    return seconds > casting.seconds
      ? checkTime(world, casting.spell, seconds)
      : refuse(`The casting takes ${formatDuration(casting.seconds)} already.`);
  },
  forecast: (ask, { seconds }, by) =>
    forecastCasting(ask, by, { ...must(mageOf(ask.world, by).casting, 'a casting'), seconds }),
  run(play, { seconds }, by) {
    const casting = must(mageOf(play.world, by).casting, 'a casting');
    casting.seconds = seconds;
    record(play, 'M5', line`${by} draws ${casting.spell.name} out to ${formatDuration(seconds)}.`);
  },
});

const cancelCasting = creatureCommand({
  free: true,
  parse: z.strictObject({}),
  check: (world: LornWorld, _, by) => checkCasting(world, by),
  run: (play, _, by) => abandon(play, by, 'M4', 'is given up'),
});

/** Says how long a spell is kept up. `end` stops it now. */
const maintain = creatureCommand({
  free: true,
  parse: z.strictObject({ working: id, keep: oneOf([...KEEPS, 'end']) }),
  check(world: LornWorld, { working, keep }, by) {
    const own = world.lorn.workings.find((each) => each.id === working && each.caster === by.id);
    return own?.upkeep
      ? unable(by, senseless(by))
      : refuse(`That is not a spell that ${by.sheet.name} can ${keep === 'end' ? 'end' : 'maintain'}.`);
  },
  run(play, { working, keep }) {
    if (keep === 'end') return endWorkings(play, 'M4', (each) => each.id === working);
    const own = must(
      play.world.lorn.workings.find((each) => each.id === working),
      'a spell',
    );
    own.upkeep &&= { ...own.upkeep, keep };
  },
});

export const castingCommands = { cast, lengthen, cancelCasting, maintain };
