// M4, M9, B15: beginning a casting, and changing one or keeping it up.
import { z } from 'zod';
import { must, withId } from '../../core/collections.ts';
import { creatureId, duration, idOf, name, oneLine, oneOf, onIsland, point, tagged, word } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import { formatDuration, startOfSecond, TICKS_PER_SECOND } from '../../core/time.ts';
import { anywayField, checkAble, checkAwake, checkStanding, takeManeuver } from '../../gurps/combat/seconds.ts';
import { creatureCommand } from '../../gurps/command.ts';
import type { RuleQueries } from '../../gurps/context.ts';
import { is, type Creature } from '../../gurps/creature.ts';
import { freeModifier, modifierFields } from '../../gurps/dice/free-modifier.ts';
import { checkTarget } from '../../gurps/dice/roll.ts';
import { line, record, recordFor } from '../../gurps/record.ts';
import { accepted, refusalIn, refuse, type Refusal } from '../../gurps/refusal.ts';
import type { Sheet } from '../../gurps/sheet/sheet.ts';
import { checkSheetSize } from '../../gurps/sheet/size.ts';
import { levelOf, plainName, traitLevel } from '../../gurps/sheet/traits.ts';
import { endSpells } from './active-spells.ts';
import { castingCostOf, dueTickOf, forecastCasting, isRitual, stoneOf } from './casting-cost.ts';
import { abandon, finishCasting, isInRange } from './casting.ts';
import { describeEffects, does } from './effects.ts';
import {
  effectOf,
  figuresOf,
  listedFor,
  sheetSpell,
  spellLevel,
  termsOf,
  typedSpellFields,
  withEffect,
} from './sheet-spells.ts';
import { localeOf } from './sites.ts';
import { takesSpot, type Spell } from './spells.ts';
import { checkLornOn, ensureMage, KEEPS, mageOf, spellsOf, type Casting, type LornWorld } from './state.ts';
import { HINDRANCE_NAMES, timeModifier } from './tables.ts';

const COMMANDING_LEVEL = 3;

const castFields = z.strictObject({
  spell: tagged('spell', oneLine(LIMITS.traitNameLength)),
  /** Left out, it is the spell's listed time. */
  seconds: duration(1, 1000 * 3600).optional(),
  hindrances: z.array(word(HINDRANCE_NAMES)).max(HINDRANCE_NAMES.length).default([]),
  /** Left out, it is the caster. */
  target: creatureId.optional(),
  at: point.optional(),
  on: onIsland,
  stone: tagged('item', name).optional(),
  keep: oneOf(KEEPS).default('safely'),
  ...typedSpellFields,
  ...modifierFields,
  ...anywayField,
});

function checkGift({ rulings }: LornWorld, by: Creature, spell: Spell): Refusal | undefined {
  const { name: who, traits } = by.sheet;
  if (spell.class === 'ritual')
    return does(spell, 'command') && traitLevel(by.sheet, 'initiation') < COMMANDING_LEVEL
      ? refuse(`Commanding spirits needs Initiation ${COMMANDING_LEVEL}.`)
      : undefined;
  if (rulings.lorn && levelOf(traits, 'magery') === undefined) return refuse(`${who} lacks Magery.`);
  return by.statModifiers.drained ? refuse(`The magic of ${who} is drained for now.`) : undefined;
}

function checkTime({ rulings }: LornWorld, spell: Spell, seconds: number): Refusal | undefined {
  if (spell.class === 'ritual' || !rulings.lorn)
    return seconds === spell.time
      ? undefined
      : refuse(`${rulings.lorn ? 'A ritual' : spell.name} takes its listed time: ${formatDuration(spell.time)}.`);
  return timeModifier(rulings, seconds, spell.time) === undefined
    ? refuse(`${spell.name} takes at least ${formatDuration(Math.ceil(spell.time / 4))}.`)
    : undefined;
}

function checkSubject(queries: RuleQueries<LornWorld>, by: Creature, casting: Casting): Refusal | undefined {
  const { spell, spot } = casting;
  const subject = queries.world.creatures[casting.subject];
  if (!subject || !queries.sees(by, subject) || is(subject, 'dead'))
    return refuse(`The spell’s subject is dead, or out of ${by.sheet.name}’s sight.`);
  if (spot ? !takesSpot(spell) : does(spell, 'blink'))
    return refuse(`${spell.name} is cast ${spot ? 'on a creature' : 'at a spot'}.`);
  if (subject === by && does(spell, 'missile', 'command')) return refuse(`${spell.name} needs a target.`);
  if (does(spell, 'command') && !subject.sheet.undead)
    return refuse('Only the undead are spirits that can be commanded.');
  return isInRange(queries.world, by, casting) ? undefined : refuse(`${spell.name} reaches ${spell.range} yd.`);
}

/** The sheet that a casting leaves, if it says something new of what the spell does. */
const sheetAfter = ({ sheet }: Creature, { spell, effect }: z.output<typeof castFields>): Sheet | undefined =>
  effect === undefined || effect === effectOf(sheet, spell) ? undefined : withEffect(sheet, spell, plainName(effect));

function spellToCast(world: LornWorld, by: Creature, fields: z.output<typeof castFields>): Spell | Refusal {
  const { sheet } = by;
  const list = spellsOf(world.lorn);
  const listed = listedFor(sheet, fields.spell, list, world.rulings.lorn);
  if (spellLevel(sheet, fields.spell, list) === undefined)
    return refuse(`${sheet.name} does not know ${listed?.name ?? fields.spell}.`);
  if (!world.rulings.lorn && (fields.stone !== undefined || fields.hindrances.length > 0))
    return must(checkLornOn(world), 'a refusal');
  if (listed)
    return (fields.cost ?? fields.maintain ?? fields.duration ?? fields.effect) === undefined
      ? listed
      : refuse(`${listed.name} is on this table’s list, which gives its cost and its effect.`);
  const next = sheetAfter(by, fields);
  const tooLarge = next && checkSheetSize(world, next, { old: sheet, byPlayer: by.player });
  return tooLarge ?? sheetSpell(sheet, fields.spell, fields, world.rulings.lorn);
}

function planCasting(
  queries: RuleQueries<LornWorld>,
  by: Creature,
  fields: z.output<typeof castFields>,
): Casting | Refusal {
  const { world } = queries;
  const spell = spellToCast(world, by, fields);
  if ('reason' in spell) return spell;
  const level = must(spellLevel(by.sheet, fields.spell, spellsOf(world.lorn)), 'a level');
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
    diagnosis: world.rulings.lorn && does(spell, 'heal') ? 'due' : null,
    ...(fields.modifier !== 0 && { modifier: freeModifier(fields) }),
  };
  if (stone !== null && isRitual(casting)) return refuse('An emmilstone cannot pay for a ritual.');
  if (stone !== null && !stoneOf(mageOf(world, by), casting))
    return refuse(`${by.sheet.name} has no emmilstone of that name.`);
  return (
    checkGift(world, by, spell) ??
    checkTime(world, spell, seconds) ??
    checkSubject(queries, by, casting) ??
    checkTarget(castingCostOf(queries, by, casting).test) ??
    casting
  );
}

const cast = creatureCommand({
  about:
    'Casts a spell or performs a ritual, by default on the caster and in its listed time. One that is not on the table’s list goes by the sheet, and by what is typed here.',
  fields: castFields.shape,
  check: (_world: LornWorld, fields, by, queries) =>
    checkAble(by) ?? refusalIn(planCasting(queries, by, fields)) ?? checkStanding(queries, by, fields.anyway),
  forecast: (queries, fields, by) => forecastCasting(queries, by, accepted(planCasting(queries, by, fields))),
  run(context, fields, by) {
    const casting = accepted(planCasting(context, by, fields));
    const sheet = sheetAfter(by, fields);
    if (sheet) {
      const { spell } = casting;
      by.sheet = sheet;
      recordFor(by)(
        context,
        'B15',
        line.routine`The ${spell.name} of ${by} is now: ${describeEffects(spell, context.world.rulings.lorn)}.`,
      );
    }
    const { cost } = figuresOf(termsOf(by.sheet, fields.spell));
    if (cost !== undefined && cost !== (fields.cost ?? cost))
      recordFor(by)(
        context,
        'B15',
        line`${by} gives ${casting.spell.name} a cost of ${casting.spell.cost}, where the sheet says ${cost}.`,
      );
    if (!takeManeuver(context, by)) return;
    if (dueTickOf(casting) - casting.sinceTick === TICKS_PER_SECOND) return finishCasting(context, by, casting);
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
